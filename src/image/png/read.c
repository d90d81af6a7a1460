/* Reading PNG files, through libpng. */
#include "image/png/png.h"

#include <stdlib.h>
#include <string.h>

#include "image/png/raster.h"
#include "image/png/session.h"
#include "image/texels.h"

/* Deflate cannot shrink anything further than this. */
enum { BEST_RATIO = 1032 };

typedef struct reader {
    gk_png_session session;
    const uint8_t *bytes;
    size_t size, offset;
    int color_type, depth, passes;
    gk_size extent;
    gk_bitmap rgba;

    /* For comparing. */
    const gk_page_source *page;
    gk_storage storage;
    gk_bitmap band;
    uint8_t *expected;
} reader;

bool gk_png_size(const uint8_t *bytes, size_t size, gk_size *out)
{
    if (size < 24 || png_sig_cmp(bytes, 0, 8) != 0 || memcmp(bytes + 12, "IHDR", 4) != 0)
        return false;
    png_uint_32 width = png_get_uint_32(bytes + 16), height = png_get_uint_32(bytes + 20);
    *out = (gk_size){(int32_t)GK_MIN(width, INT32_MAX), (int32_t)GK_MIN(height, INT32_MAX)};
    return true;
}

static void take_bytes(png_structp png, png_bytep out, size_t size)
{
    reader *file = png_get_io_ptr(png);
    if (size > file->size - file->offset)
        png_error(png, "it is cut short");
    memcpy(out, file->bytes + file->offset, size);
    file->offset += size;
}

/* Reads up to the pixels, and asks for them as RGBA with no color correction. */
static void read_header(reader *file)
{
    png_structp png = file->session.png;
    png_infop info = file->session.info;
    png_set_read_fn(png, file, take_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* text, profiles */
    png_read_info(png, info);
    file->color_type = png_get_color_type(png, info);
    file->depth = png_get_bit_depth(png, info);
    if (png_get_rowbytes(png, info) * (size_t)file->extent.height / BEST_RATIO > file->size)
        png_error(png, "it is far too short for the size that it claims");

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    file->passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
}

static gk_status read_all_rows(reader *file)
{
    GK_TRY(gk_bitmap_init(&file->rgba, file->extent.width, file->extent.height, 4));
    for (int pass = 0; pass < file->passes; pass++)
        for (int32_t y = 0; y < file->extent.height; y++)
            png_read_row(file->session.png, gk_bitmap_at(&file->rgba, 0, y), NULL);
    return GK_OK;
}

static gk_status decode(void *context)
{
    reader *file = context;
    read_header(file);
    GK_TRY(read_all_rows(file));
    png_read_end(file->session.png, NULL);
    return GK_OK;
}

static gk_status run(reader *file, gk_status (*work)(void *context))
{
    gk_status status = gk_png_session_open(&file->session);
    if (status == GK_OK)
        status = gk_png_session_run(&file->session, work, file);
    gk_png_session_close(&file->session);
    return status;
}

static gk_pixels nearest_pixels(int color_type)
{
    for (gk_pixels pixels = GK_PIXELS_INDEXED; pixels <= GK_PIXELS_RGB; pixels++)
        if (gk_png_color_type(pixels) == color_type)
            return pixels;
    return GK_PIXELS_RGBA;
}

gk_status gk_png_decode(const uint8_t *bytes, size_t size, const char *path, gk_diag *diag,
                        gk_bitmap *out, gk_storage *stored)
{
    *out = (gk_bitmap){0};
    reader file = {.bytes = bytes, .size = size};
    if (!gk_png_size(bytes, size, &file.extent))
        return gk_error(diag, GK_IN_FILE(path), "bad-png",
                        "this is not a PNG file; save the image as one");
    GK_TRY(gk_texels_check_size(file.extent, path, diag));

    gk_status status = run(&file, decode);
    if (status == GK_BAD_INPUT)
        gk_report(diag, GK_ERROR, GK_IN_FILE(path), "bad-png", "the PNG file is damaged: %s",
                  file.session.cause);
    if (status != GK_OK) {
        gk_bitmap_free(&file.rgba);
        return status;
    }
    *out = file.rgba;
    if (stored)
        *stored = (gk_storage){.pixels = nearest_pixels(file.color_type)};
    return GK_OK;
}

/* Gives GK_DIFFERENT at the first row that differs. Only an interlaced file is held whole. */
static gk_status compare_rows(void *context)
{
    reader *file = context;
    read_header(file);
    bool whole = file->passes > 1;
    GK_TRY(whole ? read_all_rows(file) : gk_bitmap_init(&file->rgba, file->extent.width, 1, 4));
    size_t row_bytes = (size_t)file->extent.width * 4;
    file->expected = malloc(row_bytes);
    if (!file->expected)
        return GK_NO_MEMORY;

    int32_t band_rows = gk_band_rows(file->extent.width);
    for (int32_t y = 0; y < file->extent.height; y++) {
        if (y % band_rows == 0)
            GK_TRY(gk_draw_band(file->page, y, band_rows, &file->band));
        uint8_t *row = gk_bitmap_at(&file->rgba, 0, whole ? y : 0);
        if (!whole)
            png_read_row(file->session.png, row, NULL);
        gk_storage_expand_row(file->storage, &file->band, y % band_rows, file->expected);
        if (memcmp(row, file->expected, row_bytes) != 0)
            return GK_DIFFERENT;
    }
    png_read_end(file->session.png, NULL);
    return GK_OK;
}

gk_status gk_png_compare(const uint8_t *bytes, size_t size, const gk_page_source *page,
                         gk_storage storage, gk_image_match *match)
{
    reader file = {.bytes = bytes, .size = size, .page = page, .storage = storage};
    gk_status status = GK_BAD_INPUT;
    if (gk_png_size(bytes, size, &file.extent))
        status = file.extent.width == page->size.width && file.extent.height == page->size.height
                     ? run(&file, compare_rows)
                     : GK_DIFFERENT;
    gk_bitmap_free(&file.rgba);
    gk_bitmap_free(&file.band);
    free(file.expected);

    bool same_type = file.color_type == gk_png_color_type(storage.pixels) && file.depth == 8;
    *match = gk_image_match_of(status, same_type);
    return status == GK_NO_MEMORY ? status : GK_OK;
}
