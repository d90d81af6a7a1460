/* The files that recipes will read, found ahead, so that outputs and inputs can be kept apart. */
#pragma once

#include "base/glob.h"
#include "output/ownership.h"

/* Searches the globs of `readers`, and leaves out the files that any of `writers` wrote. A glob
 * that fails is left for the bake to search and report. The caller frees `globs`, also on failure.
 */
gk_status gk_expand_globs(gk_recipe_list readers, gk_writers writers, gk_expansions *globs);

/* Files by their identity, so that any path to one finds it. They are sorted. free(items)
 * releases the set. */
typedef GK_ARRAY(gk_file_info) gk_file_set;

/* Replaces the set's content with every input of the atlases. */
gk_status gk_find_input_files(gk_writers atlases, gk_file_set *inputs);
/* Refuses to write or remove `path` if it is one of the inputs. */
gk_status gk_refuse_input(const gk_file_set *inputs, const char *path, gk_place place,
                          const char *advice, gk_diag *diag);
