/* The distinct shaped glyphs that have been found so far, in a hash table. */
#include "bake/shape/glyph_table.h"

#include <stdlib.h>

#include "base/hash.h"

enum { FIELD_COUNT = 7 };

typedef struct fields {
    int32_t values[FIELD_COUNT];
} fields;

static fields fields_of(const gk_numbered_glyph *glyph)
{
    gk_shaped_glyph shape = glyph->shape;
    return (fields){{glyph->font, (int32_t)shape.glyph, shape.x, shape.y, shape.advance,
                     shape.from_base, glyph->joins}};
}

uint32_t gk_glyph_hash(const gk_numbered_glyph *glyph)
{
    fields all = fields_of(glyph);
    uint64_t hash = 0;
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        hash = (hash ^ (uint32_t)all.values[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return (uint32_t)(hash >> 32);
}

int gk_glyph_order(const gk_numbered_glyph *a, const gk_numbered_glyph *b)
{
    fields left = fields_of(a), right = fields_of(b);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (left.values[i] != right.values[i])
            return GK_COMPARE(left.values[i], right.values[i]);
    return 0;
}

static uint32_t *slot_for(const gk_glyph_table *table, const gk_numbered_glyph *glyph)
{
    size_t mask = table->slot_count - 1, slot = gk_glyph_hash(glyph) & mask;
    while (table->slots[slot] &&
           gk_glyph_order(&table->glyphs.items[table->slots[slot] - 1], glyph) != 0)
        slot = (slot + 1) & mask;
    return &table->slots[slot];
}

static gk_status grow(gk_glyph_table *table)
{
    free(table->slots);
    table->slot_count = gk_hash_slots(2 * table->glyphs.count + 256);
    if (!(table->slots = gk_zeroed(table->slot_count, sizeof *table->slots))) {
        table->slot_count = 0;
        return GK_NO_MEMORY;
    }
    for (uint32_t i = 0; i < table->glyphs.count; i++)
        *slot_for(table, &table->glyphs.items[i]) = i + 1;
    return GK_OK;
}

gk_status gk_glyph_table_add(gk_glyph_table *table, const gk_numbered_glyph *glyph, uint32_t *index)
{
    if (2 * table->glyphs.count >= table->slot_count)
        GK_TRY(grow(table));
    uint32_t *slot = slot_for(table, glyph);
    if (*slot) {
        gk_numbered_glyph *known = &table->glyphs.items[*slot - 1];
        known->uses += glyph->uses;
        known->first_string = GK_MIN(known->first_string, glyph->first_string);
    } else {
        GK_TRY(GK_PUSH(&table->glyphs, *glyph));
        *slot = (uint32_t)table->glyphs.count;
    }
    *index = *slot - 1;
    return GK_OK;
}

void gk_glyph_table_free(gk_glyph_table *table)
{
    free(table->glyphs.items);
    free(table->slots);
    *table = (gk_glyph_table){0};
}
