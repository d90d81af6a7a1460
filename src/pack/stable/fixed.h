/* The pages and placements of an earlier packing, checked against today's rules. */
#pragma once

#include "pack/input.h"
#include "pack/methods/maxrects.h"

typedef struct gk_fixed {
    /* What they cover, bin by bin and from the top. Neighbours of one height share a box. */
    gk_boxes boxes;
    size_t starts[GK_MAX_BINS + 1]; /* where each bin's boxes are */
    int64_t areas[GK_MAX_PAGES];    /* of the spaced rectangles on each page */
} gk_fixed;

/* Fills a zeroed `fixed` from the job's fixed rectangles, or sets the layout's fault. The caller
 * frees the boxes either way. */
gk_status gk_fixed_collect(const gk_pack_job *job, const gk_page_sizes *pages, gk_fixed *fixed,
                           gk_layout *layout);
