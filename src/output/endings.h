/* Refusing descriptors' endings that cannot work. */
#pragma once

#include "model/recipe.h"

gk_status gk_refuse_bad_endings(const gk_recipe *recipe, gk_diag *diag);
