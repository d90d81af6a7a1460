/* Ranges of code points. */
#pragma once

#include "base/array.h"

typedef struct gk_range {
    uint32_t first, last;
} gk_range;

typedef GK_LIST(gk_range) gk_ranges; /* sorted, with no overlap */

/* For gk_find_sorted, with a code point as the key and items that each start with a gk_range. */
static inline int gk_compare_with_range(const void *codepoint, const void *item)
{
    uint32_t value = *(const uint32_t *)codepoint;
    const gk_range *range = item;
    return (value > range->last) - (value < range->first);
}

static inline bool gk_ranges_have(gk_ranges ranges, uint32_t codepoint)
{
    size_t low = 0, high = ranges.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ranges.items[middle].last < codepoint)
            low = middle + 1;
        else
            high = middle;
    }
    return low < ranges.count && ranges.items[low].first <= codepoint;
}
