/* Turning curves into straight pieces. */
#pragma once

#include "paint/shape/shape.h"

/* Sets `flat` to the outline's contours. */
gk_status gk_shape_flatten(gk_shape *flat, const gk_outline *outline, float tolerance);
