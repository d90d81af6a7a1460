/* The files that recipes will read, found ahead, so that outputs and inputs can be kept apart. */
#pragma once

#include "base/glob.h"
#include "model/recipe.h"

/* Each list is sorted. A zeroed one is empty. */
typedef struct gk_survey {
    gk_inputs inputs;
    gk_paths own_files; /* what a wildcard matches, but a build wrote; these are no inputs */
} gk_survey;

/* Finds what `readers` name. A file of any of `writers` is an own file. Faults are left for a bake
 * to report. The caller frees `out`, also on failure. */
gk_status gk_survey_inputs(gk_recipe_list readers, gk_recipe_list writers, gk_survey *out);
void gk_survey_free(gk_survey *survey);

/* Files by their identity, so that any path to one finds it. free(items) releases it. */
typedef GK_ARRAY(gk_file_info) gk_file_set;

/* Replaces the set's content with every input of the recipes. */
gk_status gk_find_input_files(gk_recipe_list recipes, gk_file_set *inputs);
/* Refuses to write or remove `path` if it is one of the inputs. */
gk_status gk_refuse_input(const gk_file_set *inputs, const char *path, gk_place place,
                          const char *advice, gk_diag *diag);
