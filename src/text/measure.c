/* Measuring text as an engine does: by the advances and kerning pairs of a descriptor. */
#include "text/measure.h"

#include <stdlib.h>
#include <string.h>

static gk_status add_quad(gk_measured_text *out, const gk_glyph *glyph, int64_t pen,
                          int64_t line_top)
{
    if (glyph->width <= 0 || glyph->height <= 0)
        return GK_OK;
    gk_quad placed = {glyph, pen + glyph->xoffset, line_top + glyph->yoffset};
    out->left = GK_MIN(out->left, placed.x);
    out->top = GK_MIN(out->top, placed.y);
    out->right = GK_MAX(out->right, placed.x + glyph->width);
    out->bottom = GK_MAX(out->bottom, placed.y + glyph->height);
    return GK_PUSH(&out->quads, placed);
}

static gk_status measure_line(const gk_descriptor *font, const char *text, const char *end,
                              gk_measured_text *out)
{
    int64_t pen = 0;
    const gk_glyph *previous = NULL;
    while (text < end) {
        uint32_t id;
        text += gk_utf8_decode(text, end, &id);
        const gk_glyph *glyph = gk_descriptor_glyph(font, id);
        if (!glyph) {
            gk_cpset_add(out->missing, id);
            glyph = gk_descriptor_glyph(font, 0);
        }
        if (glyph) {
            pen += previous ? gk_descriptor_kerning(font, previous->id, glyph->id) : 0;
            GK_TRY(add_quad(out, glyph, pen, out->height));
            pen += glyph->xadvance;
        }
        previous = glyph;
    }
    out->width = GK_MAX(out->width, pen);
    out->height += font->line_height;
    out->right = GK_MAX(out->right, out->width);
    out->bottom = GK_MAX(out->bottom, out->height);
    return GK_OK;
}

gk_status gk_text_measure(const gk_descriptor *font, const char *text, gk_measured_text *out)
{
    *out = (gk_measured_text){.missing = gk_cpset_new()};
    if (!out->missing)
        return GK_NO_MEMORY;
    for (;;) {
        const char *end = text + strcspn(text, "\n");
        bool has_return = *end && end > text && end[-1] == '\r';
        GK_TRY(measure_line(font, text, end - has_return, out));
        if (!*end)
            return GK_OK;
        text = end + 1;
    }
}

void gk_measured_text_free(gk_measured_text *measured)
{
    free(measured->quads.items);
    free(measured->missing);
}
