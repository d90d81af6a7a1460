/* A page as its PNG file holds it, before compression. */
#include "image/png/raster.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    int color_type;
    size_t texel_bytes;
    const char *refusal;
} kinds[] = {
    [GK_PIXELS_RGBA] = {PNG_COLOR_TYPE_RGB_ALPHA, 4, ""},
    [GK_PIXELS_INDEXED] = {PNG_COLOR_TYPE_PALETTE, 1,
                           "indexed holds 256 colours, and a page of this atlas has more"},
    [GK_PIXELS_GRAY] = {PNG_COLOR_TYPE_GRAY, 1,
                        "gray holds neither colour nor transparency, and this atlas needs them"},
    [GK_PIXELS_GRAY_ALPHA] = {PNG_COLOR_TYPE_GRAY_ALPHA, 2,
                              "gray-alpha holds no colour, and this atlas has some"},
};

int gk_png_color_type(gk_pixels pixels)
{
    return kinds[pixels].color_type;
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

static bool convert_to_gray(gk_raster *raster, const uint8_t *rgba, size_t count)
{
    uint8_t *out = raster->converted;
    bool has_alpha = raster->texel_bytes == 2;
    for (size_t i = 0; i < count; i++, rgba += 4) {
        if (rgba[0] != rgba[1] || rgba[0] != rgba[2] || (!has_alpha && rgba[3] != 255))
            return false;
        *out++ = rgba[0];
        if (has_alpha)
            *out++ = rgba[3];
    }
    return true;
}

gk_status gk_raster_init(gk_raster *raster, const gk_bitmap *page, gk_storage storage)
{
    *raster = (gk_raster){
        .pixels = storage.pixels,
        .width = (size_t)page->width,
        .height = (size_t)page->height,
        .texel_bytes = kinds[storage.pixels].texel_bytes,
        .texels = page->texels,
        .channels = (size_t)page->channels,
        .premultiplied = storage.premultiply,
    };
    bool indexed = storage.pixels == GK_PIXELS_INDEXED;
    if (page->channels == 1 && indexed)
        for (; raster->palette_size < GK_COUNT(raster->palette); raster->palette_size++)
            raster->palette[raster->palette_size] =
                gk_storage_color(storage, (uint8_t)raster->palette_size);
    if (raster->channels <= raster->texel_bytes)
        return GK_OK;

    size_t count = raster->width * raster->height;
    raster->channels = raster->texel_bytes;
    raster->texels = raster->converted = malloc(count * raster->channels);
    if (!raster->converted)
        return GK_NO_MEMORY;
    bool fits = indexed ? convert_to_indices(raster, page->texels, count)
                        : convert_to_gray(raster, page->texels, count);
    return fits ? GK_OK : GK_BAD_INPUT;
}

void gk_raster_free(gk_raster *raster)
{
    free(raster->converted);
    *raster = (gk_raster){0};
}

gk_status gk_raster_refuse(gk_storage storage, gk_diag *diag, gk_place place)
{
    return gk_error(diag, place, "pixels-too-narrow", "texture.pixels: %s; use rgba",
                    kinds[storage.pixels].refusal);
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
