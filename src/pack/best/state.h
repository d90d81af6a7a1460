/* What the two halves of the tiling method share: the rectangles that are left, and bins to fill
 * exactly.
 *
 * Sizes are in blocks of the alignment. When it tiles in columns, widths and heights are swapped
 * here, so that its rows are the page's columns. */
#pragma once

#include "pack/pass.h"

typedef struct gk_tiling_group {
    gk_size size, other; /* as queued, and turned; `other` is 0x0 unless it may turn */
    int32_t left;
} gk_tiling_group;

typedef struct gk_tiling {
    gk_pass *pass;
    gk_size bin;
    gk_tiling_group *groups; /* one for each group of the queue, so tallest first */
    size_t group_count;
    int32_t floors[GK_MAX_BINS]; /* how far down each bin is full */
} gk_tiling;

/* When the queue is sorted by width, groups of the same width are together, and can make
 * columns. */
static inline bool gk_tiles_in_columns(const gk_pass *pass)
{
    return pass->rules->order == GK_ORDER_WIDTH;
}

/* Takes one rectangle from a group and places it. */
void gk_tiling_put(gk_tiling *tiling, size_t group, gk_bin_placement placement);
