/* What is to be packed, and the page sizes that its rules allow. */
#pragma once

#include "pack/pass.h"

typedef struct gk_pack_input {
    /* The caller's rules, normalized: a strip is one page with no power of two, and `min` and `max`
     * are sizes that a page may have. */
    gk_pack_rules rules;
    const gk_pack_rect *rects;
    size_t count;
    int64_t area; /* of the rectangles, with their spacing */
    bool may_turn;
    int64_t step_limit; /* for each search */
} gk_pack_input;

/* Also makes the layout empty, and sets its fault if no page can hold one of the rectangles. */
gk_pack_input gk_pack_input_of(const gk_pack_rules *rules, const gk_pack_rect *rects, size_t count,
                               gk_layout *layout);

/* How many pages of this size the input's area needs, at least 1. */
int64_t gk_pages_by_area(const gk_pack_input *input, gk_size page);

/* The smallest page that the rules allow around rectangles whose spaced edges reach this far. */
gk_size gk_page_around(const gk_pack_rules *rules, gk_size reach);
/* Negative if `a` is the better page: less area, then the squarer, then the wider. */
int gk_compare_pages(gk_size a, gk_size b);

/* A rectangle's size with its spacing, turned if it was placed turned. */
gk_size gk_placed_size(const gk_pack_rules *rules, const gk_pack_rect *rect);
void gk_put_rect(const gk_pack_rules *rules, gk_pack_rect *rect, gk_bin_placement placement);
