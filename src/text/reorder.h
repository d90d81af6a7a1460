/* Putting each line in the order in which it is drawn, from left to right. */
#pragma once

#include "text/symbols.h"

/* A zeroed one is empty. It can be used for one string after another. */
typedef struct gk_reordering {
    GK_ARRAY(struct gk_moved_unit) units;
    GK_ARRAY(int32_t) tags_to_open;
} gk_reordering;

/* Replaces `out` with the symbols in that order, all at level 0. Each pair of tags is closed and
 * opened again where needed, so that it stays around the same letters. No tags may cross. */
gk_status gk_reorder(const gk_symbols *symbols, const gk_parts *parts, gk_reordering *scratch,
                     gk_symbols *out);
void gk_reordering_free(gk_reordering *scratch);

/* The first unnumbered placeholder that now comes before an earlier one, or NULL. */
const gk_part *gk_reordered_placeholder(const gk_symbols *reordered, const gk_parts *parts);
