/* Giving each shaped glyph a private-use id.
 *
 * A glyph's hash chooses its id, so a new string leaves the other ids alone. When two glyphs want
 * one id, the more common glyph gets it. A new glyph is rare, so it is the one that moves on. */
#include "bake/shape/ids.h"

#include <stdlib.h>

#include "bake/shape/glyph_table.h"

typedef struct area {
    uint32_t first, size; /* the size has no prime factors but 2 and 5 */
    uint32_t free;
} area;

static area area_of(uint32_t first, uint32_t size, const gk_cpset *taken)
{
    area found = {first, size, 0};
    for (uint32_t id = first; id < first + size; id++)
        found.free += !gk_cpset_has(taken, id);
    return found;
}

/* Uses count only by their power of two, so that one more seldom changes the order. */
static int rank_of(const gk_numbered_glyph *glyph)
{
    int rank = 0;
    for (size_t uses = glyph->uses; uses; uses /= 2)
        rank++;
    return rank;
}

static int compare_claims(const void *left, const void *right)
{
    const gk_numbered_glyph *a = *(gk_numbered_glyph *const *)left;
    const gk_numbered_glyph *b = *(gk_numbered_glyph *const *)right;
    int order = GK_COMPARE(rank_of(b), rank_of(a));
    return order ? order : gk_glyph_order(a, b);
}

/* The step shares no factor with the size, so it reaches every id. */
static uint32_t take_id(area *from, uint32_t hash, gk_cpset *taken)
{
    uint32_t slot = hash % from->size, step = hash / from->size % (from->size / 10) * 10 + 1;
    while (gk_cpset_has(taken, from->first + slot))
        slot = (slot + step) % from->size;
    gk_cpset_add(taken, from->first + slot);
    from->free--;
    return from->first + slot;
}

gk_status gk_give_ids(gk_numbered_glyphs *glyphs, bool may_pass_ffff, gk_cpset *taken,
                      const gk_numbered_glyph **left_out)
{
    *left_out = NULL;
    gk_numbered_glyph **order = gk_zeroed(glyphs->count, sizeof(gk_numbered_glyph *));
    if (!order)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < glyphs->count; i++)
        order[i] = &glyphs->items[i];
    gk_sort((void *)order, glyphs->count, sizeof(gk_numbered_glyph *), compare_claims);

    /* The last two code points of a plane are not characters. */
    gk_cpset_add_range(taken, 0xFFFFE, 0xFFFFF);
    gk_cpset_add_range(taken, 0x10FFFE, 0x10FFFF);
    area low = area_of(0xE000, 6400, taken);
    area high = may_pass_ffff ? area_of(0xF0000, 0x20000, taken) : (area){0};
    for (size_t i = 0; i < glyphs->count; i++) {
        gk_numbered_glyph *glyph = order[i];
        area *from = low.free ? &low : &high;
        glyph->drawn = (gk_font_glyph){
            .id = from->free ? take_id(from, gk_glyph_hash(glyph), taken) : 0,
            .glyph = glyph->shape.glyph,
            .x_units = glyph->shape.x,
            .y_units = glyph->shape.y,
        };
        if (!glyph->drawn.id && (!*left_out || glyph->first_string < (*left_out)->first_string))
            *left_out = glyph;
    }
    free((void *)order);
    return GK_OK;
}
