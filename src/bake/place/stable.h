/* Stable packing: keeping rectangles where the previous build put them. */
#pragma once

#include "bake/place/placed.h"

/* Sets placed->kept_previous, or else gives a note that says why it cannot and leaves `placed`
 * empty. The caller frees `placed`, also on failure. */
gk_status gk_place_as_before(const gk_bake_context *context, const gk_drawn *drawn,
                             const gk_previous_layout *previous, gk_placed *placed);
