/* Looking up the tables and the glyphs of a loaded font. */
#include "font/state.h"

#include FT_TRUETYPE_TABLES_H

bool gk_font_has_table(const gk_font *font, const char *tag)
{
    FT_ULong size = 0;
    return FT_Load_Sfnt_Table(gk_font_ft(font), hb_tag_from_string(tag, -1), 0, NULL, &size) == 0 &&
           size > 0;
}

gk_table gk_font_table(const gk_font *font, const char *tag)
{
    /* The bytes stay valid after the blob is destroyed, since they are a part of the font file. */
    hb_blob_t *blob =
        hb_face_reference_table(hb_font_get_face(font->shaper), hb_tag_from_string(tag, -1));
    unsigned size;
    const char *bytes = hb_blob_get_data(blob, &size);
    hb_blob_destroy(blob);
    return (gk_table){(const uint8_t *)bytes, size};
}

int gk_mapped_char_compare(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_mapped_char *)a)->codepoint,
                      ((const gk_mapped_char *)b)->codepoint);
}

uint32_t gk_font_glyph_index(const gk_font *font, uint32_t codepoint)
{
    if (font->converted.count) {
        const gk_mapped_char *found =
            gk_find_sorted(&(gk_mapped_char){codepoint, 0}, font->converted.items,
                           font->converted.count, sizeof *found, gk_mapped_char_compare);
        return found ? found->glyph : 0;
    }
    uint32_t glyph = FT_Get_Char_Index(gk_font_ft(font), codepoint);
    if (!glyph && font->is_symbol && codepoint < 0x100)
        glyph = FT_Get_Char_Index(gk_font_ft(font), GK_SYMBOL_BASE | codepoint);
    return glyph;
}
