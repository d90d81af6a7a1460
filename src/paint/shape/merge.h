/* Removing the overlaps of a shape that has been cut. */
#pragma once

#include "paint/shape/shape.h"

/* Sets `shape` to the pieces of `flat` that have ink on one side only. */
gk_status gk_shape_merge(gk_painter *painter, bool *tangled);
