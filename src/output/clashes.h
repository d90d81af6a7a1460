/* Refusing two atlases that would write one file. */
#pragma once

#include "model/recipe.h"

gk_status gk_refuse_clashes(gk_recipe_list recipes, gk_diag *diag);
