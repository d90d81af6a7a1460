/* Jukka Jylänki's MaxRects: keep every maximal free rectangle, and choose one by a heuristic. */
#include "pack/methods/maxrects.h"

#include <stdlib.h>

#include "pack/methods/methods.h"

enum { LOOKUP_STEPS = 8 };

gk_status gk_maxrects_open(gk_maxrects *bin, gk_size size)
{
    return GK_PUSH(&bin->free, (gk_pack_box){0, 0, size.width, size.height});
}

void gk_maxrects_free(gk_maxrects *bin)
{
    free(bin->free.items);
    free(bin->pieces.items);
    free(bin->beside.items);
    *bin = (gk_maxrects){0};
}

static bool is_of_use(gk_pass *pass, size_t group, gk_pack_box box)
{
    pass->steps += LOOKUP_STEPS;
    return gk_queue_next_fit(pass->queue, group, gk_box_size(box)) < pass->queue->groups.count;
}

static bool is_inside_any(gk_pack_box box, const gk_pack_box *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (others[i].left <= box.left && others[i].top <= box.top &&
            others[i].right >= box.right && others[i].bottom >= box.bottom)
            return true;
    return false;
}

/* Adds what is left of `space` on each side of `box`. */
static gk_status split(gk_pack_boxes *pieces, gk_pack_box space, gk_pack_box box)
{
    const gk_pack_box sides[] = {{space.left, space.top, box.left, space.bottom},
                                 {space.left, space.top, space.right, box.top},
                                 {box.right, space.top, space.right, space.bottom},
                                 {space.left, box.bottom, space.right, space.bottom}};
    for (size_t i = 0; i < GK_COUNT(sides); i++)
        if (sides[i].left < sides[i].right && sides[i].top < sides[i].bottom)
            GK_TRY(GK_PUSH(pieces, sides[i]));
    return GK_OK;
}

/* Drops the free rectangles that no remaining group fits in. It does so each time that their number
 * has grown by half. */
static void cull(gk_maxrects *bin, gk_pass *pass, size_t group)
{
    if (bin->passed > 0 || bin->free.count < bin->culled + bin->culled / 2 + 16)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < bin->free.count; i++)
        if (is_of_use(pass, group, bin->free.items[i]))
            bin->free.items[kept++] = bin->free.items[i];
    bin->free.count = bin->culled = kept;
}

gk_status gk_maxrects_cut(gk_maxrects *bin, gk_pass *pass, size_t group, gk_pack_box box)
{
    /* Each new piece borders the box, so only a free rectangle that touches the box can contain
     * one. */
    gk_pack_box around = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    gk_pack_box *spaces = bin->free.items;
    size_t count = bin->free.count;
    bin->pieces.count = bin->beside.count = 0;
    pass->steps += (int64_t)(count - bin->passed) / 2;
    for (size_t i = count, first = bin->passed; i-- > first;) {
        if (!gk_boxes_meet(spaces[i], around))
            continue;
        if (gk_boxes_meet(spaces[i], box)) {
            GK_TRY(split(&bin->pieces, spaces[i], box));
            spaces[i] = spaces[--count];
        } else {
            GK_TRY(GK_PUSH(&bin->beside, spaces[i]));
        }
    }
    bin->free.count = count;
    const gk_pack_box *pieces = bin->pieces.items;
    for (size_t i = 0; i < bin->pieces.count; i++) {
        pass->steps += (int64_t)(bin->pieces.count + bin->beside.count) / 2;
        if (is_inside_any(pieces[i], pieces + i + 1, bin->pieces.count - i - 1) ||
            is_inside_any(pieces[i], bin->beside.items, bin->beside.count) ||
            !is_of_use(pass, group, pieces[i]))
            continue;
        GK_TRY(GK_PUSH(&bin->beside, pieces[i]));
        GK_TRY(GK_PUSH(&bin->free, pieces[i]));
    }
    cull(bin, pass, group);
    return GK_OK;
}

gk_status gk_maxrects_sweep(gk_maxrects *bin, gk_pass *pass, const gk_pack_box *boxes, size_t count)
{
    for (size_t next = 0; next < count && pass->steps <= pass->step_limit; next++) {
        /* No box to come can touch what ends above this one, so the cuts need not look there. */
        bool is_lower = next > 0 && boxes[next].top > boxes[next - 1].top;
        for (size_t i = bin->passed; is_lower && i < bin->free.count; i++)
            if (bin->free.items[i].bottom < boxes[next].top) {
                gk_pack_box above = bin->free.items[i];
                bin->free.items[i] = bin->free.items[bin->passed];
                bin->free.items[bin->passed++] = above;
            }
        GK_TRY(gk_maxrects_cut(bin, pass, 0, boxes[next]));
    }
    bin->passed = 0;
    return GK_OK;
}

typedef struct packer {
    gk_pass *pass;
    GK_ARRAY(gk_maxrects) bins;
} packer;

/* Less is better, and the second number breaks ties. */
typedef struct score {
    int64_t fit, place;
} score;

static score score_of(gk_heuristic heuristic, gk_pack_box space, gk_size size)
{
    gk_size room = gk_box_size(space);
    int64_t spare_x = room.width - size.width, spare_y = room.height - size.height;
    int64_t least = GK_MIN(spare_x, spare_y), place = (int64_t)space.top << 16 | space.left;
    switch (heuristic) {
    case GK_HEURISTIC_BSSF:
        return (score){least << 32 | GK_MAX(spare_x, spare_y), place};
    case GK_HEURISTIC_BAF:
        return (score){(gk_area(room) - gk_area(size)) << 16 | least, place};
    default:
        return (score){space.top + size.height, space.left};
    }
}

static gk_status place(void *method, size_t index, gk_bin_placement *placement, bool *placed)
{
    packer *self = method;
    gk_pass *pass = self->pass;
    if ((size_t)placement->bin == self->bins.count) {
        GK_TRY(GK_PUSH(&self->bins, (gk_maxrects){0}));
        GK_TRY(gk_maxrects_open(&self->bins.items[placement->bin], pass->bin));
    }
    gk_maxrects *bin = &self->bins.items[placement->bin];
    const gk_rect_group *group = &pass->queue->groups.items[index];
    score best = {INT64_MAX, 0};
    for (int turned = 0; turned <= group->may_turn; turned++) {
        gk_size size = gk_group_size(group, turned);
        pass->steps += (int64_t)bin->free.count / 2;
        for (size_t i = 0; i < bin->free.count; i++) {
            gk_pack_box space = bin->free.items[i];
            if (!gk_fits(size, gk_box_size(space)))
                continue;
            score here = score_of(pass->rules->heuristic, space, size);
            if (here.fit < best.fit || (here.fit == best.fit && here.place < best.place)) {
                best = here;
                *placement = (gk_bin_placement){space.left, space.top, placement->bin, turned};
            }
        }
    }
    *placed = best.fit < INT64_MAX;
    gk_pack_box box =
        gk_cover(pass->rules, placement->x, placement->y, gk_group_size(group, placement->turned));
    return *placed ? gk_maxrects_cut(bin, pass, index, box) : GK_OK;
}

gk_status gk_maxrects_pass(gk_pass *pass)
{
    packer self = {.pass = pass};
    gk_status status = gk_place_in_order(pass, place, &self);
    for (size_t i = 0; i < self.bins.count; i++)
        gk_maxrects_free(&self.bins.items[i]);
    free(self.bins.items);
    return status;
}
