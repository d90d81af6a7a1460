/* The distinct shaped glyphs that have been found so far. */
#pragma once

#include "bake/shape/shaped.h"

/* A zeroed one is empty. */
typedef struct gk_glyph_table {
    gk_numbered_glyphs glyphs; /* in the order that they were added */
    uint32_t *slots;           /* each is an index plus 1, or 0 */
    size_t slot_count;
} gk_glyph_table;

/* The same on every system, since ids are made from it. */
uint32_t gk_glyph_hash(const gk_numbered_glyph *glyph);
int gk_glyph_order(const gk_numbered_glyph *a, const gk_numbered_glyph *b);

/* Adds the glyph, or adds its uses to those of its equal. */
gk_status gk_glyph_table_add(gk_glyph_table *table, const gk_numbered_glyph *glyph,
                             uint32_t *index);
void gk_glyph_table_free(gk_glyph_table *table);
