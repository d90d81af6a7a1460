/* One pass of one packing method. The files of this folder use these words:
 *
 * A BIN is one layer of a page. Bins and rectangles both have the spacing added, so methods need
 * not know about spacing.
 *
 * A GROUP is rectangles of the same size. The QUEUE holds the groups in the order that they are
 * placed. To TURN a rectangle is to rotate it by 90 degrees.
 *
 * A METHOD is a way to choose where each rectangle goes, such as MaxRects. A PASS is one use of a
 * method: it tries to place the whole queue in bins of one size.
 *
 * A STRATEGY is a method together with a way to sort and turn the queue. The search makes passes
 * with each strategy, at one page size after another. An ALGORITHM, which the user chooses, is a
 * set of strategies.
 *
 * A STEP is a unit of work, of a few nanoseconds. Searches count steps instead of time, so that no
 * result depends on a clock.
 *
 * With alignment, a rectangle must fit by its real size, but it covers its size rounded up. Every
 * free corner is then aligned, and the rounded part may reach past the bin's edge. */
#pragma once

#include "base/limits.h"
#include "pack/queue.h"

enum { GK_MAX_LAYERS = 4, GK_MAX_BINS = GK_MAX_PAGES * GK_MAX_LAYERS };

/* The steps that one search may take, which is a second or two. */
enum { GK_MOST_STEPS = 1 << 29 };

typedef struct gk_bin_placement {
    int32_t x, y;
    int16_t bin;
    bool turned;
} gk_bin_placement;

typedef struct gk_pass {
    const gk_pack_rules *rules; /* with the order and the heuristic of this pass */
    const gk_queue *queue;
    gk_size bin;
    int32_t bin_limit;
    bool grows; /* anchor only: bins start at the smallest page, and double up to `bin` */
    /* The method adds its steps, and stops once they pass the limit. */
    int64_t steps, step_limit;

    /* By position in the queue. `turned` is relative to the group's `size`. */
    gk_bin_placement *placements;
    int32_t placed; /* the whole queue, unless bins or steps ran out */
    int32_t bins_used;
    gk_size reach; /* the farthest right and bottom edges in any bin */
} gk_pass;

/* A method. It fails only when memory runs out. */
typedef gk_status gk_pass_fn(gk_pass *pass);

static inline gk_size gk_group_size(const gk_rect_group *group, bool turned)
{
    return turned ? group->other : group->size;
}

/* Records that a rectangle of `group` was placed, after the method has filled in its placement. */
static inline void gk_pass_count(gk_pass *pass, const gk_rect_group *group,
                                 const gk_bin_placement *placement)
{
    gk_size size = gk_group_size(group, placement->turned);
    pass->reach.width = GK_MAX(pass->reach.width, placement->x + size.width);
    pass->reach.height = GK_MAX(pass->reach.height, placement->y + size.height);
    pass->bins_used = GK_MAX(pass->bins_used, placement->bin + 1);
    pass->placed++;
}
