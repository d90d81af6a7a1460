/* Measuring from each texel of a field to the nearest edges. */
#pragma once

#include "paint/field/distances.h"
#include "paint/forms.h"

enum { GK_TILE = 4 }; /* a field's sides are multiples of this */

typedef struct gk_field {
    gk_sprite *sprite; /* its last channel starts as 255 in the ink and 0 outside */
    bool colored;
    float levels;               /* per pixel */
    float reach;                /* edges further from a texel than this are ignored */
    const gk_corner_grid *grid; /* unless NULL, it takes the distances in place of the sprite */
} gk_field;

/* Measures to the painter's `edges`. */
GK_BOTH_FORMS(gk_status, gk_field_measure, const gk_field *field);
#define gk_field_measure(...) GK_BEST_FORM(gk_field_measure, __VA_ARGS__)
