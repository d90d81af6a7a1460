/* Correcting a three-channel distance field. */
#pragma once

#include "paint/paint.h"

/* Corrects the places where filtering a field of the painter's `shape` would draw something other
 * than the shape. The field has the true distance in alpha. */
gk_status gk_field_correct(gk_painter *painter, gk_sprite *field, float range);
