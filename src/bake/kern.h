/* The kerning pairs of an atlas. */
#pragma once

#include "bake/draw/drawn.h"

/* Gives the pairs, sorted, at the size that was drawn last. It reports nothing, so a pool's task
 * may call it, with a NULL pool: GK_BAD_INPUT means too many. The caller frees the pairs' items. */
gk_status gk_kern(const gk_drawn *drawn, gk_pool *pool, gk_pairs *pairs);
/* The same with each amount in steps, of which a pixel has GK_STEPS_IN_A_PIXEL. */
gk_status gk_kern_exactly(const gk_drawn *drawn, gk_pool *pool, gk_pairs *pairs);
/* Reports that GK_BAD_INPUT. */
gk_status gk_refuse_kerning(const gk_recipe *recipe, gk_diag *diag);
/* Refuses amounts that an engine of the recipe cannot hold. */
gk_status gk_check_pairs(const gk_recipe *recipe, const gk_pairs *pairs, gk_diag *diag);
