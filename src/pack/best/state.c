/* Placing one rectangle of a tiling. */
#include "pack/best/state.h"

void gk_tiling_put(gk_tiling *tiling, size_t stock, gk_spot spot)
{
    gk_pass *pass = tiling->pass;
    const gk_run *run = &pass->queue->runs.items[stock];
    int32_t x = spot.x * pass->rules->align, y = spot.y * pass->rules->align;
    spot.x = gk_tiles_in_columns(pass) ? y : x;
    spot.y = gk_tiles_in_columns(pass) ? x : y;
    pass->spots[run->first + run->count - tiling->stocks[stock].left--] = spot;
    gk_pass_count(pass, run, &spot);
}
