/* A page as its PNG file holds it, before compression. */
#include "image/png/raster.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "image/colors.h"
#include "image/texels.h"

int gk_png_color_type(gk_pixels pixels)
{
    static const int types[] = {
        [GK_PIXELS_RGBA] = PNG_COLOR_TYPE_RGB_ALPHA,
        [GK_PIXELS_INDEXED] = PNG_COLOR_TYPE_PALETTE,
        [GK_PIXELS_GRAY] = PNG_COLOR_TYPE_GRAY,
        [GK_PIXELS_GRAY_ALPHA] = PNG_COLOR_TYPE_GRAY_ALPHA,
        [GK_PIXELS_RGB] = PNG_COLOR_TYPE_RGB,
    };
    return types[pixels];
}

/* Numbers the colors as they first appear. */
static bool convert_to_indices(gk_raster *raster, const uint8_t *rgba, size_t count)
{
    enum { SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS };
    uint32_t colors[SLOTS];
    uint16_t numbers[SLOTS] = {0}; /* the index plus one */
    for (size_t i = 0; i < count; i++) {
        uint32_t color;
        memcpy(&color, rgba + i * 4, 4);
        size_t slot = color * 0x9E3779B1U >> (32 - SLOT_BITS);
        while (numbers[slot] && colors[slot] != color)
            slot = (slot + 1) % SLOTS;
        if (!numbers[slot]) {
            if (raster->palette_size == GK_COUNT(raster->palette))
                return false;
            memcpy(&raster->palette[raster->palette_size++], &color, 4);
            colors[slot] = color;
            numbers[slot] = (uint16_t)raster->palette_size;
        }
        raster->converted[i] = (uint8_t)(numbers[slot] - 1);
    }
    return true;
}

/* The values are already on the palette's even levels. */
static void convert_to_levels(const uint8_t *restrict values, size_t count, int32_t levels,
                              uint8_t *restrict out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = gk_level_near(values[i], levels);
}

static bool convert(gk_raster *raster, const gk_bitmap *page, gk_storage storage)
{
    size_t count = raster->width * raster->height;
    if (storage.pixels == GK_PIXELS_INDEXED && page->channels == 4)
        return convert_to_indices(raster, page->texels, count);
    if (storage.pixels == GK_PIXELS_INDEXED) {
        convert_to_levels(page->texels, count, storage.colors, raster->converted);
        return true;
    }
    gk_texel_layout layout = gk_texel_layout_of(storage.pixels, false);
    for (int32_t y = 0; y < page->height; y++)
        if (!gk_texels_write_row(layout, storage, page, y,
                                 raster->converted + (size_t)y * raster->width * layout.bytes))
            return false;
    return true;
}

gk_status gk_raster_init(gk_raster *raster, const gk_bitmap *page, gk_storage storage)
{
    bool indexed = storage.pixels == GK_PIXELS_INDEXED;
    *raster = (gk_raster){
        .pixels = storage.pixels,
        .width = (size_t)page->width,
        .height = (size_t)page->height,
        .texel_bytes = indexed ? 1 : gk_texel_layout_of(storage.pixels, false).bytes,
        .texels = page->texels,
        .channels = (size_t)page->channels,
        .premultiplied = storage.premultiply,
    };
    int32_t levels = !indexed || page->channels == 4 ? 0 : storage.colors ? storage.colors : 256;
    for (int32_t i = 0; i < levels; i++)
        raster->palette[raster->palette_size++] =
            gk_storage_color(storage, gk_value_of_level(i, levels));
    if (raster->channels <= raster->texel_bytes && (levels == 0 || levels == 256))
        return GK_OK;

    raster->channels = raster->texel_bytes;
    raster->texels = raster->converted = malloc(raster->width * raster->height * raster->channels);
    if (!raster->converted)
        return GK_NO_MEMORY;
    return convert(raster, page, storage) ? GK_OK : GK_BAD_INPUT;
}

void gk_raster_free(gk_raster *raster)
{
    free(raster->converted);
    *raster = (gk_raster){0};
}

/* In 16 bits and with no branch, so that compilers do many bytes at once. */
static inline uint8_t paeth(int16_t left, int16_t above, int16_t corner)
{
    int16_t down = (int16_t)(left - corner), across = (int16_t)(above - corner);
    int16_t both = (int16_t)(down + across);
    int16_t from_left = GK_MAX(across, (int16_t)-across), from_above = GK_MAX(down, (int16_t)-down);
    int16_t from_corner = GK_MAX(both, (int16_t)-both);
    int16_t other = from_above <= from_corner ? above : corner;
    return (uint8_t)(from_left <= GK_MIN(from_above, from_corner) ? left : other);
}

void gk_raster_filter(const gk_raster *raster, size_t y, gk_filter filter, uint8_t *restrict out)
{
    size_t step = raster->channels, size = raster->width * step;
    const uint8_t *row = gk_raster_row(raster, y);
    if (filter == GK_FILTER_NONE) {
        memcpy(out, row, size);
        return;
    }
    const uint8_t *above = row - size;
    for (size_t i = 0; i < step; i++)
        out[i] = (uint8_t)(row[i] - above[i]);
    for (size_t i = step; i < size; i++)
        out[i] = (uint8_t)(row[i] - paeth(row[i - step], above[i], above[i - step]));
}

void gk_raster_scanline(const gk_raster *raster, size_t y, gk_filter filter, uint8_t *out)
{
    filter = y ? filter : GK_FILTER_NONE;
    *out++ = (uint8_t)filter;
    gk_raster_filter(raster, y, filter, out);
    size_t bytes = raster->texel_bytes;
    if (raster->channels == bytes)
        return;
    uint8_t white = filter == GK_FILTER_NONE ? 255 : 0;
    for (size_t x = raster->width; x-- > 0;) { /* in place, so from the end */
        uint8_t value = out[x];
        for (size_t i = 0; i < bytes; i++)
            out[x * bytes + i] = raster->premultiplied || i + 1 == bytes ? value : white;
    }
}
