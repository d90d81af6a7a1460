/* The rules of one packing. */
#pragma once

#include "model/bitmap.h"

/* The users' names for the public enums, in their order; each list ends with NULL. */
extern const char *const gk_algorithm_names[], *const gk_order_names[], *const gk_heuristic_names[];

typedef struct gk_pack_rules {
    gk_algorithm algorithm;
    gk_order order;
    gk_heuristic heuristic;
    int32_t discard_step;
    gk_size min, max;  /* of a page; min is 1x1 or more, and no larger than max */
    int32_t max_pages; /* 1 to GK_MAX_PAGES */
    bool power_of_two; /* max is then a power of two, and min is rounded up to such a size */
    bool square, equal_pages;
    int32_t spacing_x, spacing_y; /* between rectangles, not along the page's edge */
    int32_t align;                /* rectangles start on multiples of it, and share no such block */
    int32_t layers;               /* 1, or 4 when each channel of a page is packed by itself */
    int32_t strip_width; /* when not 0: one page of this width and any height, whatever max is */
} gk_pack_rules;

static inline bool gk_sides_are_powers_of_two(gk_size size)
{
    return (size.width & (size.width - 1)) == 0 && (size.height & (size.height - 1)) == 0;
}

/* The defaults of a config. */
gk_pack_rules gk_pack_rules_default(void);
