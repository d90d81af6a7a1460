/* Cutting a shape's pieces where they cross or touch. */
#pragma once

#include "paint/shape/shape.h"

/* Cuts the painter's `flat` wherever pieces cross or touch, so that they meet only at their ends.
 * Sets *tangled if that would take more work than any real font needs; `flat` then still covers the
 * same ink. */
gk_status gk_shape_cut(gk_painter *painter, bool *tangled);
