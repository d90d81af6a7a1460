/* Spreading and blurring a mask: one channel of coverage, with room at its sides for the result. */
#pragma once

#include "paint/paint.h"

/* How many texels gk_mask_spread adds on each side. */
int32_t gk_mask_spread_reach(double width);
/* Grows the ink by whole texels, and leaves each texel full or clear. */
gk_status gk_mask_spread(gk_painter *painter, gk_bitmap *mask, double width, gk_join join);
/* Blurs with a bell-shaped filter that ends `reach` texels from its centre. */
gk_status gk_mask_blur(gk_painter *painter, gk_bitmap *mask, double reach);
