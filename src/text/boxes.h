/* Finding the box that holds a key, among many. */
#pragma once

#include "base/arena.h"
#include "model/strings.h"

/* A zeroed one is empty. */
typedef struct gk_box_index {
    gk_arena arena;
    GK_ARRAY(struct gk_box_pattern) patterns;
    GK_ARRAY(size_t) prefix_sizes;
} gk_box_index;

/* The caller frees `index`, also on failure. */
gk_status gk_box_index_build(gk_boxes boxes, gk_box_index *index);
void gk_box_index_free(gk_box_index *index);

/* The first box with a pattern that matches either key, or what a key lies under; or NULL. */
const gk_box *gk_box_for(const gk_box_index *index, const char *key, const char *other_key);
