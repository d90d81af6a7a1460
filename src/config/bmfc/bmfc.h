/* AngelCode BMFont's configuration file, read and then written as a config of ours. */
#pragma once

#include "base/buffer.h"
#include "model/cpset.h"
#include "model/recipe.h"

typedef enum gk_bmfc_key {
    GK_BMFC_VERSION,
    GK_BMFC_CHARSET,
    GK_BMFC_SIZE,
    GK_BMFC_SUPERSAMPLING,
    GK_BMFC_STRETCH,
    GK_BMFC_SMOOTH,
    GK_BMFC_BOLD,
    GK_BMFC_ITALIC,
    GK_BMFC_UNICODE,
    GK_BMFC_NO_BOXES,
    GK_BMFC_INVALID_GLYPH,
    GK_BMFC_NO_KERNING,
    GK_BMFC_HINTING,
    GK_BMFC_FROM_OUTLINE,
    GK_BMFC_CLEARTYPE,
    GK_BMFC_FIT_PAGES,
    GK_BMFC_FIT_MIN,
    GK_BMFC_FIT_MAX,
    GK_BMFC_PADDING_UP,
    GK_BMFC_PADDING_RIGHT,
    GK_BMFC_PADDING_DOWN,
    GK_BMFC_PADDING_LEFT,
    GK_BMFC_SPACING_X,
    GK_BMFC_SPACING_Y,
    GK_BMFC_FIXED_HEIGHT,
    GK_BMFC_FORCE_ZERO,
    GK_BMFC_WIDTH,
    GK_BMFC_HEIGHT,
    GK_BMFC_DEPTH,
    GK_BMFC_FORMAT,
    GK_BMFC_PACKED,
    GK_BMFC_COMPRESSION,
    GK_BMFC_RED, /* then green, blue and alpha, as with the four that follow */
    GK_BMFC_GREEN,
    GK_BMFC_BLUE,
    GK_BMFC_ALPHA,
    GK_BMFC_INVERT_RED,
    GK_BMFC_INVERT_GREEN,
    GK_BMFC_INVERT_BLUE,
    GK_BMFC_INVERT_ALPHA,
    GK_BMFC_OUTLINE,
    GK_BMFC_NUMBERS, /* the keys from here on hold text */
    GK_BMFC_FONT_NAME = GK_BMFC_NUMBERS,
    GK_BMFC_FONT_FILE,
    GK_BMFC_TEXTURE_FORMAT,
    GK_BMFC_WIDTH_PADDING,
    GK_BMFC_KEYS,
} gk_bmfc_key;

typedef struct gk_bmfc_icon {
    gk_located_text file;
    uint32_t codepoint;
    bool has_alias; /* BMFont's id can only be that, so the code point is a private-use one */
    uint32_t alias;
    /* `x` is from the pen, `y` from the top of the line. The advance is added to the width. */
    int32_t x, y, extra_advance;
    /* The caller sets these after it has measured the image and the font. */
    uint32_t same_image_as; /* the character of an earlier icon with this file, or 0 */
    bool measured;
    int32_t standing_y, width; /* its yoffset when it stands on the baseline; its width */
} gk_bmfc_icon;

/* Text is as the file has it, which older versions of BMFont wrote in the system's code page. */
typedef struct gk_bmfc {
    gk_arena arena;
    const char *path;
    gk_located_text values[GK_BMFC_KEYS]; /* each value as written; NULL text for an absent key */
    int32_t numbers[GK_BMFC_NUMBERS];     /* with BMFont's defaults for absent keys */
    /* In Unicode, without the icons' ids and the code points that cannot have a glyph. */
    gk_cpset *chars;
    GK_ARRAY(gk_bmfc_icon) icons;            /* each with a code point of its own */
    GK_ARRAY(gk_located_text) unknown_lines; /* the lines whose key is unknown */
    GK_ARRAY(gk_located_text) stray_lines;   /* the lines with no `=` */
} gk_bmfc;

/* `path` must outlive the result, which the caller frees even on failure. */
gk_status gk_bmfc_read(const char *bytes, size_t size, const char *path, gk_diag *diag,
                       gk_bmfc *bmfc);
void gk_bmfc_free(gk_bmfc *bmfc);

const char *gk_bmfc_key_name(gk_bmfc_key key);

/* False when there are icons, and no character but the space is left for a font to draw. */
bool gk_bmfc_needs_font(const gk_bmfc *bmfc);

typedef struct gk_bmfc_font {
    const char *path; /* NULL for an atlas of icons alone */
    int face;
    bool bold, italic;    /* the style that the face has by design */
    uint32_t replacement; /* a character of the font to show for missing characters, or 0 */
} gk_bmfc_font;

/* Writes the config. Each setting that a config cannot express gives a warning, and a comment in
 * the config. */
gk_status gk_bmfc_write(const gk_bmfc *bmfc, const gk_bmfc_font *font, gk_diag *diag,
                        gk_buffer *out);

/* Writes a config that bakes one icon, untrimmed and with no offset, so that it can be measured. */
void gk_bmfc_write_probe(const gk_bmfc *bmfc, const gk_bmfc_font *font, const gk_bmfc_icon *icon,
                         gk_buffer *out);
