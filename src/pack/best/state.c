/* Placing one rectangle of a tiling. */
#include "pack/best/state.h"

void gk_tiling_put(gk_tiling *tiling, size_t group, gk_bin_placement placement)
{
    gk_pass *pass = tiling->pass;
    const gk_rect_group *queued = &pass->queue->groups.items[group];
    int32_t x = placement.x * pass->rules->align, y = placement.y * pass->rules->align;
    placement.x = gk_tiles_in_columns(pass) ? y : x;
    placement.y = gk_tiles_in_columns(pass) ? x : y;
    pass->placements[queued->first + queued->count - tiling->groups[group].left--] = placement;
    gk_pass_count(pass, queued, &placement);
}
