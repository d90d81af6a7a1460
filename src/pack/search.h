/* The search for the fewest and smallest pages, by passes at one size after another. */
#pragma once

#include "pack/pass.h"

/* What is to be packed. */
typedef struct gk_job {
    gk_pack_rules rules; /* settled: see gk_settle_rules */
    const gk_pack_rect *rects;
    size_t count;
    int64_t area; /* of the rectangles, with their spacing */
} gk_job;

/* One way to pack. */
typedef struct gk_trial {
    gk_pass_fn *method;
    gk_order order;
    gk_heuristic heuristic;
    gk_pose pose;
    bool top_down; /* it fills a bin from the top, so one pass finds the least height */
    bool grows;    /* it finds its own page size, by doubling */
} gk_trial;

/* The best packing so far. A zeroed one is none. */
typedef struct gk_result {
    int32_t pages;
    gk_size page;   /* holds any of them */
    gk_spot *spots; /* by rectangle, with `turned` from the size as given; to free() */
} gk_result;

/* The rules with what they imply spelt out: a strip is one page with no power of two, and min and
 * max are sizes that a page may have. */
gk_pack_rules gk_settle_rules(const gk_pack_rules *rules);
/* The smallest page that the rules allow around rectangles whose spaced edges reach this far. */
gk_size gk_page_around(const gk_pack_rules *rules, gk_size reach);

/* Fewer pages, then less area, then the squarer, then the wider. */
bool gk_result_is_better(const gk_result *a, const gk_result *b);

/* Improves `result` if it can, by each trial in turn. Once there is a result, what is unlikely to
 * improve it much is tried only within `spare_steps`. */
gk_status gk_search(const gk_job *job, const gk_trial *trials, size_t count, int64_t spare_steps,
                    gk_result *result);
