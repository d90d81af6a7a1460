/* The pages and placements of an earlier packing, checked against the current rules. */
#include "pack/stable/fixed.h"

#include <stdlib.h>

#include "pack/sort.h"

static bool allows_pages(const gk_pack_rules *rules, const gk_page_sizes *pages)
{
    if (pages->count > (size_t)rules->max_pages)
        return false;
    for (size_t i = 0; i < pages->count; i++) {
        gk_size page = pages->items[i];
        if (!gk_fits(rules->min, page) || !gk_fits(page, rules->max) ||
            (rules->power_of_two && !gk_sides_are_powers_of_two(page)) ||
            (rules->square && page.width != page.height) ||
            (rules->equal_pages && gk_compare_pages(page, pages->items[0]) != 0))
            return false;
    }
    return true;
}

static bool allows_rect(const gk_pack_rules *rules, const gk_page_sizes *pages,
                        const gk_pack_rect *rect)
{
    if (rect->page < 0 || (size_t)rect->page >= pages->count || rect->layer < 0 ||
        rect->layer >= rules->layers || rect->x < 0 || rect->y < 0 ||
        (rect->rotated && !rect->may_rotate))
        return false;
    if (rules->align > 1 && (rect->x % rules->align != 0 || rect->y % rules->align != 0))
        return false;
    gk_size page = gk_spaced(rules, pages->items[rect->page]);
    return gk_fits(gk_placed_size(rules, rect),
                   (gk_size){page.width - rect->x, page.height - rect->y});
}

/* Marks a box as covered, and returns false if it overlaps an earlier one. Boxes must come from the
 * top down. `floor` holds how far down each column is covered. */
static bool claim(int32_t *floor, gk_pack_box box)
{
    int32_t lowest = 0;
    for (int32_t x = box.left; x < box.right; x++) {
        lowest = GK_MAX(lowest, floor[x]);
        floor[x] = box.bottom;
    }
    return lowest <= box.top;
}

static gk_status add_box(gk_fixed *fixed, size_t bin, gk_pack_box box)
{
    if (fixed->boxes.count > fixed->starts[bin]) {
        gk_pack_box *last = &fixed->boxes.items[fixed->boxes.count - 1];
        if (last->right == box.left && last->top == box.top && last->bottom == box.bottom) {
            last->right = box.right;
            return GK_OK;
        }
    }
    return GK_PUSH(&fixed->boxes, box);
}

static size_t bin_of(const gk_pack_rules *rules, const gk_pack_rect *rect)
{
    return (size_t)rect->page * (size_t)rules->layers + (size_t)rect->layer;
}

/* Turns the rectangles, sorted by bin, top and left, into boxes, until two of them overlap. */
static gk_status sweep(const gk_pack_input *input, const gk_keyed *sorted, size_t count,
                       gk_fixed *fixed, gk_layout *layout)
{
    const gk_pack_rules *rules = &input->rules;
    int32_t columns = gk_round_up(rules->max.width + rules->spacing_x, rules->align);
    int32_t *floor = gk_zeroed((size_t)columns, sizeof *floor);
    gk_status status = floor ? GK_OK : GK_NO_MEMORY;
    for (size_t bin = 0, next = 0; bin < GK_MAX_BINS && status == GK_OK && !layout->fault; bin++) {
        size_t first = next;
        for (; next < count && status == GK_OK && !layout->fault; next++) {
            const gk_pack_rect *rect = &input->rects[sorted[next].id];
            if (bin_of(rules, rect) != bin)
                break;
            gk_size size = gk_placed_size(rules, rect);
            gk_pack_box box = gk_cover(rules, rect->x, rect->y, size);
            if (!claim(floor, box))
                *layout =
                    (gk_layout){.fault = GK_PACK_FIXED_DISALLOWED, .culprit = sorted[next].id};
            fixed->areas[rect->page] += gk_area(size);
            status = add_box(fixed, bin, box);
        }
        fixed->starts[bin + 1] = fixed->boxes.count;
        if (next > first) /* a box of no height clears the floor for the next bin */
            claim(floor, (gk_pack_box){.right = columns});
    }
    free(floor);
    return status;
}

gk_status gk_fixed_collect(const gk_pack_input *input, const gk_page_sizes *pages, gk_fixed *fixed,
                           gk_layout *layout)
{
    if (!allows_pages(&input->rules, pages)) {
        layout->fault = GK_PACK_FIXED_DISALLOWED;
        return GK_OK;
    }
    gk_keyed *keyed = gk_zeroed(input->count, sizeof *keyed);
    if (!keyed)
        return GK_NO_MEMORY;
    size_t count = 0;
    for (uint32_t id = 0; id < input->count && !layout->fault; id++) {
        const gk_pack_rect *rect = &input->rects[id];
        if (!rect->fixed || !gk_takes_room(rect))
            continue;
        if (allows_rect(&input->rules, pages, rect)) {
            uint64_t bin = bin_of(&input->rules, rect);
            keyed[count++] =
                (gk_keyed){bin << 48 | (uint64_t)rect->y << 16 | (uint64_t)rect->x, id};
        } else {
            *layout = (gk_layout){.fault = GK_PACK_FIXED_DISALLOWED, .culprit = id};
        }
    }
    gk_status status = gk_sort_keyed(keyed, count);
    if (status == GK_OK)
        status = sweep(input, keyed, count, fixed, layout);
    free(keyed);
    return status;
}
