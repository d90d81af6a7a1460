/* Gathering what the bake of one atlas needs from its build. */
#pragma once

#include "api/handles.h"

/* What one call keeps alive for its bake. A zeroed one is empty. */
typedef struct gk_preparation {
    gk_bake_context context;
    gk_bake_request request; /* with no previous layout */

    /* Private. */
    GK_ARRAY(const gk_recipe *) group; /* the recipes whose inputs this bake reads */
    gk_expansions globs;
} gk_preparation;

/* The bake will add to `inputs` and report to `diag`. The caller frees `p`, also on failure. */
gk_status gk_prepare(gk_build *build, size_t index, gk_inputs *inputs, gk_diag *diag,
                     gk_preparation *p);
void gk_preparation_free(gk_preparation *p);
