/* What an earlier build of an atlas left in its output folder. */
#pragma once

#include "model/recipe.h"

/* Reads the first of the recipe's BMFont descriptors that is there and sound, and its frames files.
 * Only files with the atlas's own names are opened, and nothing is reported: GK_BAD_INPUT means
 * that there is none. The caller frees `out` either way. */
gk_status gk_previous_load(const gk_recipe *recipe, gk_descriptor *out);
