/* Correcting a three-channel distance field. */
#pragma once

#include "paint/forms.h"

/* Corrects the places where filtering a field of the painter's `shape` would draw something other
 * than the shape. The field has the true distance in alpha. */
GK_BOTH_FORMS(gk_status, gk_field_correct, gk_sprite *field, float range);
#define gk_field_correct(...) GK_BEST_FORM(gk_field_correct, __VA_ARGS__)
