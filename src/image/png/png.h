/* Pages and images as PNG files. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"
#include "base/pool.h"
#include "model/texture.h"

/* Encodes pages into files[0] to files[count - 1], with the same bytes for any pool, NULL included.
 * A page with colors that the storage cannot hold is an error at `place`. */
gk_status gk_png_encode(const gk_bitmap *pages, size_t count, gk_storage storage, gk_pool *pool,
                        gk_diag *diag, gk_place place, gk_buffer *files);

/* Reads only the header. False when the bytes do not start like a PNG file. */
bool gk_png_size(const uint8_t *bytes, size_t size, gk_size *out);

/* Decodes any color type and depth to RGBA with straight alpha. `stored`, unless NULL, gets the
 * nearest name for the file's color type. Faults are errors in `path`. */
gk_status gk_png_decode(const uint8_t *bytes, size_t size, const char *path, gk_diag *diag,
                        gk_bitmap *out, gk_pixels *stored);

typedef enum gk_png_match {
    GK_PNG_SAME,
    GK_PNG_SAME_PIXELS, /* but stored as another color type */
    GK_PNG_OTHER_PIXELS,
    GK_PNG_BROKEN,
} gk_png_match;

/* Compares a file with what `page` would decode to, row by row. It reports nothing, so a pool's
 * task may call it; the only failure is GK_NO_MEMORY. */
gk_status gk_png_compare(const uint8_t *bytes, size_t size, const gk_bitmap *page,
                         gk_storage storage, gk_png_match *match);
