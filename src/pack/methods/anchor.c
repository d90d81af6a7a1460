/* Javier Arévalo's anchor-point method: each rectangle goes at the first free corner that takes it.
 *
 * Two things make it quick and change no placement. A grid finds what a rectangle would hit. And
 * an anchor that refuses one learns how much room it has, and sleeps until a run that could fit
 * there comes up, or for good. */
#include <stdlib.h>

#include "pack/methods/grid.h"
#include "pack/methods/methods.h"

enum { HEAP_STEPS = 12, SLEEP_STEPS = 48 };

typedef struct anchor {
    uint64_t rank; /* the least is tried first */
    int32_t x, y;
    gk_size room; /* nothing wider or taller fits here, even in the largest bin */
} anchor;

typedef GK_ARRAY(anchor) anchors;

typedef struct sleeper {
    anchor anchor;
    int32_t bin;
    uint32_t next; /* in a list that 0 ends */
} sleeper;

typedef struct bin {
    gk_grid grid;
    gk_size page; /* its size so far, without spacing */
    anchors heap;
    anchors outside; /* where the run in hand would pass the page's edge until it grows */
    size_t outside_run;
    int32_t floor; /* nothing reaches below it */
} bin;

typedef struct packer {
    gk_pass *pass;
    gk_grid plan;
    GK_ARRAY(bin) bins;
    GK_ARRAY(sleeper) sleepers;
    uint32_t *alarms; /* for each run, the list of sleepers that it wakes */
    uint32_t vacant;  /* the list of sleepers' places that are free again */
    uint32_t anchors_made;
} packer;

/* Fills the heap's hole at `at` with `item`, or with the ancestors that it outranks. */
static void sift_up(anchor *heap, size_t at, anchor item)
{
    for (; at > 0 && heap[(at - 1) / 2].rank > item.rank; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

static gk_status push(anchors *heap, anchor item)
{
    if (!GK_RESERVE(heap, 1))
        return GK_NO_MEMORY;
    sift_up(heap->items, heap->count++, item);
    return GK_OK;
}

static anchor pop(anchors *heap)
{
    anchor *items = heap->items, first = items[0];
    size_t count = --heap->count, at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += items[child + 1].rank < items[child].rank;
        items[at] = items[child];
    }
    sift_up(items, at, items[count]);
    return first;
}

static gk_status add_anchor(packer *self, bin *into, int32_t x, int32_t y)
{
    const gk_pass *pass = self->pass;
    gk_size room = {pass->bin.width - x, pass->bin.height - y};
    if (room.width <= 0 || room.height <= 0)
        return GK_OK;
    uint64_t rank = pass->rules->order == GK_ORDER_LONGEST_SIDE
                        ? (uint64_t)(x + y) << 32 | self->anchors_made++
                        : (uint64_t)y << 32 | (uint32_t)x;
    return push(&into->heap, (anchor){rank, x, y, room});
}

static gk_status open_bin(packer *self)
{
    GK_TRY(GK_PUSH(&self->bins, (bin){.grid = self->plan, .page = self->pass->rules->min}));
    bin *opened = &self->bins.items[self->bins.count - 1];
    GK_TRY(gk_grid_open(&opened->grid));
    return add_anchor(self, opened, 0, 0);
}

/* Puts away an anchor that has refused `run`. */
static gk_status put_to_sleep(packer *self, sleeper item, size_t run, gk_size corner)
{
    const gk_queue *queue = self->pass->queue;
    gk_size room = item.anchor.room;
    if (room.width == 0)
        return GK_OK;
    self->pass->steps += SLEEP_STEPS;
    gk_size narrow = {GK_MIN(room.width, corner.width), room.height};
    size_t alarm = gk_queue_next_fit(queue, run + 1, narrow);
    if (corner.width < room.width) {
        gk_size low = {room.width, GK_MIN(room.height, corner.height)};
        size_t sooner = gk_queue_next_fit(queue, run + 1, low);
        alarm = GK_MIN(alarm, sooner);
    }
    if (alarm == queue->runs.count)
        return GK_OK;
    if (!self->vacant) {
        GK_TRY(GK_PUSH(&self->sleepers, (sleeper){0}));
        self->vacant = (uint32_t)self->sleepers.count - 1;
    }
    uint32_t at = self->vacant;
    self->vacant = self->sleepers.items[at].next;
    item.next = self->alarms[alarm];
    self->sleepers.items[at] = item;
    self->alarms[alarm] = at;
    return GK_OK;
}

static gk_status wake(packer *self, size_t run)
{
    while (self->alarms[run]) {
        uint32_t at = self->alarms[run];
        sleeper *woken = &self->sleepers.items[at];
        GK_TRY(push(&self->bins.items[woken->bin].heap, woken->anchor));
        self->alarms[run] = woken->next;
        woken->next = self->vacant;
        self->vacant = at;
    }
    return GK_OK;
}

/* Slides a box that hits nothing, and leaves it there with an anchor on either side. */
static gk_status settle(packer *self, bin *into, gk_box box, gk_spot *spot)
{
    int32_t left = gk_grid_slack_left(&into->grid, box), up = gk_grid_slack_up(&into->grid, box);
    if (left >= up)
        box = (gk_box){box.left - left, box.top, box.right - left, box.bottom};
    else
        box = (gk_box){box.left, box.top - up, box.right, box.bottom - up};
    spot->x = box.left;
    spot->y = box.top;
    into->floor = GK_MAX(into->floor, box.bottom);
    GK_TRY(gk_grid_add(&into->grid, box));
    GK_TRY(add_anchor(self, into, box.left, box.bottom));
    return add_anchor(self, into, box.right, box.top);
}

/* Tries the anchors in order, in the bin as large as it now is. */
static gk_status try_anchors(packer *self, size_t index, gk_spot *spot, bool *placed)
{
    gk_pass *pass = self->pass;
    const gk_run *run = &pass->queue->runs.items[index];
    bin *into = &self->bins.items[spot->bin];
    gk_size edge = pass->grows ? gk_spaced(pass->rules, into->page) : pass->bin;
    while (into->heap.count > 0 && (pass->steps += HEAP_STEPS) <= pass->step_limit) {
        anchor at = pop(&into->heap);
        gk_blockage blockage = {at.room, at.room};
        bool outside = false;
        for (int turned = 0; turned <= run->may_turn; turned++) {
            gk_size size = gk_run_size(run, turned);
            gk_box box = gk_cover(pass->rules, at.x, at.y, size);
            if (!gk_fits(size, blockage.room))
                continue;
            if (at.x + size.width > edge.width || at.y + size.height > edge.height) {
                outside = true;
            } else if (!gk_grid_hits(&into->grid, box, &blockage)) {
                *placed = true;
                spot->turned = turned;
                return settle(self, into, box, spot);
            }
        }
        at.room = blockage.room;
        GK_TRY(outside ? GK_PUSH(&into->outside, at)
                       : put_to_sleep(self, (sleeper){at, spot->bin, 0}, index, blockage.corner));
    }
    return GK_OK;
}

/* Tries the bin at another size, with the anchors that were outside it. */
static gk_status try_page(packer *self, gk_size page, size_t run, gk_spot *spot, bool *placed)
{
    bin *into = &self->bins.items[spot->bin];
    into->page = page;
    into->outside_run = run;
    while (into->outside.count > 0)
        GK_TRY(push(&into->heap, into->outside.items[--into->outside.count]));
    return try_anchors(self, run, spot, placed);
}

/* Doubles the shorter side, or else the other, or else both, until the rectangle is in. */
static gk_status grow(packer *self, size_t run, gk_spot *spot, bool *placed)
{
    const gk_pack_rules *rules = self->pass->rules;
    gk_size size = self->pass->queue->runs.items[run].size;
    bin *into = &self->bins.items[spot->bin];
    gk_size former = into->page, page = former;
    while (into->outside.count > 0 && !gk_fits(rules->max, page)) {
        gk_size both = {GK_MIN(2 * page.width, rules->max.width),
                        GK_MIN(2 * page.height, rules->max.height)};
        gk_size wider = {both.width, page.height}, taller = {page.width, both.height};
        bool widen =
            page.width == page.height ? size.width >= size.height : page.width < page.height;
        gk_size steps[] = {widen ? wider : taller, widen ? taller : wider, both};
        for (size_t i = rules->square ? 2 : 0; i < GK_COUNT(steps); i++) {
            GK_TRY(try_page(self, steps[i], run, spot, placed));
            if (*placed) /* The anchors that it passed over stay outside for this run. */
                return GK_OK;
        }
        page = both;
    }
    into->page = former;
    return GK_OK;
}

/* Every anchor may be too far right for a wide rectangle, however much room there is below. */
static gk_status try_floor(packer *self, size_t run, gk_spot *spot, bool *placed)
{
    const gk_pass *pass = self->pass;
    bin *into = &self->bins.items[spot->bin];
    gk_size size = pass->queue->runs.items[run].size;
    *placed = gk_fits(size, (gk_size){pass->bin.width, pass->bin.height - into->floor});
    return *placed ? settle(self, into, gk_cover(pass->rules, 0, into->floor, size), spot) : GK_OK;
}

static gk_status place(void *method, size_t run, gk_spot *spot, bool *placed)
{
    packer *self = method;
    GK_TRY(wake(self, run));
    if ((size_t)spot->bin == self->bins.count)
        GK_TRY(open_bin(self));
    const bin *into = &self->bins.items[spot->bin];
    GK_TRY(into->outside_run == run ? try_anchors(self, run, spot, placed)
                                    : try_page(self, into->page, run, spot, placed));
    if (*placed)
        return GK_OK;
    return self->pass->grows ? grow(self, run, spot, placed) : try_floor(self, run, spot, placed);
}

gk_status gk_anchor_pass(gk_pass *pass)
{
    packer self = {.pass = pass, .plan = gk_grid_plan(pass)};
    self.alarms = gk_zeroed(pass->queue->runs.count, sizeof *self.alarms);
    gk_status status = self.alarms ? GK_PUSH(&self.sleepers, (sleeper){0}) : GK_NO_MEMORY;
    if (status == GK_OK)
        status = gk_spill(pass, place, &self);
    for (size_t i = 0; i < self.bins.count; i++) {
        gk_grid_free(&self.bins.items[i].grid);
        free(self.bins.items[i].heap.items);
        free(self.bins.items[i].outside.items);
    }
    free(self.bins.items);
    free(self.sleepers.items);
    free(self.alarms);
    return status;
}
