/* The light that falls on a bevel. */
#pragma once

#include "paint/paint.h"

/* The value of a texel that faces the viewer. Full highlight is 127 more, and full shade 127 less.
 */
enum { GK_FLAT = 128 };

/* Sets each texel of `light` for a bevel that starts `inset` pixels inside the painter's `shape`.
 * The shape is of no use afterwards. */
gk_status gk_bevel_light(gk_painter *painter, const gk_bevel *bevel, double inset,
                         gk_sprite *light);

/* The same in whole texels, for the coverage `face`. Each is fully lit, fully shaded, or flat. */
void gk_bevel_light_texels(const gk_bevel *bevel, const gk_bitmap *face, gk_bitmap *light);
