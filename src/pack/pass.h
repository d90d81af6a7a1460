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

/* Right and bottom are just outside it. */
typedef struct gk_box {
    int32_t left, top, right, bottom;
} gk_box;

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
gk_pass_fn gk_anchor_pass, gk_maxrects_pass, gk_spaces_pass, gk_shelves_pass, gk_tiling_pass;

static inline int32_t gk_round_up(int32_t value, int32_t step)
{
    return step == 1 ? value : (value + step - 1) / step * step;
}

static inline gk_size gk_box_size(gk_box box)
{
    return (gk_size){box.right - box.left, box.bottom - box.top};
}

static inline bool gk_boxes_meet(gk_box a, gk_box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* What a rectangle of this size covers from a corner. */
static inline gk_box gk_cover(const gk_pack_rules *rules, int32_t x, int32_t y, gk_size size)
{
    return (gk_box){x, y, x + gk_round_up(size.width, rules->align),
                    y + gk_round_up(size.height, rules->align)};
}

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

/* Puts one rectangle of a run in the spot's bin if it can, and says so in *placed. */
typedef gk_status gk_place_fn(void *method, size_t run, gk_spot *spot, bool *placed);

/* Takes the queue in order, and offers each rectangle to the bins from first to last. Bins are
 * first offered in order too, so a method may open each when it sees it. */
static inline gk_status gk_spill(gk_pass *pass, gk_place_fn *place, void *method)
{
    for (size_t index = 0; index < pass->queue->runs.count; index++) {
        const gk_run *run = &pass->queue->runs.items[index];
        /* A bin that refused one rectangle of a run would refuse the rest. */
        for (int16_t bin = 0; pass->placed < run->first + run->count;) {
            if (bin == pass->bin_limit || ++pass->steps > pass->step_limit)
                return GK_OK;
            gk_spot *spot = &pass->spots[pass->placed];
            *spot = (gk_spot){.bin = bin};
            bool placed = false;
            GK_TRY(place(method, index, spot, &placed));
            if (placed)
                gk_pass_count(pass, run, spot);
            else
                bin++;
        }
    }
    return GK_OK;
}
