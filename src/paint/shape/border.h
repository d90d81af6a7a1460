/* From a glyph's outline to the border of its ink, with no overlaps. */
#pragma once

#include "paint/shape/shape.h"

/* Sets the painter's `shape` to the border of an outline's ink, within `tolerance` pixels: loops
 * that do not cross, with ink on the right of each piece and none on its left. */
gk_status gk_shape_from_outline(gk_painter *painter, const gk_outline *outline, float tolerance);
