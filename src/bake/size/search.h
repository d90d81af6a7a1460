/* Finding the largest size at which one atlas fits its pages. */
#pragma once

#include "bake/place/placed.h"

/* One size, drawn or measured, and perhaps packed. A zeroed one is empty. */
typedef struct gk_trial {
    gk_drawn drawn;   /* its `items` are NULL unless it has the sprites */
    gk_placed placed; /* its `rects` are NULL unless it was packed by the recipe's own rules */
} gk_trial;

void gk_trial_free(gk_trial *trial);

typedef enum gk_search_kind {
    GK_SEARCH_SIZE,     /* only the size is wanted */
    GK_SEARCH_AND_KEEP, /* that size will be baked, so its sprites are worth keeping */
    GK_SEARCH_DRAWING,  /* draw each size that is tried, and forecast nothing */
} gk_search_kind;

typedef struct gk_found_size {
    int32_t size;   /* 0 if none fits */
    int32_t roomy;  /* this size and all below it fit too; 0 if that is not known */
    gk_trial trial; /* of `size`, or empty; if none fits, of the least size */
} gk_found_size;

/* Bisects the sizes from `least` to `most`. The caller frees the trial, also on failure. */
gk_status gk_largest_size(const gk_bake_context *context, const gk_content *content, int32_t least,
                          int32_t most, gk_search_kind kind, gk_found_size *found);
