/* `fit`: the largest size at which every locale of an entry fits its pages. */
#pragma once

#include "bake/place/placed.h"

/* `own` is the content of one recipe of the group. The others are loaded one at a time. */
gk_status gk_fit_size(const gk_bake_context *context, const gk_content *own, gk_recipe_list group,
                      int32_t *size);

/* The same, and then as gk_draw at that size. If the search has packed it, `placed` is filled in as
 * by gk_place_afresh; it may be NULL. The caller frees both, also on failure. */
gk_status gk_draw_to_fit(const gk_bake_context *context, const gk_content *own,
                         gk_recipe_list group, gk_drawn *drawn, gk_placed *placed);
