/* Shaping one string, run by run. A run is the clusters that share a font, a script and a level. */
#pragma once

#include "bake/shape/clusters.h"
#include "bake/shape/glyph_table.h"

/* What one worker gathers, over all its strings. */
typedef struct gk_shaping_result {
    gk_symbols symbols; /* the id of a GK_ROLE_GLYPH is its index in `table` */
    gk_glyph_table table;
    gk_cpset *consumed; /* characters of the clusters that needed shaping */
    gk_cpset *mirrors;  /* characters that stand for their mirror images */
} gk_shaping_result;

typedef struct gk_run_task {
    const gk_picker *picker;
    const gk_symbols *symbols;
    const gk_clusters *clusters;
    size_t string; /* its index */
    gk_shaper *shaper;
    gk_run_glyphs *scratch;
} gk_run_task;

/* Appends the string's symbols to the result, with glyphs in the place of what is shaped. */
gk_status gk_shape_runs(const gk_run_task *task, gk_shaping_result *result);
