/* `fit`: the largest size at which every locale of an entry fits its pages. */
#pragma once

#include "bake/choose/content.h"

/* `own` is the content of one recipe of the group. The others are loaded one at a time. */
gk_status gk_fit_size(const gk_bake_context *context, const gk_content *own, gk_recipe_list group,
                      int32_t *size);
