/* A glyph's outline, in pixels from the pen on the baseline; y runs down. */
#pragma once

#include "base/array.h"

typedef struct gk_point {
    float x, y;
} gk_point;

/* A Bézier curve from points[0] to points[degree]. */
typedef struct gk_segment {
    gk_point points[4];
    uint8_t degree;      /* 1, 2 or 3 */
    bool starts_contour; /* otherwise it starts where the one before ends */
} gk_segment;

/* Closed contours that may overlap and may wind either way: ink is where the winding number is
 * not zero. A segment may have no length. */
typedef GK_ARRAY(gk_segment) gk_outline;
