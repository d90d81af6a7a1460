/* A page that is drawn a band of rows at a time, so that nobody has to hold all of it. */
#pragma once

#include "model/bitmap.h"

typedef struct gk_page_source {
    gk_size size;
    int32_t channels;
    /* Fills in a bitmap of the page's width with the rows from `top` on. It gives the same texels
     * each time, and many threads may call it at once. */
    void (*draw)(const void *context, int32_t top, gk_bitmap *band);
    const void *context;
} gk_page_source;

/* The bitmap must outlive the source. */
gk_page_source gk_source_of(const gk_bitmap *bitmap);

/* How many rows make a band that stays in the processor's cache. It is a whole number of blocks. */
int32_t gk_band_rows(int32_t width);

static inline size_t gk_band_count(gk_size page)
{
    int32_t rows = gk_band_rows(page.width);
    return (size_t)((page.height + rows - 1) / rows);
}

/* Draws `rows` rows from `top` on, or as many as the page has. `band` is empty, or is left from an
 * earlier call, whose memory is used again. The caller frees it, also on failure. */
gk_status gk_draw_band(const gk_page_source *page, int32_t top, int32_t rows, gk_bitmap *band);

typedef gk_status gk_band_fn(void *context, int32_t top, const gk_bitmap *band);

/* Shows `visit` each band from the top, until it gives another status than GK_OK. */
gk_status gk_visit_bands(const gk_page_source *page, gk_band_fn *visit, void *context);
