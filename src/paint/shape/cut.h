/* Cutting a shape's pieces where they cross or touch. */
#pragma once

#include "paint/shape/shape.h"

/* Cuts `flat` wherever pieces cross or touch, so that they meet only at their ends. */
gk_status gk_shape_cut(gk_painter *painter, bool *tangled);
