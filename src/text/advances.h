/* The advances and kerning pairs of a descriptor, indexed for measuring much text. */
#pragma once

#include "model/descriptor.h"

/* It must not outlive the descriptor. A zeroed one is empty. */
typedef struct gk_advances {
    const gk_descriptor *font;
    uint32_t *glyph_numbers; /* by id up to U+FFFF: the glyph's index plus 1, or 0 */
    uint32_t *pair_ends;     /* by glyph: where its pairs end. Those of the next glyph follow */
} gk_advances;

/* Only the glyphs' ids and advances, and the pairs, are used. Free `advances` on failure too. */
gk_status gk_advances_index(const gk_descriptor *font, gk_advances *advances);
void gk_advances_free(gk_advances *advances);

/* NULL when the font lacks it. */
static inline const gk_glyph *gk_advances_glyph(const gk_advances *advances, uint32_t id)
{
    if (id > 0xFFFF)
        return gk_descriptor_glyph(advances->font, id);
    uint32_t number = advances->glyph_numbers[id];
    return number ? &advances->font->glyphs.items[number - 1] : NULL;
}

int32_t gk_advances_kerning(const gk_advances *advances, const gk_glyph *first, uint32_t second);
