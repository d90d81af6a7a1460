/* The search for the fewest and smallest pages, by passes at one size after another. */
#pragma once

#include "pack/input.h"

/* One way to pack. */
typedef struct gk_trial {
    gk_pass_fn *method;
    gk_order order;
    gk_heuristic heuristic;
    gk_pose pose;
    bool top_down; /* it fills a bin from the top, so one pass finds the least height */
    bool optional; /* it is left out once the spare steps are spent, or when little is to gain */
    bool refines;  /* it is slow to fail, so it edges down from the result that it is given */
    bool grows;    /* it finds its own page size, by doubling */
} gk_trial;

/* The best packing so far. A zeroed one is none. */
typedef struct gk_result {
    int32_t pages;
    gk_size page;   /* holds any of them */
    bool cut_short; /* a search ran out of steps before it had done what it should */
    gk_spot *spots; /* by rectangle, with `turned` from the size as given; to free(). NULL if the
                     * area alone is too much for the pages */
} gk_result;

/* Fewer pages, then the better page. */
bool gk_result_is_better(const gk_result *a, const gk_result *b);

/* Whether area alone shows that nothing is better. */
bool gk_result_is_unbeatable(const gk_pack_job *job, const gk_result *result);

/* Improves `result` if it can, by each trial in turn. What is unlikely to improve it much is tried
 * only within `spare_steps`. */
gk_status gk_search(const gk_pack_job *job, const gk_trial *trials, size_t count,
                    int64_t spare_steps, gk_result *result);
