/* Removing the overlaps of a shape that has been cut. */
#pragma once

#include "paint/shape/shape.h"

/* Sets the painter's `shape` to the pieces of its `flat` that have ink on one side only. Sets
 * *tangled if they do not join into loops, or if that would take more work than any real font
 * needs; `flat` then still covers the same ink. */
gk_status gk_shape_merge(gk_painter *painter, bool *tangled);
