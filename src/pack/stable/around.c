/* Stable packing: MaxRects fills the space around rectangles that stay where they are.
 *
 * A page's free space is worked out as if the page had its largest size, so growing changes only
 * which of that space may be used. */
#include <stdlib.h>

#include "pack/sort.h"
#include "pack/stable/fixed.h"

enum { NOWHERE = -1, SIZING_STEPS = 8 };

typedef struct packer {
    gk_pack_input input;
    gk_page_sizes *pages;
    gk_fixed fixed;
    GK_ARRAY(gk_pack_rect) loose; /* those to be placed; the page is NOWHERE until they are */
    int64_t loose_area;
    gk_queue queue;
    gk_pass pass;
    gk_maxrects bins[GK_MAX_BINS];
    bool is_open[GK_MAX_PAGES];
} packer;

/* Where a rectangle could go, and how large its page would then be. */
typedef struct choice {
    gk_bin_placement placement;
    gk_size page;
    int32_t bottom;
} choice;

static gk_status open_page(packer *self, int32_t page)
{
    int32_t layers = self->input.rules.layers;
    for (int32_t bin = page * layers; !self->is_open[page] && bin < (page + 1) * layers; bin++) {
        size_t first = self->fixed.starts[bin], count = self->fixed.starts[bin + 1] - first;
        GK_TRY(gk_maxrects_open(&self->bins[bin], self->pass.bin));
        if (count > 0)
            GK_TRY(gk_maxrects_sweep(&self->bins[bin], &self->pass, self->fixed.boxes.items + first,
                                     count));
    }
    self->is_open[page] = true;
    return GK_OK;
}

/* Removes every new rectangle that was put on a page. */
static void undo_page(packer *self, int32_t page)
{
    for (int32_t layer = 0; layer < self->input.rules.layers; layer++)
        gk_maxrects_free(&self->bins[page * self->input.rules.layers + layer]);
    self->is_open[page] = false;
    for (size_t i = 0; i < self->loose.count; i++)
        if (self->loose.items[i].page == page)
            self->loose.items[i].page = NOWHERE;
}

static bool is_better(const choice *a, const choice *b)
{
    int by_page = gk_compare_pages(a->page, b->page);
    if (b->bottom == 0 || by_page != 0)
        return b->bottom == 0 || by_page < 0;
    return a->bottom != b->bottom ? a->bottom < b->bottom : a->placement.x < b->placement.x;
}

/* Replaces `best` if one bin has a better place: the one that grows the page least, and then by the
 * bottom-left rule. */
static void choose_in_bin(packer *self, int16_t bin, const gk_rect_group *group, bool may_grow,
                          choice *best)
{
    const gk_pack_rules *rules = &self->input.rules;
    const gk_pack_boxes *spaces = &self->bins[bin].free;
    gk_size page = self->pages->items[bin / rules->layers];
    for (int turned = 0; turned <= group->may_turn; turned++) {
        gk_size size = gk_group_size(group, turned);
        self->pass.steps += (int64_t)spaces->count / 2 + 1;
        for (size_t i = 0; i < spaces->count; i++) {
            gk_pack_box space = spaces->items[i];
            if (!gk_fits(size, gk_box_size(space)))
                continue;
            gk_size reach = {space.left + size.width, space.top + size.height};
            choice here = {{space.left, space.top, bin, turned}, page, reach.height};
            if (!gk_fits(reach, gk_spaced(rules, page))) {
                if (!may_grow)
                    continue;
                here.page = gk_most_sides(page, gk_page_around(rules, reach));
                self->pass.steps += SIZING_STEPS;
            }
            if (is_better(&here, best))
                *best = here;
        }
    }
}

static void resize_page(packer *self, size_t page, gk_size size)
{
    if (gk_fits(size, self->pages->items[page]))
        return;
    for (size_t i = 0; i < self->pages->count; i++)
        if (i == page || self->input.rules.equal_pages)
            self->pages->items[i] = size;
}

/* Puts as many of the unplaced rectangles as it can on one page. *all says whether none is left. */
static gk_status fill_page(packer *self, int32_t page, bool may_grow, bool *all)
{
    const gk_pack_rules *rules = &self->input.rules;
    *all = true;
    for (size_t index = 0; index < self->queue.groups.count; index++) {
        const gk_rect_group *group = &self->queue.groups.items[index];
        for (int32_t at = group->first; at < group->first + group->count; at++) {
            gk_pack_rect *rect = &self->loose.items[self->queue.ids[at]];
            if (rect->page != NOWHERE)
                continue;
            GK_TRY(open_page(self, page));
            choice best = {0};
            for (int32_t layer = 0; layer < rules->layers; layer++)
                if (self->pass.steps <= self->pass.step_limit)
                    choose_in_bin(self, (int16_t)(page * rules->layers + layer), group, may_grow,
                                  &best);
            if (best.bottom == 0) {
                *all = false;
                break;
            }
            gk_pack_box box = gk_cover(rules, best.placement.x, best.placement.y,
                                       gk_group_size(group, best.placement.turned));
            GK_TRY(gk_maxrects_cut(&self->bins[best.placement.bin], &self->pass, 0, box));
            resize_page(self, (size_t)page, best.page);
            best.placement.turned = best.placement.turned != group->turned;
            gk_put_rect(rules, rect, best.placement);
        }
    }
    return GK_OK;
}

static int64_t free_area(const packer *self, size_t page)
{
    const gk_pack_rules *rules = &self->input.rules;
    return gk_area(gk_spaced(rules, self->pages->items[page])) * rules->layers -
           self->fixed.areas[page];
}

/* First looks for one page that takes everything. Then it fills the pages, emptiest first, and at
 * last it lets them grow. */
static gk_status fill_pages(packer *self, bool *all)
{
    size_t count = self->pages->count;
    gk_keyed emptiest[GK_MAX_PAGES];
    for (uint32_t page = 0; page < count && !*all; page++) {
        emptiest[page] = (gk_keyed){~(uint64_t)free_area(self, page), page};
        if (free_area(self, page) < self->loose_area || self->pass.steps > GK_MOST_STEPS / 4)
            continue;
        GK_TRY(fill_page(self, (int32_t)page, false, all));
        if (!*all)
            undo_page(self, (int32_t)page);
    }
    if (!*all)
        GK_TRY(gk_sort_keyed(emptiest, count));
    for (size_t i = 0; i < 2 * count && !*all; i++)
        GK_TRY(fill_page(self, (int32_t)emptiest[i % count].id, i >= count, all));
    return GK_OK;
}

/* Packs the rectangles that are still unplaced on new pages. */
static gk_status add_pages(packer *self, gk_layout *layout)
{
    gk_pack_rules rules = self->input.rules;
    size_t old_pages = self->pages->count, count = 0;
    rules.max_pages -= (int32_t)old_pages;
    if (rules.max_pages == 0) {
        layout->fault = GK_PACK_TOO_MANY_PAGES;
        return GK_OK;
    }
    if (rules.equal_pages && old_pages > 0)
        rules.min = self->pages->items[0];
    gk_pack_rect *rest = gk_zeroed(self->loose.count, sizeof *rest);
    if (!rest)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < self->loose.count; i++)
        if (self->loose.items[i].page == NOWHERE)
            rest[count++] = self->loose.items[i];
    gk_layout added;
    gk_status status = gk_pack(&rules, rest, count, NULL, &added);
    layout->fault = added.fault;
    for (size_t i = 0; status == GK_OK && i < added.pages.count; i++) {
        if (rules.equal_pages && old_pages > 0)
            resize_page(self, 0, added.pages.items[i]);
        status = GK_PUSH(self->pages, added.pages.items[i]);
    }
    for (size_t i = 0, next = 0; i < self->loose.count; i++)
        if (self->loose.items[i].page == NOWHERE) {
            self->loose.items[i] = rest[next++];
            self->loose.items[i].page += (int32_t)old_pages;
        }
    free(added.pages.items);
    free(rest);
    return status;
}

static bool is_loose(const gk_pack_rect *rect)
{
    return !rect->fixed && gk_takes_room(rect);
}

static gk_status queue_loose(packer *self)
{
    const gk_pack_rules *rules = &self->input.rules;
    for (size_t i = 0; i < self->input.count; i++) {
        gk_pack_rect rect = self->input.rects[i];
        rect.page = NOWHERE;
        if (is_loose(&rect))
            GK_TRY(GK_PUSH(&self->loose, rect));
    }
    self->loose_area =
        gk_pack_input_of(rules, self->loose.items, self->loose.count, &(gk_layout){0}).area;
    GK_TRY(gk_queue_init(&self->queue, rules, self->loose.items, self->loose.count, GK_ORDER_HEIGHT,
                         GK_ORIENTATION_WIDE));
    self->pass = (gk_pass){.rules = rules,
                           .queue = &self->queue,
                           .bin = gk_spaced(rules, rules->max),
                           .step_limit = GK_MOST_STEPS};
    return GK_OK;
}

static gk_status place_loose(packer *self, gk_layout *layout)
{
    bool all = false;
    GK_TRY(queue_loose(self));
    GK_TRY(fill_pages(self, &all));
    return all ? GK_OK : add_pages(self, layout);
}

/* Copies the placements to the caller's rectangles, and drops the empty pages at the end. */
static void finish(packer *self, gk_pack_rect *rects)
{
    int32_t last = 0;
    for (size_t i = 0, next = 0; i < self->input.count; i++) {
        if (is_loose(&rects[i]))
            rects[i] = self->loose.items[next++];
        else if (!gk_takes_room(&rects[i]))
            gk_put_rect(&self->input.rules, &rects[i], (gk_bin_placement){0});
        last = GK_MAX(last, rects[i].page);
    }
    self->pages->count = (size_t)last + 1;
}

static void free_packer(packer *self)
{
    for (size_t bin = 0; bin < GK_MAX_BINS; bin++)
        gk_maxrects_free(&self->bins[bin]);
    gk_queue_free(&self->queue);
    free(self->loose.items);
    free(self->fixed.boxes.items);
    free(self);
}

gk_status gk_pack_around(const gk_pack_rules *rules, const gk_page_sizes *previous,
                         gk_pack_rect *rects, size_t count, gk_layout *layout)
{
    gk_pack_input input = gk_pack_input_of(rules, rects, count, layout);
    if (layout->fault != GK_PACK_FITS)
        return GK_OK;
    packer *self = gk_zeroed(1, sizeof *self);
    if (!self)
        return GK_NO_MEMORY;
    self->input = input;
    self->pages = &layout->pages;
    gk_status status = gk_fixed_collect(&input, previous, &self->fixed, layout);
    for (size_t i = 0; status == GK_OK && !layout->fault && i < previous->count; i++)
        status = GK_PUSH(self->pages, previous->items[i]);
    if (status == GK_OK && !layout->fault)
        status = place_loose(self, layout);
    if (status == GK_OK && !layout->fault) {
        finish(self, rects);
    } else {
        free(layout->pages.items);
        layout->pages = (gk_page_sizes){0};
    }
    free_packer(self);
    return status;
}

gk_status gk_pack_in_gaps(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count)
{
    packer *self = gk_zeroed(1, sizeof *self);
    if (!self)
        return GK_NO_MEMORY;
    gk_layout layout;
    self->input = gk_pack_input_of(rules, rects, count, &layout);
    gk_size page = self->input.rules.max;
    gk_page_sizes pages = {.items = &page, .count = 1};
    self->pages = &pages;
    gk_status status = gk_fixed_collect(&self->input, &pages, &self->fixed, &layout);
    if (status == GK_OK && !layout.fault)
        status = queue_loose(self);
    if (status == GK_OK && !layout.fault)
        status = fill_page(self, 0, false, &(bool){false});
    for (size_t i = 0, next = 0; status == GK_OK && next < self->loose.count; i++) {
        if (is_loose(&rects[i])) {
            rects[i] = self->loose.items[next++];
            rects[i].fixed = rects[i].page != NOWHERE;
        }
    }
    free_packer(self);
    return status;
}
