/* The methods that take the queue in order and place one rectangle at a time. */
#pragma once

#include "pack/pass.h"

gk_pass_fn gk_anchor_pass, gk_maxrects_pass, gk_spaces_pass, gk_shelves_pass;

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
