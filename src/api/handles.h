/* The inside of the public handles. */
#pragma once

#include "api/extra.h"
#include "api/fit_memory.h"

typedef struct gk_build_entry {
    gk_record record;
    size_t config_number;
    uint64_t round; /* in which it was last baked; 0 for never */
} gk_build_entry;

struct gk_build {
    gk_arena arena; /* owns the entries, and what their recipes point to */
    GK_ARRAY(gk_build_entry *) entries;
    GK_ARRAY(const gk_recipe *) recipes; /* those of the entries */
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
    gk_fit_memory fit;

    /* One atlas may be written before another has read its inputs, so the inputs of all are found
     * first. That is done once a round. A round ends when an atlas is baked again, or when a config
     * is loaded. */
    gk_file_set inputs;
    uint64_t round, round_of_inputs;
};

struct gk_atlas {
    gk_baked baked; /* only the descriptor, in an atlas that was read */
    gk_info info;
    gk_record *record; /* NULL in an atlas that was read */
};

static inline gk_recipe_list gk_build_recipes(const gk_build *build)
{
    return (gk_recipe_list){build->recipes.items, build->recipes.count};
}

/* The threads, made when first needed. NULL when memory runs out. */
gk_pool *gk_build_pool(gk_build *build);
/* Empties all of a record but its recipe. */
void gk_record_clear(gk_record *record);
/* Fills in `info` from what was baked, all but `bytes`. */
void gk_atlas_summarize(gk_atlas *atlas);
