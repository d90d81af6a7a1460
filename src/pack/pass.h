/* One pass of one packing method: a queue of rectangles into bins of one size.
 *
 * A bin is one layer of a page. Bins and rectangles both have the spacing added, so methods know
 * nothing of it. For alignment a rectangle must fit by its size, but covers its size rounded up:
 * every free corner is then aligned, and the rounding may hang over the bin's edge. */
#pragma once

#include "base/limits.h"
#include "pack/queue.h"

enum { GK_MAX_LAYERS = 4, GK_MAX_BINS = GK_MAX_PAGES * GK_MAX_LAYERS };

/* The work that one search may take: a second or two. */
enum { GK_MOST_STEPS = 1 << 29 };

typedef struct gk_spot {
    int32_t x, y;
    int16_t bin;
    bool turned;
} gk_spot;

typedef struct gk_pass {
    const gk_pack_rules *rules; /* with the order and the heuristic of this pass */
    const gk_queue *queue;
    gk_size bin;
    int32_t bin_limit;
    bool grows; /* bins start at the rules' least page and double up to `bin`; anchor only */
    /* Work is counted in steps of a few nanoseconds, so that no result depends on a clock. */
    int64_t steps, step_limit;

    gk_spot *spots; /* by position in the queue; `turned` is from the run's pose */
    int32_t placed; /* the whole queue, unless bins or steps ran out */
    int32_t bins_used;
    gk_size reach; /* the farthest right and bottom edges in any bin */
} gk_pass;

/* The methods. Each fails only for want of memory. */
typedef gk_status gk_pass_fn(gk_pass *pass);

static inline gk_size gk_run_size(const gk_run *run, bool turned)
{
    return turned ? run->other : run->size;
}

/* Counts a rectangle of `run` as placed at the spot that the method has filled in. */
static inline void gk_pass_count(gk_pass *pass, const gk_run *run, const gk_spot *spot)
{
    gk_size size = gk_run_size(run, spot->turned);
    pass->reach.width = GK_MAX(pass->reach.width, spot->x + size.width);
    pass->reach.height = GK_MAX(pass->reach.height, spot->y + size.height);
    pass->bins_used = GK_MAX(pass->bins_used, spot->bin + 1);
    pass->placed++;
}
