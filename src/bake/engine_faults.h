/* Warnings about what an engine would load, but draw wrong. */
#pragma once

#include "base/diag.h"
#include "model/recipe.h"

void gk_warn_of_engine_faults(const gk_recipe *recipe, const gk_descriptor *descriptor,
                              gk_diag *diag);
