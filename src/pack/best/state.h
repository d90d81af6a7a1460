/* What the two halves of the tiling method share: a stock of sizes, and bins to fill exactly.
 *
 * Sizes are in blocks of the alignment. When the tiling runs across, widths and heights trade
 * places here, so that its rows are the page's columns. */
#pragma once

#include "pack/pass.h"

typedef struct gk_stock {
    gk_size size, other; /* as posed, and turned; the latter is 0x0 unless it may turn */
    int32_t left;
} gk_stock;

typedef struct gk_tiling {
    gk_pass *pass;
    gk_size bin;
    gk_stock *stocks; /* one for each run of the queue, so tallest first */
    size_t stock_count;
    int32_t floors[GK_MAX_BINS]; /* how far down each bin is full */
} gk_tiling;

/* Widest first, the runs of one width are together, and can make columns. */
static inline bool gk_tiles_in_columns(const gk_pass *pass)
{
    return pass->rules->order == GK_ORDER_WIDTH;
}

/* Takes one rectangle from a stock and places it. */
void gk_tiling_put(gk_tiling *tiling, size_t stock, gk_spot spot);
