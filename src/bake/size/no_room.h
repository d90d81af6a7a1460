/* Refusing an atlas that does not fit its pages. Both leave the fonts at another size. */
#pragma once

#include "bake/draw/drawn.h"

/* Reports the error, with what would fit. It needs no sprites. */
gk_status gk_explain_no_room(const gk_bake_context *context, const gk_drawn *drawn,
                             gk_no_room no_room);

/* Reports that error before the atlas is drawn, if a part of it already needs more than all of the
 * pages. It costs next to nothing for an atlas that fits. */
gk_status gk_refuse_if_far_too_large(const gk_bake_context *context, const gk_content *content,
                                     int32_t size);
