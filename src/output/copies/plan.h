/* Which atlas copies which string file to where. Only the configs and the globs decide it. */
#pragma once

#include "base/glob.h"
#include "output/ownership.h"

typedef struct gk_planned_copy {
    const gk_recipe *recipe;
    size_t atlas, config; /* their numbers in the build */
    const char *source;
    const char *name; /* below the recipe's folder for copies */
    const char *path;
    const char *identity; /* the same for every path to one file, on any system */
    gk_place place;       /* of the entry that names the source */
} gk_planned_copy;

/* A zeroed one is empty. */
typedef struct gk_copy_plan {
    gk_inputs found;                  /* its arena owns the strings */
    GK_ARRAY(gk_planned_copy) copies; /* by identity, and then by atlas */
} gk_copy_plan;

/* `configs` has the number of each recipe's config. A glob that fails is left for the bake to
 * report. The caller frees `plan`, also on failure. */
gk_status gk_copy_plan_make(gk_writers atlases, const size_t *configs, gk_copy_plan *plan);
void gk_copy_plan_free(gk_copy_plan *plan);

/* Sets *is_planned if an atlas of this config makes a copy at the path. */
gk_status gk_copy_is_planned(const gk_copy_plan *plan, size_t config, const char *path,
                             bool *is_planned);

/* Refuses a copy whose path is also that of another source's copy, another config's, or a file of
 * an atlas. `same` are the planned copies with its identity. */
gk_status gk_refuse_copy_clash(const gk_planned_copy *copy, const gk_planned_copy *same,
                               size_t same_count, gk_recipe_list recipes, gk_diag *diag);
