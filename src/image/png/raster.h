/* A page as its PNG file holds it, before compression. */
#pragma once

#include "model/texture.h"

/* PNG's numbers for two of the ways to predict a byte. Coverage and styled glyphs are smallest with
 * none, and distance fields with Paeth's. */
typedef enum gk_filter { GK_FILTER_NONE = 0, GK_FILTER_PAETH = 4 } gk_filter;

typedef struct gk_raster {
    gk_pixels pixels;
    size_t width, height;
    size_t texel_bytes; /* in the file */
    /* In memory a texel is either as in the file, or is a single byte: the alpha. The file's color
     * bytes are then equal to the alpha when premultiplied, and 255 otherwise. */
    const uint8_t *texels;
    size_t channels;
    bool premultiplied;
    gk_color palette[256];
    size_t palette_size;
    uint8_t *converted; /* owns `texels` when they are not the page's own */
} gk_raster;

/* Gives GK_BAD_INPUT, with no report, when the storage cannot hold the page's colors. The raster
 * may point into the page. */
gk_status gk_raster_init(gk_raster *raster, const gk_bitmap *page, gk_storage storage);
void gk_raster_free(gk_raster *raster);

static inline const uint8_t *gk_raster_row(const gk_raster *raster, size_t y)
{
    return raster->texels + y * raster->width * raster->channels;
}

/* The size of a row in the file, with the byte that names its filter. */
static inline size_t gk_raster_stride(const gk_raster *raster)
{
    return 1 + raster->width * raster->texel_bytes;
}

/* Writes a row in the layout that it has in memory, with the filter's prediction subtracted from
 * each byte. Row 0 takes only GK_FILTER_NONE. */
void gk_raster_filter(const gk_raster *raster, size_t y, gk_filter filter, uint8_t *restrict out);
/* Writes any row in the layout of the file, which is gk_raster_stride bytes. */
void gk_raster_scanline(const gk_raster *raster, size_t y, gk_filter filter, uint8_t *out);

/* PNG's number for the color type. */
int gk_png_color_type(gk_pixels pixels);
