/* The tiling method: exact rows for the bulk of the rectangles, and a search for the rest. */
#include "pack/tiling.h"

#include <stdlib.h>

/* Widest first, the runs of one width are together, and can make columns. */
static bool runs_across(const gk_pass *pass)
{
    return pass->rules->order == GK_ORDER_WIDTH;
}

static gk_size in_blocks(const gk_pass *pass, gk_size size, bool round_up)
{
    int32_t align = pass->rules->align, extra = round_up ? align - 1 : 0;
    size = (gk_size){(size.width + extra) / align, (size.height + extra) / align};
    return runs_across(pass) ? gk_turn(size) : size;
}

void gk_tiling_put(gk_tiling *tiling, size_t stock, gk_spot spot)
{
    gk_pass *pass = tiling->pass;
    const gk_run *run = &pass->queue->runs.items[stock];
    int32_t x = spot.x * pass->rules->align, y = spot.y * pass->rules->align;
    spot.x = runs_across(pass) ? y : x;
    spot.y = runs_across(pass) ? x : y;
    pass->spots[run->first + run->count - tiling->stocks[stock].left--] = spot;
    gk_pass_count(pass, run, &spot);
}

gk_status gk_tiling_pass(gk_pass *pass)
{
    gk_tiling tiling = {.pass = pass,
                        .bin = in_blocks(pass, pass->bin, false),
                        .stock_count = pass->queue->runs.count};
    tiling.stocks = gk_zeroed(tiling.stock_count, sizeof *tiling.stocks);
    if (!tiling.stocks)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < tiling.stock_count; i++) {
        const gk_run *run = &pass->queue->runs.items[i];
        tiling.stocks[i] = (gk_stock){.size = in_blocks(pass, run->size, true), .left = run->count};
        if (run->may_turn)
            tiling.stocks[i].other = in_blocks(pass, run->other, true);
    }
    pass->steps += 4 * (int64_t)pass->queue->count;
    gk_status status = gk_lay_rows(&tiling);
    if (status == GK_OK)
        status = gk_fill_gaps(&tiling);
    free(tiling.stocks);
    return status;
}
