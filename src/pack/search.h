/* The search for the fewest and smallest pages, by passes at one size after another. */
#pragma once

#include "pack/input.h"

/* A strategy: a method, and how the queue is sorted and turned for it. */
typedef struct gk_strategy {
    gk_pass_fn *method;
    gk_order order;
    gk_heuristic heuristic;
    gk_orientation orientation;
    bool top_down; /* it fills a bin from the top, so one pass finds the least height */
    bool optional; /* skipped once the spare steps are spent, or when little can be gained */
    /* Its failed passes are slow, so it shrinks the given result a little at a time. */
    bool refines;
    bool grows; /* it finds its own page size, by doubling */
} gk_strategy;

/* The best packing so far. A zeroed result means that there is none yet. */
typedef struct gk_result {
    int32_t pages;
    gk_size page;   /* large enough for each of the pages */
    bool cut_short; /* a search ran out of steps in a strategy that is not optional */
    /* By rectangle, with `turned` relative to the size that the caller gave. The caller frees it.
     * NULL if the rectangles' area alone is more than the pages have. */
    gk_bin_placement *placements;
} gk_result;

/* Fewer pages are better. With the same number, the better page size wins. */
bool gk_result_is_better(const gk_result *a, const gk_result *b);

/* Whether area alone shows that nothing is better. */
bool gk_result_is_unbeatable(const gk_pack_input *input, const gk_result *result);

/* Tries each strategy in order, and improves `result` if it can. Work that is unlikely to improve
 * it much is done only within `spare_steps`. */
gk_status gk_search(const gk_pack_input *input, const gk_strategy *strategies, size_t count,
                    int64_t spare_steps, gk_result *result);
