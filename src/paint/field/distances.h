/* True distances to a shape, for the effects that need more than a byte can hold. */
#pragma once

#include "paint/lanes.h"
#include "paint/paint.h"

/* One number for each corner of each texel of a box, by rows. */
typedef struct gk_corner_grid {
    gk_f32x4 *values; /* in the painter's scratch memory */
    size_t vectors_in_a_row;
} gk_corner_grid;

/* Measures from the corners of the texels of `box` to the painter's `shape`, which it moves by half
 * a texel. Distances are positive in the ink, and end at `reach`. */
gk_status gk_corner_distances(gk_painter *painter, const gk_sprite *box, float reach,
                              gk_corner_grid *grid);
