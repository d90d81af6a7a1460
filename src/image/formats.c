/* The table of image formats. */
#include "image/image.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "image/png/png.h"
#include "image/png/raster.h"
#include "image/surface/surface.h"

enum { LONGEST_HEADER = 256 }; /* bytes that any `size` function needs */

typedef struct format_row {
    const char *extension;
    bool (*size)(const uint8_t *bytes, size_t size, gk_size *out); /* as gk_image_size */
    const gk_container *container;                                 /* NULL for PNG */
} format_row;

static const format_row formats[GK_IMAGE_FORMAT_COUNT] = {
    [GK_IMAGE_PNG] = {".png", gk_png_size, NULL},
    [GK_IMAGE_TGA] = {".tga", gk_tga_size, &gk_tga},
    [GK_IMAGE_DDS] = {".dds", gk_dds_size, &gk_dds},
    [GK_IMAGE_KTX2] = {".ktx2", gk_ktx2_size, &gk_ktx2},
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

gk_status gk_image_check_colors(const gk_page_source *page, gk_storage storage)
{
    if (storage.pixels == GK_PIXELS_INDEXED)
        return storage.colors ? GK_OK : gk_raster_init(&(gk_raster){0}, page, storage);
    return gk_texels_check_colors(page, storage.pixels);
}

gk_status gk_image_write(const gk_page_source *page, gk_storage storage, gk_pool *pool,
                         gk_sink sink)
{
    const gk_container *container = formats[storage.format].container;
    return container ? gk_surface_write(container, page, storage, pool, sink)
                     : gk_png_write(page, storage, pool, sink);
}

gk_status gk_image_encode(const gk_bitmap *bitmap, gk_storage storage, gk_buffer *file)
{
    gk_page_source page = gk_source_of(bitmap);
    GK_TRY(gk_image_check_colors(&page, storage));
    return gk_image_write(&page, storage, NULL, gk_sink_of(file));
}

static const format_row *recognize(const uint8_t *bytes, size_t size, gk_size *out)
{
    for (size_t i = 0; i < GK_COUNT(formats); i++)
        if (formats[i].size(bytes, size, out))
            return &formats[i];
    return NULL;
}

static const format_row *recognize_file(const char *path, gk_size *out)
{
    char header[LONGEST_HEADER + 1];
    return recognize((const uint8_t *)header, gk_file_peek(path, header, sizeof header), out);
}

bool gk_image_size(const uint8_t *bytes, size_t size, gk_size *out)
{
    return recognize(bytes, size, out) != NULL;
}

bool gk_image_file_size(const char *path, gk_size *out)
{
    return recognize_file(path, out) != NULL;
}

bool gk_is_png_file(const char *path)
{
    return recognize_file(path, &(gk_size){0}) == &formats[GK_IMAGE_PNG];
}

/* The container that a file's name promises, or NULL. */
static const gk_container *container_named(const char *path)
{
    for (size_t i = 0; path && i < GK_COUNT(formats); i++)
        if (gk_equal_nocase(gk_path_extension(path), formats[i].extension))
            return formats[i].container;
    return NULL;
}

gk_status gk_image_decode(const uint8_t *bytes, size_t size, const char *path, gk_diag *diag,
                          gk_bitmap *out, gk_storage *stored)
{
    *out = (gk_bitmap){0};
    gk_size found = {0};
    const format_row *format = recognize(bytes, size, &found);
    const gk_container *container = format ? format->container : container_named(path);
    if (!container)
        return gk_png_decode(bytes, size, path, diag, out, stored);
    if (!format)
        return gk_error(diag, GK_IN_FILE(path), container->code,
                        "this is not a %s file; save the image as one", container->title);
    GK_TRY(gk_texels_check_size(found, path, diag));
    return gk_surface_decode(container, found, bytes, size, path, diag, out, stored);
}

gk_status gk_image_compare(const uint8_t *bytes, size_t size, const gk_page_source *page,
                           gk_storage storage, gk_image_match *match)
{
    const format_row *format = &formats[storage.format];
    if (!format->container)
        return gk_png_compare(bytes, size, page, storage, match);
    gk_size found;
    *match = GK_IMAGE_BROKEN;
    return format->size(bytes, size, &found)
               ? gk_surface_compare(format->container, found, bytes, size, page, storage, match)
               : GK_OK;
}
