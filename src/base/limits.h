/* The limits on input. docs/config.md lists them for users. */
#pragma once

enum {
    GK_MAX_CONFIG_BYTES = 4 << 20,
    GK_MAX_CONFIG_DEPTH = 32,
    GK_MAX_CONFIG_NODES = 1000000, /* with aliases expanded */
    GK_MAX_FILE_BYTES = 256 << 20, /* a text file, string file or descriptor */
    GK_MAX_FILE_DEPTH = 256,
    GK_MAX_COLUMNS = 1024, /* of a table */
    GK_MAX_SIZE = 1024,    /* px */
    GK_MAX_MARGIN = 255, /* px: outline, blur, shadow offset, range, padding, spacing, extrusion */
    GK_MAX_LISTED = 8,   /* outlines in a style, and shadows */
    GK_MAX_REACH = 1024, /* px: of all of a style's layers together */
    GK_MAX_TURNED_STOPS = 256, /* in a gradient at an angle */
    GK_MAX_FONT_SCALE = 16,
    GK_MAX_SCALES = 8,
    GK_MAX_ALIGN = 256,
    GK_MAX_SIDE = 16384,      /* of a page or an image */
    GK_MAX_TILE_SIDE = 4096,  /* of a paint's image */
    GK_MAX_ENDING_BYTES = 31, /* of what follows an atlas's name in a file's name */
    GK_MAX_ATLASES = 4096,
    GK_MAX_RECTS = 1000000,
    GK_MAX_PAIRS = 4000000,
    GK_MAX_PAGES = 256,
    GK_MAX_TEXELS = 1 << 30, /* in one atlas */
    GK_MAX_THREADS = 256,
    GK_MAX_BOXES = 10000,          /* in one atlas */
    GK_MAX_BOX_WIDTH = 1000000,    /* px */
    GK_MAX_STRING_LENGTH = 100000, /* characters in a string that is measured or shaped */
};
