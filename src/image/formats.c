/* The table of image formats. */
#include "image/image.h"

#include "base/file.h"
#include "base/text.h"
#include "image/png/png.h"

enum { LONGEST_HEADER = 256 }; /* bytes that any `size` function needs */

/* Each function is as its namesake in image.h. */
typedef struct format_row {
    const char *extension;
    gk_status (*encode)(const gk_bitmap *pages, size_t count, gk_storage storage, gk_pool *pool,
                        gk_diag *diag, gk_place place, gk_buffer *files);
    bool (*size)(const uint8_t *bytes, size_t size, gk_size *out);
    gk_status (*decode)(const uint8_t *bytes, size_t size, const char *path, gk_diag *diag,
                        gk_bitmap *out, gk_pixels *stored);
    gk_status (*compare)(const uint8_t *bytes, size_t size, const gk_bitmap *page,
                         gk_storage storage, gk_image_match *match);
} format_row;

static const format_row formats[GK_IMAGE_FORMAT_COUNT] = {
    [GK_IMAGE_PNG] = {".png", gk_png_encode, gk_png_size, gk_png_decode, gk_png_compare},
};

const char *gk_image_extension(gk_image_format format)
{
    return formats[format].extension;
}

bool gk_is_image_extension(const char *extension)
{
    for (size_t i = 0; i < GK_COUNT(formats); i++)
        if (gk_equal(extension, formats[i].extension))
            return true;
    return false;
}

gk_status gk_image_encode(const gk_bitmap *pages, size_t count, gk_storage storage, gk_pool *pool,
                          gk_diag *diag, gk_place place, gk_buffer *files)
{
    return formats[storage.format].encode(pages, count, storage, pool, diag, place, files);
}

static const format_row *recognize(const uint8_t *bytes, size_t size, gk_size *out)
{
    for (size_t i = 0; i < GK_COUNT(formats); i++)
        if (formats[i].size(bytes, size, out))
            return &formats[i];
    return NULL;
}

bool gk_image_size(const uint8_t *bytes, size_t size, gk_size *out)
{
    return recognize(bytes, size, out) != NULL;
}

bool gk_image_file_size(const char *path, gk_size *out)
{
    char header[LONGEST_HEADER + 1];
    return gk_image_size((const uint8_t *)header, gk_file_peek(path, header, sizeof header), out);
}

gk_status gk_image_decode(const uint8_t *bytes, size_t size, const char *path, gk_diag *diag,
                          gk_bitmap *out, gk_pixels *stored)
{
    /* An unknown file gets the error of the format that it should most likely be saved in. */
    const format_row *found = recognize(bytes, size, &(gk_size){0});
    return (found ? found : &formats[GK_IMAGE_PNG])->decode(bytes, size, path, diag, out, stored);
}

gk_status gk_image_compare(const uint8_t *bytes, size_t size, const gk_bitmap *page,
                           gk_storage storage, gk_image_match *match)
{
    return formats[storage.format].compare(bytes, size, page, storage, match);
}
