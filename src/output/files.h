/* The files that a baked atlas should be, beside those that are there. For writing and checking. */
#pragma once

#include "output/names.h"
#include "output/output.h"
#include "output/ownership.h"

typedef struct gk_output {
    gk_output_kind kind;
    gk_format format; /* of a descriptor */
    const char *name, *path;
    const char *other_case; /* the path that the old file has, if only its letter case differs */
    gk_buffer content;
    bool is_streamed; /* a page that has no content here: see output/pages.h */
    gk_file_state state;
    uint64_t bytes;               /* on disk when it is current, otherwise of the content */
    bool differs_only_in_storage; /* a page with the right pixels */
    bool is_listed;               /* a copy that an earlier build wrote */
} gk_output;

typedef struct gk_outputs {
    gk_output_task task;
    gk_arena arena;
    GK_ARRAY(gk_output) files; /* the pages in order, then the rest, and descriptors last */
    double encode_seconds;

    /* Use these only while the folder is locked. */
    gk_ownership ownership;
    gk_paths old_pages;    /* ours, and no longer listed */
    gk_paths old_copies;   /* ours, and no longer made */
    gk_paths staged_files; /* left by a killed build */
} gk_outputs;

/* Names and encodes the files. Without `encode_pages`, pages have no content. The caller frees
 * `outputs`, also on failure. */
gk_status gk_outputs_plan(const gk_output_task *task, bool encode_pages, gk_outputs *outputs);
void gk_outputs_free(gk_outputs *outputs);

/* Finds the staged files, our pages that `listed` lacks, and the files whose names are in another
 * case. Refuses to touch any input. */
gk_status gk_outputs_find_left_overs(gk_outputs *outputs, const gk_descriptor *listed);
/* After a write with this result, while the folder is still locked. */
void gk_outputs_note_written(const gk_outputs *outputs, gk_status status);
/* Sets each file's state. A page is current if its pixels and pixel format are, and any other file
 * if its bytes are. A name in another case is never current, since other systems would not find it.
 */
gk_status gk_outputs_compare(gk_outputs *outputs);
gk_status gk_outputs_log(const gk_outputs *outputs, gk_file_state left_over_state,
                         gk_output_log *log);
