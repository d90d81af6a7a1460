/* Paints a glyph with a style: makes a mask for each layer, blends them, and trims the result. */
#include "paint/style/blend.h"

/* The color that clear texels are likeliest to be filtered with. */
static gk_color outermost_color(const gk_style *style)
{
    bool shadow_is_around = !style->ring_count;
    for (size_t i = 0; i < style->shadow_count; i++)
        shadow_is_around |= style->shadows[i].blur > 0 || style->shadows[i].spread > 0;
    return shadow_is_around ? gk_style_edge_color(style) : gk_style_body_color(style);
}

/* Whether nothing but the one color of the outer ring can be next to a clear texel. */
static bool is_enclosed(const gk_style *style, const gk_sprite *glyph, const gk_outline *outline)
{
    if (!style->ring_count || style->shadow_count || style->has_depth || !outline ||
        glyph->bitmap.channels != 1)
        return false;
    const gk_ring *outer = &style->rings[style->ring_count - 1];
    bool encloses = outer->width >= 2 && !outer->inside && outer->paint.stops.count == 1;
    for (size_t number = 0; number < GK_PAINTS; number++) {
        const gk_paint *paint = gk_style_paint(style, number);
        encloses &= !paint->image.text;
        for (size_t i = 0; i < paint->stops.count; i++)
            encloses &= paint->stops.items[i].color.alpha > 0;
    }
    return encloses;
}

gk_status gk_paint_style(gk_painter *painter, const gk_brush *brush, const gk_sprite *glyph,
                         const gk_outline *outline, gk_sprite *out)
{
    *out = (gk_sprite){.bitmap.channels = 4};
    gk_color rest = outermost_color(brush->style);
    gk_layers masks;
    gk_status status = gk_layers_make(painter, brush, glyph, outline, &masks);
    if (status == GK_OK)
        status = gk_blend_layers(painter, brush, glyph, &masks, rest, out);
    gk_layers_free(&masks);
    if (status != GK_OK) {
        gk_bitmap_free(&out->bitmap);
        return status;
    }
    gk_sprite_trim(out);
    if (!is_enclosed(brush->style, glyph, outline))
        gk_paint_bleed(&out->bitmap, rest);
    return GK_OK;
}
