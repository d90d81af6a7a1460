/* A baked atlas and its files: writing them, and checking them. */
#pragma once

#include "bake/bake.h"
#include "output/copies.h"
#include "output/folders.h"
#include "output/inputs.h"

typedef struct gk_output_task {
    const gk_recipe *recipe;
    const gk_baked *baked; /* with its pages named */
    const gk_copies *copies;
    const gk_file_set *inputs; /* which no output may replace */
    gk_pool *pool;
    gk_diag *diag;
    gk_listed_folders *folders;
} gk_output_task;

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

/* What became of the files. A zeroed one is empty. */
typedef struct gk_output_log {
    gk_arena arena;
    GK_ARRAY(gk_file_record)
    files;          /* the outputs, with the main descriptor last; then left-overs */
    uint64_t bytes; /* of all outputs */
    double encode_seconds;
} gk_output_log;

typedef struct gk_check_options {
    int tolerance; /* 0 to 255, or -1 to compare the files themselves */
    bool coverage; /* only ask whether every required character is there */
} gk_check_options;

/* Gives each page of a baked descriptor its file name. */
gk_status gk_output_name_pages(const gk_recipe *recipe, gk_descriptor *descriptor, gk_diag *diag);

/* For stable packing. It reports nothing. The caller frees `out`, also on failure. */
gk_status gk_output_read_layout(const gk_recipe *recipe, gk_previous_layout *out);
void gk_previous_layout_free(gk_previous_layout *layout);

/* Both fill in an empty log, which the caller frees. */
gk_status gk_output_write(const gk_output_task *task, gk_output_log *log);
gk_status gk_output_check(const gk_output_task *task, gk_check_options options, gk_output_log *log);
void gk_output_log_free(gk_output_log *log);
