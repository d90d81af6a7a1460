/* The tiling method: exact rows for the bulk of the rectangles, and a search for the rest. */
#include "pack/best/tiling.h"

#include <stdlib.h>

#include "pack/best/gaps.h"
#include "pack/best/rows.h"

static gk_size in_blocks(const gk_pass *pass, gk_size size, bool round_up)
{
    int32_t align = pass->rules->align, extra = round_up ? align - 1 : 0;
    size = (gk_size){(size.width + extra) / align, (size.height + extra) / align};
    return gk_tiles_in_columns(pass) ? gk_turn(size) : size;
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
