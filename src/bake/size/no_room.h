/* Saying why an atlas does not fit its pages, and what would. */
#pragma once

#include "bake/draw/drawn.h"

/* Reports the error. To find its advice it tries other pages and sizes, so it needs no sprites,
 * and leaves the fonts at another size. */
gk_status gk_explain_no_room(const gk_bake_context *context, const gk_drawn *drawn,
                             gk_no_room no_room);
