/* Reporting the strings that do not fit their boxes. */
#pragma once

#include "bake/strings/set.h"

/* Adds the string to `overflows`, and reports it as the recipe asks. */
gk_status gk_add_overflow(const gk_recipe *recipe, const gk_string *string, gk_laid_string laid,
                          gk_diag *diag, gk_overflows *overflows);
/* Counts those that were not listed, and fails if the recipe makes an overflow an error. */
gk_status gk_end_overflows(const gk_recipe *recipe, const gk_overflows *overflows, gk_diag *diag);
