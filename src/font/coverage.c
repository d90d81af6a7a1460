/* Which characters a font has, and which of those cannot be drawn. */

#include "font/state.h"

void gk_font_add_coverage(const gk_font *font, gk_cpset *set)
{
    for (size_t i = 0; i < font->converted.count; i++)
        gk_cpset_add(set, font->converted.items[i].codepoint);
    if (font->converted.count)
        return;
    FT_Face ft = gk_font_ft(font);
    FT_UInt glyph;
    FT_ULong code = FT_Get_First_Char(ft, &glyph);
    while (glyph && code < GK_CODEPOINT_END) {
        if (gk_is_scalar((uint32_t)code))
            gk_cpset_add(set, (uint32_t)code);
        if (font->is_symbol && code >> 8 == GK_SYMBOL_BASE >> 8)
            gk_cpset_add(set, code & 0xFF);
        FT_ULong next = FT_Get_Next_Char(ft, code, &glyph);
        if (next <= code)
            break;
        code = next;
    }
}

/* FreeType 2.12 fails to find some COLRv1 glyphs and draws them blank, so this reads the table. */
static bool is_in_colr_v1(const gk_font *font, uint32_t glyph)
{
    gk_table colr = gk_font_table(font, "COLR");
    gk_table list = gk_u16(colr, 0) >= 1 ? gk_subtable(colr, gk_u32(colr, 14)) : (gk_table){0};
    size_t low = 0, high = GK_MIN(gk_u32(list, 0), list.size / 6);
    while (low < high) {
        size_t middle = (low + high) / 2;
        uint32_t listed = gk_u16(list, 4 + 6 * middle);
        if (listed == glyph)
            return true;
        if (listed < glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

/* FreeType gives an empty picture for a glyph that has only an outline. */
static bool lacks_its_picture(const gk_font *font, uint32_t glyph)
{
    hb_blob_t *picture = hb_ot_color_glyph_reference_png(font->shaper, glyph);
    bool has_picture = hb_blob_get_length(picture) > 0;
    hb_blob_destroy(picture);
    hb_glyph_extents_t outline;
    return !has_picture && hb_font_get_glyph_extents(font->shaper, glyph, &outline) &&
           outline.width && outline.height;
}

const char *gk_font_unpaintable(const gk_font *font, uint32_t codepoint)
{
    if (!font->has_color_layers && font->kind != GK_FONT_COLOR_STRIKES)
        return NULL;
    uint32_t glyph = gk_font_glyph_index(font, codepoint);
    if (font->kind == GK_FONT_COLOR_STRIKES)
        return lacks_its_picture(font, glyph) ? "only the pictures of a CBDT or sbix font are drawn"
                                              : NULL;
    hb_face_t *face = hb_font_get_face(font->shaper);
    if (hb_ot_color_glyph_get_layers(face, glyph, 0, NULL, NULL))
        return !font->options.for_distance_field ? NULL
                                                 : "a colour glyph cannot become a distance field";
    if (is_in_colr_v1(font, glyph))
        return "FreeType cannot paint COLRv1; use a CBDT, sbix or COLRv0 version of the font";
    hb_blob_t *document = hb_ot_color_glyph_reference_svg(face, glyph);
    bool is_svg = hb_blob_get_length(document) > 0;
    hb_blob_destroy(document);
    return is_svg ? "FreeType cannot paint SVG; use a CBDT, sbix or COLRv0 version of the font"
                  : NULL;
}
