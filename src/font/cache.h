/* The font files that one build has read, so that each is read only once. */
#pragma once

#include "base/file.h"
#include "font/font.h"

/* One face of a WOFF file, or the whole of a gzip file, decompressed. */
typedef struct gk_unpacked_font {
    long index;
    uint8_t *bytes;
    size_t size;
} gk_unpacked_font;

typedef struct gk_font_file {
    gk_buffer path;
    gk_file_stamp stamp;
    gk_mapping content;
    GK_ARRAY(gk_unpacked_font) unpacked;
    bool was_used; /* since the last gk_font_cache_drop_changed */
} gk_font_file;

/* Reads a file, unless the cache has it already. *file is valid until the cache next changes. */
gk_status gk_font_cache_read(gk_font_cache *cache, gk_located_text path, gk_diag *diag,
                             gk_font_file **file);
