/* Javier Arévalo's anchor-point method: each rectangle goes at the first free corner that takes it.
 *
 * Two things make it quick and change no placement. A grid finds what a rectangle would hit. And
 * when a rectangle does not fit at an anchor (a free corner), the anchor records how much room it
 * has. It then sleeps, which means that it is not tried, until the queue reaches a group that could
 * fit there. If there is no such group, the anchor is dropped. */
#include <stdlib.h>

#include "pack/methods/grid.h"
#include "pack/methods/methods.h"

enum { HEAP_STEPS = 12, SLEEP_STEPS = 48 };

typedef struct anchor {
    uint64_t rank; /* the lowest is tried first */
    int32_t x, y;
    gk_size room; /* nothing wider or taller fits here, even in the largest bin */
} anchor;

typedef GK_ARRAY(anchor) anchors;

typedef struct sleeper {
    anchor anchor;
    int32_t bin;
    uint32_t next; /* the index of the next in its list; 0 ends the list */
} sleeper;

typedef struct bin {
    gk_grid grid;
    gk_size page; /* its size so far, without spacing */
    anchors heap;
    anchors outside; /* anchors at which the current group would pass the page's edge */
    size_t outside_group;
    int32_t floor; /* nothing reaches below it */
} bin;

typedef struct packer {
    gk_pass *pass;
    gk_grid plan;
    GK_ARRAY(bin) bins;
    GK_ARRAY(sleeper) sleepers;
    uint32_t *wake_lists; /* for each group, the list of sleepers that wake when it is reached */
    uint32_t vacant;      /* the list of entries in `sleepers` that can be used again */
    uint32_t anchors_made;
} packer;

/* Fills the heap's hole at `at` with `item`, after moving down the ancestors that have a higher
 * rank. */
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

/* Puts an anchor to sleep after `group` did not fit there. */
static gk_status put_to_sleep(packer *self, sleeper item, size_t group, gk_size corner)
{
    const gk_queue *queue = self->pass->queue;
    gk_size room = item.anchor.room;
    if (room.width == 0)
        return GK_OK;
    self->pass->steps += SLEEP_STEPS;
    gk_size narrow = {GK_MIN(room.width, corner.width), room.height};
    size_t wake_group = gk_queue_next_fit(queue, group + 1, narrow);
    if (corner.width < room.width) {
        gk_size low = {room.width, GK_MIN(room.height, corner.height)};
        size_t sooner = gk_queue_next_fit(queue, group + 1, low);
        wake_group = GK_MIN(wake_group, sooner);
    }
    if (wake_group == queue->groups.count)
        return GK_OK;
    if (!self->vacant) {
        GK_TRY(GK_PUSH(&self->sleepers, (sleeper){0}));
        self->vacant = (uint32_t)self->sleepers.count - 1;
    }
    uint32_t at = self->vacant;
    self->vacant = self->sleepers.items[at].next;
    item.next = self->wake_lists[wake_group];
    self->sleepers.items[at] = item;
    self->wake_lists[wake_group] = at;
    return GK_OK;
}

static gk_status wake(packer *self, size_t group)
{
    while (self->wake_lists[group]) {
        uint32_t at = self->wake_lists[group];
        sleeper *woken = &self->sleepers.items[at];
        GK_TRY(push(&self->bins.items[woken->bin].heap, woken->anchor));
        self->wake_lists[group] = woken->next;
        woken->next = self->vacant;
        self->vacant = at;
    }
    return GK_OK;
}

/* Takes a box that hits nothing, and slides it left or up, whichever is farther. It places the box
 * there, and adds one anchor below it and one to its right. */
static gk_status slide_and_place(packer *self, bin *into, gk_pack_box box,
                                 gk_bin_placement *placement)
{
    int32_t left = gk_grid_slack_left(&into->grid, box), up = gk_grid_slack_up(&into->grid, box);
    if (left >= up)
        box = (gk_pack_box){box.left - left, box.top, box.right - left, box.bottom};
    else
        box = (gk_pack_box){box.left, box.top - up, box.right, box.bottom - up};
    placement->x = box.left;
    placement->y = box.top;
    into->floor = GK_MAX(into->floor, box.bottom);
    GK_TRY(gk_grid_add(&into->grid, box));
    GK_TRY(add_anchor(self, into, box.left, box.bottom));
    return add_anchor(self, into, box.right, box.top);
}

/* Tries the anchors in order, at the bin's current size. */
static gk_status try_anchors(packer *self, size_t index, gk_bin_placement *placement, bool *placed)
{
    gk_pass *pass = self->pass;
    const gk_rect_group *group = &pass->queue->groups.items[index];
    bin *into = &self->bins.items[placement->bin];
    gk_size edge = pass->grows ? gk_spaced(pass->rules, into->page) : pass->bin;
    while (into->heap.count > 0 && (pass->steps += HEAP_STEPS) <= pass->step_limit) {
        anchor at = pop(&into->heap);
        gk_blockage blockage = {at.room, at.room};
        bool outside = false;
        for (int turned = 0; turned <= group->may_turn; turned++) {
            gk_size size = gk_group_size(group, turned);
            gk_pack_box box = gk_cover(pass->rules, at.x, at.y, size);
            if (!gk_fits(size, blockage.room))
                continue;
            if (at.x + size.width > edge.width || at.y + size.height > edge.height) {
                outside = true;
            } else if (!gk_grid_hits(&into->grid, box, &blockage)) {
                *placed = true;
                placement->turned = turned;
                return slide_and_place(self, into, box, placement);
            }
        }
        at.room = blockage.room;
        GK_TRY(outside
                   ? GK_PUSH(&into->outside, at)
                   : put_to_sleep(self, (sleeper){at, placement->bin, 0}, index, blockage.corner));
    }
    return GK_OK;
}

/* Tries the bin at another size, with the anchors that were outside it. */
static gk_status try_page(packer *self, gk_size page, size_t group, gk_bin_placement *placement,
                          bool *placed)
{
    bin *into = &self->bins.items[placement->bin];
    into->page = page;
    into->outside_group = group;
    while (into->outside.count > 0)
        GK_TRY(push(&into->heap, into->outside.items[--into->outside.count]));
    return try_anchors(self, group, placement, placed);
}

/* Doubles the shorter side, or else the other, or else both, until the rectangle is in. */
static gk_status grow(packer *self, size_t group, gk_bin_placement *placement, bool *placed)
{
    const gk_pack_rules *rules = self->pass->rules;
    gk_size size = self->pass->queue->groups.items[group].size;
    bin *into = &self->bins.items[placement->bin];
    gk_size former = into->page, page = former;
    while (into->outside.count > 0 && !gk_fits(rules->max, page)) {
        gk_size both = {GK_MIN(2 * page.width, rules->max.width),
                        GK_MIN(2 * page.height, rules->max.height)};
        gk_size wider = {both.width, page.height}, taller = {page.width, both.height};
        bool widen =
            page.width == page.height ? size.width >= size.height : page.width < page.height;
        gk_size steps[] = {widen ? wider : taller, widen ? taller : wider, both};
        for (size_t i = rules->square ? 2 : 0; i < GK_COUNT(steps); i++) {
            GK_TRY(try_page(self, steps[i], group, placement, placed));
            if (*placed) /* Skipped anchors stay in `outside` for this group. */
                return GK_OK;
        }
        page = both;
    }
    into->page = former;
    return GK_OK;
}

/* Every anchor may be too far right for a wide rectangle, however much room there is below. */
static gk_status try_floor(packer *self, size_t group, gk_bin_placement *placement, bool *placed)
{
    const gk_pass *pass = self->pass;
    bin *into = &self->bins.items[placement->bin];
    gk_size size = pass->queue->groups.items[group].size;
    *placed = gk_fits(size, (gk_size){pass->bin.width, pass->bin.height - into->floor});
    return *placed
               ? slide_and_place(self, into, gk_cover(pass->rules, 0, into->floor, size), placement)
               : GK_OK;
}

static gk_status place(void *method, size_t group, gk_bin_placement *placement, bool *placed)
{
    packer *self = method;
    GK_TRY(wake(self, group));
    if ((size_t)placement->bin == self->bins.count)
        GK_TRY(open_bin(self));
    const bin *into = &self->bins.items[placement->bin];
    GK_TRY(into->outside_group == group ? try_anchors(self, group, placement, placed)
                                        : try_page(self, into->page, group, placement, placed));
    if (*placed)
        return GK_OK;
    return self->pass->grows ? grow(self, group, placement, placed)
                             : try_floor(self, group, placement, placed);
}

gk_status gk_anchor_pass(gk_pass *pass)
{
    packer self = {.pass = pass, .plan = gk_grid_plan(pass)};
    self.wake_lists = gk_zeroed(pass->queue->groups.count, sizeof *self.wake_lists);
    gk_status status = self.wake_lists ? GK_PUSH(&self.sleepers, (sleeper){0}) : GK_NO_MEMORY;
    if (status == GK_OK)
        status = gk_place_in_order(pass, place, &self);
    for (size_t i = 0; i < self.bins.count; i++) {
        gk_grid_free(&self.bins.items[i].grid);
        free(self.bins.items[i].heap.items);
        free(self.bins.items[i].outside.items);
    }
    free(self.bins.items);
    free(self.sleepers.items);
    free(self.wake_lists);
    return status;
}
