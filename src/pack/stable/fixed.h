/* The pages and placements of an earlier packing, checked against the current rules. */
#pragma once

#include "pack/input.h"
#include "pack/methods/maxrects.h"

typedef struct gk_fixed {
    /* The boxes that the fixed rectangles cover, bin by bin and from the top. Neighbours of the
     * same height share a box. */
    gk_pack_boxes boxes;
    size_t starts[GK_MAX_BINS + 1]; /* where each bin's boxes are */
    int64_t areas[GK_MAX_PAGES];    /* of the spaced rectangles on each page */
} gk_fixed;

/* Fills a zeroed `fixed` from the input's fixed rectangles, or sets the layout's fault. The caller
 * frees the boxes in both cases. */
gk_status gk_fixed_collect(const gk_pack_input *input, const gk_page_sizes *pages, gk_fixed *fixed,
                           gk_layout *layout);
