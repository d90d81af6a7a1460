/* The inside of the public handles. */
#pragma once

#include "api/extra.h"

/* What an atlas changes in its string files, for the atlases that share its copies. */
typedef struct gk_kept_edits {
    gk_baked_strings strings; /* without the files' text */
    gk_inputs inputs;
    uint64_t round; /* in which they were found; 0 for never */
} gk_kept_edits;

typedef struct gk_build_entry {
    gk_record record;
    gk_kept_edits edits;
    size_t config_number;
    size_t first_of_config, count_of_config; /* the atlases of one config follow one another */
    uint64_t round;                          /* in which it was last baked; 0 for never */
} gk_build_entry;

/* What `fit` found last, so that the other locales of the entry need not search again. */
typedef struct gk_fitted_size {
    const gk_build_entry *entry;
    uint64_t round;
    int32_t size;
} gk_fitted_size;

struct gk_build {
    gk_arena arena; /* owns the entries, and what their recipes point to */
    GK_ARRAY(gk_build_entry *) entries;
    GK_ARRAY(const gk_recipe *) recipes; /* those of the entries */
    gk_stem_index names;                 /* likewise */
    size_t config_count;

    gk_diag diag;
    gk_progress_fn *progress;
    void *progress_user;
    int threads;
    bool repack;
    gk_check_options check;
    const char *output_dir;

    gk_pool *pool; /* NULL until the first bake */
    gk_font_cache *fonts;
    gk_string_cache *strings;

    /* What depends on the inputs of several atlases is found once a round. A round ends when an
     * atlas is baked again, or when a config is loaded. */
    uint64_t round;
    gk_fitted_size fitted;
    gk_file_set inputs; /* of all atlases, since one may be written before another is read */
    gk_listed_folders folders;
    uint64_t round_of_inputs; /* and of the folders */
    gk_copy_plan copy_plan;
    uint64_t round_of_plan;
};

struct gk_atlas {
    gk_baked baked; /* only the descriptor, in an atlas that was read */
    gk_info info;
    gk_copies copies;
    gk_record *record; /* NULL in an atlas that was read */
};

static inline gk_recipe_list gk_build_recipes(const gk_build *build)
{
    return (gk_recipe_list){build->recipes.items, build->recipes.count};
}

static inline gk_writers gk_build_writers(const gk_build *build)
{
    return (gk_writers){gk_build_recipes(build), &build->names};
}

/* The threads, made when first needed. NULL when memory runs out. */
gk_pool *gk_build_pool(gk_build *build);
/* Empties all of a record but its recipe. */
void gk_record_clear(gk_record *record);
void gk_kept_edits_free(gk_kept_edits *kept);
/* Fills in `info` from what was baked, all but `bytes`. */
void gk_atlas_summarize(gk_atlas *atlas);
