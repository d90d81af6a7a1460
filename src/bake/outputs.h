/* The files that a baked atlas should be, beside those that are there. For writing and checking. */
#pragma once

#include "bake/build.h"

typedef enum gk_output_kind {
    GK_OUTPUT_PAGE,
    GK_OUTPUT_DESCRIPTOR,
    GK_OUTPUT_FRAMES,
    GK_OUTPUT_PREVIEW
} gk_output_kind;

typedef struct gk_output {
    gk_output_kind kind;
    gk_format format; /* of a descriptor */
    const char *name, *path;
    gk_buffer content;
    gk_file_state state;
    uint64_t bytes;               /* on disk when it is current, otherwise of the content */
    bool differs_only_in_storage; /* a page with the right pixels */
} gk_output;

typedef struct gk_outputs {
    gk_build *build;
    gk_atlas *atlas;
    gk_arena arena;
    GK_ARRAY(gk_output) files; /* the pages in order, then the rest, and descriptors last */
    gk_paths left_over;        /* pages that are not listed, and staged files */
} gk_outputs;

/* Refuses an atlas that was not baked. */
gk_status gk_outputs_init(gk_outputs *outputs, gk_build *build, gk_atlas *atlas);
/* Names and encodes the files. Without `encode_pages`, pages have no content. */
gk_status gk_outputs_plan(gk_outputs *outputs, bool encode_pages);
/* Finds the left-overs beside `listed` pages, and refuses to touch any input. */
gk_status gk_outputs_survey(gk_outputs *outputs, const gk_descriptor *listed);
/* Sets each file's state. A page is current if its pixels and color type are, and anything else if
 * its bytes are. */
gk_status gk_outputs_compare(gk_outputs *outputs);
/* Enters the files, and the time since `start`, in the atlas's record. */
gk_status gk_outputs_record(gk_outputs *outputs, gk_file_state left_over_state, double start);
void gk_outputs_free(gk_outputs *outputs);
