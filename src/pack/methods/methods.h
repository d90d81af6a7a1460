/* The methods that take the queue in order and place one rectangle at a time. */
#pragma once

#include "pack/pass.h"

gk_pass_fn gk_anchor_pass, gk_maxrects_pass, gk_spaces_pass, gk_shelves_pass;

/* Puts one rectangle of a group in the placement's bin if it can, and sets *placed to say whether
 * it did. */
typedef gk_status gk_place_fn(void *method, size_t group, gk_bin_placement *placement,
                              bool *placed);

/* Takes the queue in order, and offers each rectangle to the bins from first to last. No bin is
 * offered before the earlier ones, so a method may open each bin when it first sees it. */
static inline gk_status gk_place_in_order(gk_pass *pass, gk_place_fn *place, void *method)
{
    for (size_t index = 0; index < pass->queue->groups.count; index++) {
        const gk_rect_group *group = &pass->queue->groups.items[index];
        /* A bin that has no room for one rectangle of a group has none for the rest. */
        for (int16_t bin = 0; pass->placed < group->first + group->count;) {
            if (bin == pass->bin_limit || ++pass->steps > pass->step_limit)
                return GK_OK;
            gk_bin_placement *placement = &pass->placements[pass->placed];
            *placement = (gk_bin_placement){.bin = bin};
            bool placed = false;
            GK_TRY(place(method, index, placement, &placed));
            if (placed)
                gk_pass_count(pass, group, placement);
            else
                bin++;
        }
    }
    return GK_OK;
}
