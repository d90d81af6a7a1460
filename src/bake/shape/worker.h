/* The steps of shaping one string, and the memory that a worker keeps from string to string. */
#pragma once

#include "bake/shape/runs.h"
#include "bake/strings/faults.h"
#include "text/direction.h"

/* A zeroed one is empty. */
typedef struct gk_shaping_worker {
    gk_shaping_result result;
    gk_cpset *kept; /* the characters that are still drawn as themselves */

    /* Private. */
    gk_parts parts;
    gk_symbols symbols, other_symbols;
    gk_directions directions;
    gk_clusters clusters;
    gk_shaper *shaper;
    gk_run_glyphs glyphs;
} gk_shaping_worker;

/* Fills in all of `shaped` but its worker, or else `fault`. It reports nothing. */
gk_status gk_shape_string(const gk_shaping_rules *rules, const gk_string_set *strings, size_t index,
                          gk_shaping_worker *worker, gk_shaped_string *shaped, gk_fault *fault);
void gk_shaping_worker_free(gk_shaping_worker *worker);
