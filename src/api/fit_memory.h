/* The size that `fit` found last, so that the other locales of its entry need not search again. */
#pragma once

#include "model/recipe.h"
#include "output/inputs.h"

/* A zeroed one is empty. */
typedef struct gk_fit_memory {
    const gk_recipe *first; /* of the recipes that share the size */
    int32_t size;           /* the caller sets it once it is found */
    gk_arena arena;
    GK_ARRAY(struct gk_stamped_file) files;
} gk_fit_memory;

/* Keeps the size if it is for this group, and was found from these same `files`, unchanged.
 * Otherwise it sets the size to 0, and notes how the files are now. */
gk_status gk_fit_memory_update(gk_fit_memory *memory, gk_recipe_list group, const gk_paths *files);
void gk_fit_memory_free(gk_fit_memory *memory);
