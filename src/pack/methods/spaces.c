/* The method of rectpack2D: a flat array of disjoint free spaces, scanned from its end. */
#include <stdlib.h>

#include "pack/methods/methods.h"

enum { SPLIT_STEPS = 6 };

typedef struct bin {
    GK_ARRAY(gk_pack_box) spaces;
    size_t refused_group, refused_from, refused_to; /* these spaces are too small for this group */
} bin;

typedef struct packer {
    gk_pass *pass;
    GK_ARRAY(bin) bins;
} packer;

/* How many spaces are left when a rectangle is put in one space, or 3 if it does not fit. */
static int leftovers(gk_size size, gk_size room)
{
    return gk_fits(size, room) ? (size.width < room.width) + (size.height < room.height) : 3;
}

/* The index of the last space that the group fits in, plus 1; or 0. */
static size_t find_space(gk_pass *pass, const bin *in, size_t index)
{
    const gk_rect_group *group = &pass->queue->groups.items[index];
    gk_size size = group->size, other = gk_group_size(group, group->may_turn);
    size_t skip_at = in->refused_group == index ? in->refused_to : 0, at = in->spaces.count;
    int64_t seen = 0;
    for (;; at--, seen++) {
        if (at == skip_at && at > 0)
            at = in->refused_from;
        if (at == 0)
            break;
        gk_size room = gk_box_size(in->spaces.items[at - 1]);
        if (gk_fits(size, room) || gk_fits(other, room))
            break;
    }
    pass->steps += seen / 2;
    return at;
}

/* A space that nothing still to come can use would only slow the scans. */
static gk_status keep_space(const gk_pass *pass, bin *in, size_t group, gk_pack_box space)
{
    gk_size room = gk_box_size(space);
    if (room.width <= 0 || room.height <= 0)
        return GK_OK;
    bool is_of_use = gk_fits(pass->queue->groups.items[group].size, room) ||
                     gk_queue_next_fit(pass->queue, group, room) < pass->queue->groups.count;
    return is_of_use ? GK_PUSH(&in->spaces, space) : GK_OK;
}

/* Keeps the larger leftover and then the smaller, so that small spaces are tried first. */
static gk_status split(gk_pass *pass, bin *in, size_t group, gk_pack_box space, gk_pack_box box)
{
    gk_pack_box right = {box.right, space.top, space.right, space.bottom};
    gk_pack_box below = {space.left, box.bottom, space.right, space.bottom};
    bool right_is_larger = space.right - box.right > space.bottom - box.bottom;
    if (right_is_larger)
        below.right = GK_MIN(box.right, space.right);
    else
        right.bottom = GK_MIN(box.bottom, space.bottom);
    pass->steps += SPLIT_STEPS;
    GK_TRY(keep_space(pass, in, group, right_is_larger ? right : below));
    return keep_space(pass, in, group, right_is_larger ? below : right);
}

static gk_status place(void *method, size_t index, gk_bin_placement *placement, bool *placed)
{
    packer *self = method;
    gk_pass *pass = self->pass;
    if ((size_t)placement->bin == self->bins.count) {
        GK_TRY(GK_PUSH(&self->bins, (bin){0}));
        GK_TRY(GK_PUSH(&self->bins.items[placement->bin].spaces,
                       (gk_pack_box){0, 0, pass->bin.width, pass->bin.height}));
    }
    bin *in = &self->bins.items[placement->bin];
    size_t at = find_space(pass, in, index);
    *placed = at > 0;
    if (!*placed)
        return GK_OK;
    gk_pack_box space = in->spaces.items[--at];
    in->spaces.items[at] = in->spaces.items[--in->spaces.count];
    if (in->refused_group != index || at < in->refused_to || in->refused_from == in->refused_to) {
        in->refused_group = index;
        in->refused_from = at;
        in->refused_to = in->spaces.count;
    }
    const gk_rect_group *group = &pass->queue->groups.items[index];
    gk_size room = gk_box_size(space);
    bool turned = group->may_turn && leftovers(group->other, room) < leftovers(group->size, room);
    *placement = (gk_bin_placement){space.left, space.top, placement->bin, turned};
    return split(pass, in, index, space,
                 gk_cover(pass->rules, space.left, space.top, gk_group_size(group, turned)));
}

gk_status gk_spaces_pass(gk_pass *pass)
{
    packer self = {.pass = pass};
    gk_status status = gk_place_in_order(pass, place, &self);
    for (size_t i = 0; i < self.bins.count; i++)
        free(self.bins.items[i].spaces.items);
    free(self.bins.items);
    return status;
}
