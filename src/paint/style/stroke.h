/* Growing a shape for an outline or a depth. The results are loops that may overlap, with ink where
 * the winding number is not zero. They may be grown again. */
#pragma once

#include "paint/shape/shape.h"

/* The ink of `shape`, and every point up to `width` away from it. A round join stands out from the
 * true circle by at most `tolerance` pixels. */
gk_status gk_shape_grow(const gk_shape *shape, float width, gk_join join, float tolerance,
                        gk_shape *grown);
/* All that the ink covers on its way along `offset`. */
gk_status gk_shape_sweep(const gk_shape *shape, gk_point offset, gk_shape *swept);
/* What a shape that does not overlap itself leaves clear of `frame`. */
gk_status gk_shape_invert(const gk_shape *shape, gk_extent frame, gk_shape *inverse);
