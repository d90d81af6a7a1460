/* A page as its PNG file holds it, before compression. */
#pragma once

#include "image/source.h"
#include "model/texture.h"

/* PNG's numbers for two of the ways to predict a byte. Coverage and styled glyphs are smallest with
 * none, and distance fields with Paeth's. */
typedef enum gk_filter { GK_FILTER_NONE = 0, GK_FILTER_PAETH = 4 } gk_filter;

enum { GK_PALETTE_SLOT_BITS = 10 };

typedef struct gk_raster {
    const gk_page_source *page;
    gk_storage storage;
    size_t width, height;
    size_t texel_bytes; /* in the file */
    /* In memory a texel is either as in the file, or is a single byte: the alpha. The file's color
     * bytes are then equal to the alpha when premultiplied, and 255 otherwise. */
    size_t channels;
    gk_color palette[256];
    size_t palette_size;
    uint16_t palette_slots[1 << GK_PALETTE_SLOT_BITS]; /* a hash table of each index plus one */
} gk_raster;

/* Gives GK_BAD_INPUT, with no report, when a palette cannot hold the page's colors. */
gk_status gk_raster_init(gk_raster *raster, const gk_page_source *page, gk_storage storage);

/* Some rows of a raster, in the layout that they have in memory. A zeroed one is empty. */
typedef struct gk_raster_rows {
    gk_bitmap band; /* its memory holds them, though they may be narrower than its own rows */
    size_t top;
} gk_raster_rows;

/* Draws the rows from `top` to `bottom`, and the one above them. The caller frees the band, also on
 * failure. */
gk_status gk_raster_draw(const gk_raster *raster, size_t top, size_t bottom, gk_raster_rows *rows);

/* The size of a row in the file, with the byte that names its filter. */
static inline size_t gk_raster_stride(const gk_raster *raster)
{
    return 1 + raster->width * raster->texel_bytes;
}

/* Writes a row in the layout that it has in memory, with the filter's prediction subtracted from
 * each byte. Row 0 takes only GK_FILTER_NONE. */
void gk_raster_filter(const gk_raster *raster, const gk_raster_rows *rows, size_t y,
                      gk_filter filter, uint8_t *restrict out);
/* Writes any row in the layout of the file, which is gk_raster_stride bytes. */
void gk_raster_scanline(const gk_raster *raster, const gk_raster_rows *rows, size_t y,
                        gk_filter filter, uint8_t *out);

/* PNG's number for the color type. */
int gk_png_color_type(gk_pixels pixels);
