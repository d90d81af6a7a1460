/* Opening a font, and finding which characters it can show. */
#include <stdlib.h>

#include "font/internal.h"

#include FT_TRUETYPE_TABLES_H

/* Symbol fonts keep their characters at U+F000 and up. */
enum { SYMBOL_BASE = 0xF000 };

bool gk_font_has_table(const gk_font *font, const char *tag)
{
    FT_ULong size = 0;
    return FT_Load_Sfnt_Table(gk_font_ft(font), hb_tag_from_string(tag, -1), 0, NULL, &size) == 0 &&
           size > 0;
}

gk_table gk_font_table(const gk_font *font, const char *tag)
{
    /* The bytes outlast the blob, since they are a part of the font's own. */
    hb_blob_t *blob =
        hb_face_reference_table(hb_font_get_face(font->shaper), hb_tag_from_string(tag, -1));
    unsigned size;
    const char *bytes = hb_blob_get_data(blob, &size);
    hb_blob_destroy(blob);
    return (gk_table){(const uint8_t *)bytes, size};
}

static gk_status choose_charmap(gk_font *font, gk_diag *diag)
{
    /* A Unicode map with no format is one that FreeType guessed from glyph names. */
    FT_Face ft = gk_font_ft(font);
    if (!ft->charmap || (FT_IS_SFNT(ft) && FT_Get_CMap_Format(ft->charmap) < 0))
        font->is_symbol = FT_Select_Charmap(ft, FT_ENCODING_MS_SYMBOL) == 0;
    if (ft->charmap)
        return GK_OK;
    return gk_error(diag, font->entry->file.place, "bad-font",
                    "%s has no Unicode or symbol character map", font->entry->file.text);
}

static gk_status choose_kind(gk_font *font, gk_diag *diag)
{
    FT_Face ft = gk_font_ft(font);
    bool has_strikes = FT_HAS_FIXED_SIZES(ft) && ft->num_fixed_sizes > 0;
    if (has_strikes && (gk_font_has_table(font, "CBDT") || gk_font_has_table(font, "sbix")))
        font->kind = GK_FONT_COLOR_STRIKES;
    else if (FT_IS_SCALABLE(ft) && ft->units_per_EM > 0)
        font->kind = GK_FONT_OUTLINES;
    else if (has_strikes)
        font->kind = GK_FONT_BITMAPS;
    else
        return gk_error(diag, font->entry->file.place, "bad-font",
                        "%s has neither outlines nor bitmaps that FreeType can read",
                        font->entry->file.text);
    font->has_color_layers = font->kind == GK_FONT_OUTLINES &&
                             (gk_font_has_table(font, "COLR") || gk_font_has_table(font, "SVG "));
    return GK_OK;
}

static gk_status open_shaper(gk_font *font)
{
    if (!FT_IS_SFNT(gk_font_ft(font)))
        return GK_OK;
    gk_table bytes = font->source.bytes;
    hb_blob_t *blob = hb_blob_create((const char *)bytes.bytes, (unsigned)bytes.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, (unsigned)font->source.index);
    font->shaper = hb_font_create(face);
    bool failed = blob == hb_blob_get_empty() || face == hb_face_get_empty() ||
                  font->shaper == hb_font_get_empty();
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return failed ? GK_NO_MEMORY : GK_OK;
}

static gk_status load(gk_font_cache *cache, gk_font *font, gk_diag *diag)
{
    GK_TRY(gk_source_open(cache, font->entry, diag, &font->source, &font->faces[0].face));
    GK_TRY(choose_kind(font, diag));
    GK_TRY(choose_charmap(font, diag));
    GK_TRY(open_shaper(font));
    gk_face_add_family(&font->faces[0].face, &font->family);
    GK_TRY(gk_buffer_status(&font->family));
    font->dots_per_em = font->kind == GK_FONT_OUTLINES ? gk_font_dots_per_em(font) : 0;
    if (FT_HAS_MULTIPLE_MASTERS(gk_font_ft(font)) &&
        FT_Get_MM_Var(gk_font_ft(font), &font->variations) != 0)
        font->variations = NULL;
    return gk_face_status(&font->faces[0].face, 0);
}

static gk_status keep_or_free(gk_font **font, gk_status status)
{
    if (status != GK_OK) {
        gk_font_free(*font);
        *font = NULL;
    }
    return status;
}

gk_status gk_font_load(gk_font_cache *cache, const gk_font_entry *entry, int workers, gk_diag *diag,
                       gk_font **font)
{
    gk_out_of_memory_reset();
    *font = calloc(1, sizeof **font);
    if (!*font)
        return GK_NO_MEMORY;
    (*font)->entry = entry;
    (*font)->faces = gk_zeroed((size_t)workers, sizeof(gk_worker_face));
    (*font)->face_count = (*font)->faces ? workers : 0;
    return keep_or_free(font, (*font)->faces ? load(cache, *font, diag) : GK_NO_MEMORY);
}

static gk_status check_outlines(const gk_font *font, gk_diag *diag)
{
    const gk_font_entry *entry = font->entry;
    const char *need = font->options.for_distance_field ? "a distance field"
                       : entry->bold                    ? "`bold`"
                       : entry->italic                  ? "`italic`"
                                                        : NULL;
    if (!need || font->kind == GK_FONT_OUTLINES)
        return GK_OK;
    return gk_error(diag, entry->file.place, "no-outlines",
                    "%s needs outlines, and %s is a font of bitmaps", need, entry->file.text);
}

gk_status gk_font_open(gk_font_cache *cache, const gk_font_entry *entry,
                       const gk_font_options *options, int workers, gk_diag *diag, gk_font **font)
{
    GK_TRY(gk_font_load(cache, entry, workers, diag, font));
    (*font)->options = *options;
    gk_status status = check_outlines(*font, diag);
    if (status == GK_OK)
        status = gk_unless_out_of_memory(gk_font_choose_instance(*font, diag));
    return keep_or_free(font, status);
}

void gk_font_free(gk_font *font)
{
    if (!font)
        return;
    hb_font_destroy(font->shaper);
    if (font->variations)
        FT_Done_MM_Var(font->faces[0].face.library, font->variations);
    for (int i = 0; i < font->face_count; i++)
        gk_face_close(&font->faces[i].face);
    free(font->faces);
    free(font->coordinates);
    gk_buffer_free(&font->family);
    free(font);
}

gk_font_name gk_font_name_of(const gk_font *font)
{
    FT_Face ft = gk_font_ft(font);
    bool bold =
        font->weight > 0 ? font->weight >= 700 : (ft->style_flags & FT_STYLE_FLAG_BOLD) != 0;
    return (gk_font_name){
        .family = gk_buffer_text(&font->family),
        .bold = bold || font->entry->bold,
        .italic =
            (ft->style_flags & FT_STYLE_FLAG_ITALIC) || font->is_slanted || font->entry->italic,
    };
}

uint32_t gk_font_glyph_index(const gk_font *font, uint32_t codepoint)
{
    uint32_t glyph = FT_Get_Char_Index(gk_font_ft(font), codepoint);
    if (!glyph && font->is_symbol && codepoint < 0x100)
        glyph = FT_Get_Char_Index(gk_font_ft(font), SYMBOL_BASE | codepoint);
    return glyph;
}

void gk_font_add_coverage(const gk_font *font, gk_cpset *set)
{
    FT_Face ft = gk_font_ft(font);
    FT_UInt glyph;
    FT_ULong code = FT_Get_First_Char(ft, &glyph);
    while (glyph && code < GK_CODEPOINT_END) {
        if (gk_is_scalar((uint32_t)code))
            gk_cpset_add(set, (uint32_t)code);
        if (font->is_symbol && code >> 8 == SYMBOL_BASE >> 8)
            gk_cpset_add(set, code & 0xFF);
        FT_ULong next = FT_Get_Next_Char(ft, code, &glyph);
        if (next <= code)
            break;
        code = next;
    }
}

/* FreeType 2.12 overlooks some of these, and then draws them blank. */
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
        return !font->options.for_distance_field ? NULL : "colour glyphs have no distance field";
    if (is_in_colr_v1(font, glyph))
        return "FreeType cannot paint COLRv1; use a CBDT, sbix or COLRv0 edition";
    hb_blob_t *document = hb_ot_color_glyph_reference_svg(face, glyph);
    bool is_svg = hb_blob_get_length(document) > 0;
    hb_blob_destroy(document);
    return is_svg ? "FreeType cannot paint SVG; use a CBDT, sbix or COLRv0 edition" : NULL;
}
