/* Growing a shape by the width of an outline. */
#pragma once

#include "paint/shape/shape.h"

/* Sets `grown` to loops whose winding number is not zero inside `shape`, and at every point up to
 * `width` away from it. */
gk_status gk_shape_grow(const gk_shape *shape, float width, gk_join join, gk_shape *grown);
