/* One sprite as it lies on its page, and copying it into a band of that page. */
#pragma once

#include "bake/place/placed.h"

/* Rows and columns of a page; the right and bottom ones are outside. */
typedef struct gk_page_area {
    int32_t left, top, right, bottom;
} gk_page_area;

typedef struct gk_stamp {
    gk_bitmap from; /* it does not own the texels */
    gk_page_area ink, extruded;
    int8_t channel; /* the page's one channel that it goes to, or GK_NONE for all */
    bool rotated, premultiply;
} gk_stamp;

gk_stamp gk_stamp_of(const gk_drawn *drawn, const gk_placed *placed, size_t rect);

/* Both take the rows of the page from `top` on, and draw only what lies in them. */

void gk_stamp_copy_ink(const gk_stamp *stamp, int32_t top, gk_bitmap *band);
/* Gives the clear ring around a sprite the color of its edge, since filtering reads that far. */
void gk_stamp_color_ring(const gk_stamp *stamp, int32_t top, gk_bitmap *band);
