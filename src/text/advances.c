/* The advances and kerning pairs of a descriptor, indexed for measuring much text. */
#include "text/advances.h"

#include <stdlib.h>

gk_status gk_advances_index(const gk_descriptor *font, gk_advances *advances)
{
    *advances = (gk_advances){font, gk_zeroed(0x10000, sizeof(uint32_t)),
                              gk_zeroed(font->glyphs.count, sizeof(uint32_t))};
    if (!advances->glyph_numbers || !advances->pair_ends)
        return GK_NO_MEMORY;
    uint32_t pair = 0;
    for (uint32_t i = 0; i < font->glyphs.count; i++) {
        uint32_t id = font->glyphs.items[i].id;
        if (id <= 0xFFFF)
            advances->glyph_numbers[id] = i + 1;
        while (pair < font->pairs.count && font->pairs.items[pair].first <= id)
            pair++;
        advances->pair_ends[i] = pair;
    }
    return GK_OK;
}

void gk_advances_free(gk_advances *advances)
{
    free(advances->glyph_numbers);
    free(advances->pair_ends);
}

int32_t gk_advances_kerning(const gk_advances *advances, const gk_glyph *first, uint32_t second)
{
    const gk_pair *pairs = advances->font->pairs.items;
    size_t glyph = (size_t)(first - advances->font->glyphs.items);
    uint32_t low = glyph ? advances->pair_ends[glyph - 1] : 0, end = advances->pair_ends[glyph];
    /* Another tool's descriptor may have pairs of absent glyphs, and those come first here. */
    for (uint32_t high = end; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (pairs[middle].first < first->id || pairs[middle].second < second)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && pairs[low].second == second ? pairs[low].amount : 0;
}
