/* Pages and images as files, in any format of the table in formats.c. */
#pragma once

#include "base/diag.h"
#include "base/stream.h"
#include "image/source.h"
#include "model/texture.h"

/* With its dot. */
const char *gk_image_extension(gk_image_format format);
/* Whether it is that of some format, in lower case. */
bool gk_is_image_extension(const char *extension);

/* Gives GK_BAD_INPUT, with no report, for a page with colors that the storage cannot hold. */
gk_status gk_image_check_colors(const gk_page_source *page, gk_storage storage);
/* Reports the error for such a page. */
gk_status gk_image_refuse_colors(gk_storage storage, gk_diag *diag, gk_place place);

/* Sends the file of a page whose colors the storage can hold. The bytes are the same for any pool,
 * NULL included. */
gk_status gk_image_write(const gk_page_source *page, gk_storage storage, gk_pool *pool,
                         gk_sink sink);
/* Checks the colors of a bitmap, and appends its file to a buffer. */
gk_status gk_image_encode(const gk_bitmap *bitmap, gk_storage storage, gk_buffer *file);

/* The next two tell the format by the file's content. */

/* Reads only the header. False when the bytes do not start like any format. */
bool gk_image_size(const uint8_t *bytes, size_t size, gk_size *out);
/* Decodes to RGBA with straight alpha. `stored`, unless NULL, gets the nearest names for how the
 * file holds its texels. Faults are errors in `path`. */
gk_status gk_image_decode(const uint8_t *bytes, size_t size, const char *path, gk_diag *diag,
                          gk_bitmap *out, gk_storage *stored);

/* gk_image_size of a file on disk. */
bool gk_image_file_size(const char *path, gk_size *out);
bool gk_is_png_file(const char *path);

typedef enum gk_image_match {
    GK_IMAGE_SAME,
    GK_IMAGE_SAME_PIXELS, /* but stored in another pixel format */
    GK_IMAGE_OTHER_PIXELS,
    GK_IMAGE_BROKEN,
} gk_image_match;

/* For a comparison of pixels that ended with GK_OK, GK_DIFFERENT or a failure. */
static inline gk_image_match gk_image_match_of(gk_status status, bool has_storage)
{
    if (status == GK_OK)
        return has_storage ? GK_IMAGE_SAME : GK_IMAGE_SAME_PIXELS;
    return status == GK_DIFFERENT ? GK_IMAGE_OTHER_PIXELS : GK_IMAGE_BROKEN;
}

/* Compares a file with what `page` would decode to. It reports nothing, so a pool's task may call
 * it; the only failure is GK_NO_MEMORY. */
gk_status gk_image_compare(const uint8_t *bytes, size_t size, const gk_page_source *page,
                           gk_storage storage, gk_image_match *match);
