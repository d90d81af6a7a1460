/* The inside of the public handles, for this folder and for the tools. */
#pragma once

#include "charset/charset.h"
#include "font/font.h"

typedef enum gk_stage {
    GK_STAGE_RESOLVE,
    GK_STAGE_RENDER,
    GK_STAGE_PACK,
    GK_STAGE_KERN, /* may run beside packing */
    GK_STAGE_COMPOSE,
    GK_STAGE_ENCODE,
    GK_STAGE_FILES, /* comparing and writing */
    GK_STAGE_TOTAL,
    GK_STAGE_COUNT,
} gk_stage;

typedef enum gk_file_state {
    GK_STATE_CURRENT,
    GK_STATE_ABSENT,
    GK_STATE_STALE,
    GK_STATE_LEFT_OVER,
    GK_STATE_WRITTEN,
    GK_STATE_REMOVED,
} gk_file_state;

typedef struct gk_file_record {
    const char *path;
    uint64_t bytes;
    gk_file_state state;
} gk_file_record;

/* One atlas of a build: its recipe, and what became of it, which outlasts the atlas itself. */
typedef struct gk_record {
    gk_recipe recipe;
    size_t config_number;
    int32_t fitted_size; /* 0 until `fit` has been searched */

    gk_inputs inputs; /* its arena owns the strings below too */
    gk_origins missing;
    GK_ARRAY(gk_file_record) files;
    GK_ARRAY(gk_size) pages; /* none until it is baked */
    gk_info info;
    double seconds[GK_STAGE_COUNT];
} gk_record;

struct gk_build {
    gk_arena arena; /* owns the records, and what their recipes point to */
    GK_ARRAY(gk_record *) records;
    size_t config_count;

    gk_diag diag;
    gk_progress_fn *progress;
    void *progress_user;
    int threads, tolerance; /* the tolerance is -1 until it is set */
    bool repack, coverage;
    const char *output_dir;

    gk_pool *pool; /* NULL until the first bake */
    gk_font_cache *fonts;
    gk_string_cache *strings;
    GK_ARRAY(gk_file_info) inputs; /* of every atlas; found before the first write */
    bool knows_inputs;
};

struct gk_atlas {
    gk_descriptor descriptor;
    gk_info info;

    /* The rest is NULL in an atlas that was read. */
    gk_record *record;
    gk_charset *charset;
    gk_bitmap *pages;
    bool *page_gained; /* by page: stable packing put something new on it */
};

/* ---- build.c ---- */

/* The threads, made when first needed, with progress told as `stage`. NULL when memory runs out. */
gk_pool *gk_build_pool(gk_build *build, const char *stage);

/* ---- atlas.c ---- */

/* Fills in `info` from the descriptor, all but `bytes`. */
void gk_atlas_summarize(gk_atlas *atlas, double covered_texels);

/* ---- pipeline.c ---- */

/* The characters that one atlas asks for. Opens fonts only for `all`. The caller frees it. */
gk_status gk_build_charset(gk_build *build, size_t index, gk_charset **charset);

/* ---- clashes.c ---- */

/* Refuses two atlases that would write one file. */
gk_status gk_build_refuse_clashes(gk_build *build);

/* ---- guard.c ---- */

/* Refuses to write or remove `path` when any atlas of the build reads it. */
gk_status gk_build_refuse_input(gk_build *build, const char *path, gk_place place,
                                const char *advice);

/* ---- own_files.c ---- */

/* Whether an earlier build of one of these atlases wrote the file. */
bool gk_build_wrote(const gk_build *build, const char *path);
/* Whether it is what --report writes. */
bool gk_is_run_report(const char *path);
/* Either of those. For gk_finder. */
bool gk_build_passes_over(void *build, const char *path);
