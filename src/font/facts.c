/* What a font file holds, for people to read. */
#include "font/facts.h"

#include <stdlib.h>

#include "base/text.h"
#include "font/features.h"
#include "font/load.h"
#include "font/size.h"

#include FT_FONT_FORMATS_H

/* A face that could not be opened has no names. */
static gk_status add_face(gk_font_facts *facts, const gk_face *face)
{
    gk_buffer family = {0};
    if (face->ft)
        gk_face_add_family(face, &family);
    const char *style = face->ft && face->ft->style_name ? face->ft->style_name : "";
    gk_face_facts names = {family.failed ? NULL
                                         : gk_arena_text(&facts->arena, gk_buffer_text(&family)),
                           gk_arena_text(&facts->arena, style)};
    gk_buffer_free(&family);
    return names.family && names.style ? GK_PUSH(&facts->faces, names) : GK_NO_MEMORY;
}

static gk_status list_faces(const gk_font *font, gk_font_facts *facts)
{
    FT_Face chosen = gk_font_ft(font);
    facts->face = (size_t)chosen->face_index;
    for (long i = 0; i < GK_MAX(GK_MIN(chosen->num_faces, GK_MOST_FACES), chosen->face_index + 1);
         i++) {
        gk_face other = {0};
        if (i != chosen->face_index &&
            gk_face_open(&other, (gk_source){font->source.bytes, i}) == GK_NO_MEMORY)
            return GK_NO_MEMORY;
        gk_status status = add_face(facts, i == chosen->face_index ? &font->faces[0].face : &other);
        gk_face_close(&other);
        GK_TRY(status);
    }
    return GK_OK;
}

static gk_status list_variations(const gk_font *font, gk_font_facts *facts)
{
    const FT_MM_Var *variations = font->variations;
    for (FT_UInt i = 0; variations && i < variations->num_axis; i++) {
        const FT_Var_Axis *axis = &variations->axis[i];
        GK_TRY(GK_PUSH(&facts->axes, (gk_axis_facts){gk_tag_of((uint32_t)axis->tag),
                                                     (double)axis->minimum / GK_FIXED_ONE,
                                                     (double)axis->def / GK_FIXED_ONE,
                                                     (double)axis->maximum / GK_FIXED_ONE}));
    }
    for (FT_UInt i = 0; variations && i < variations->num_namedstyles; i++) {
        gk_buffer name = {0};
        gk_face_add_name(&font->faces[0].face, variations->namedstyle[i].strid, &name);
        const char *copy = name.failed ? NULL : gk_arena_text(&facts->arena, gk_buffer_text(&name));
        gk_buffer_free(&name);
        GK_TRY(copy ? GK_PUSH(&facts->instances, copy) : GK_NO_MEMORY);
    }
    return GK_OK;
}

static gk_status list_tables(const gk_font *font, gk_font_facts *facts)
{
    static const char *const kerning[] = {"kern", "kerx"};
    static const char *const color[] = {"CBDT", "sbix", "COLR", "SVG"};
    GK_TRY(gk_font_add_table_features(font, HB_OT_TAG_GPOS, &facts->features));
    for (size_t i = 0; i < facts->features.count; i++)
        if (gk_equal(facts->features.items[i].text, "kern"))
            GK_TRY(GK_PUSH(&facts->kerning_tables, "GPOS"));
    for (size_t i = 0; i < GK_COUNT(kerning); i++)
        if (gk_font_has_table(font, kerning[i]))
            GK_TRY(GK_PUSH(&facts->kerning_tables, kerning[i]));
    for (size_t i = 0; i < GK_COUNT(color); i++)
        if (gk_font_has_table(font, color[i]))
            GK_TRY(GK_PUSH(&facts->color_tables, color[i]));
    return gk_font_add_table_features(font, HB_OT_TAG_GSUB, &facts->features);
}

static gk_status examine(const gk_font *font, gk_font_facts *facts)
{
    FT_Face ft = gk_font_ft(font);
    const char *format = FT_Get_Font_Format(ft);
    facts->format = format ? format : "";
    facts->glyph_count = (size_t)ft->num_glyphs;
    facts->has_outlines = font->kind == GK_FONT_OUTLINES;
    facts->scales_strikes = font->kind == GK_FONT_COLOR_STRIKES;
    facts->is_symbol = font->is_symbol;
    facts->bold = ft->style_flags & FT_STYLE_FLAG_BOLD;
    facts->italic = ft->style_flags & FT_STYLE_FLAG_ITALIC;
    facts->units_per_em = facts->has_outlines ? ft->units_per_EM : 0;
    facts->dots_per_em = font->dots_per_em;
    for (int i = 0; i < ft->num_fixed_sizes; i++)
        GK_TRY(GK_PUSH(&facts->strikes, (int)gk_strike_px(&ft->available_sizes[i])));
    facts->coverage = gk_cpset_new();
    if (!facts->coverage)
        return GK_NO_MEMORY;
    gk_font_add_coverage(font, facts->coverage);
    GK_TRY(list_faces(font, facts));
    GK_TRY(list_variations(font, facts));
    return list_tables(font, facts);
}

gk_status gk_font_examine(const char *path, const char *face, gk_diag *diag, gk_font_facts *facts)
{
    *facts = (gk_font_facts){0};
    gk_font_entry entry = {.file = {path, GK_IN_FILE(path)}, .face = {face, GK_IN_FILE(path)}};
    gk_font_cache *cache = gk_font_cache_new();
    gk_font *font = NULL;
    gk_status status = cache ? gk_font_load(cache, &entry, 1, diag, &font) : GK_NO_MEMORY;
    if (status == GK_OK)
        status = examine(font, facts);
    gk_font_free(font);
    gk_font_cache_free(cache);
    return status;
}

void gk_font_facts_free(gk_font_facts *facts)
{
    free(facts->faces.items);
    free(facts->axes.items);
    free(facts->instances.items);
    free(facts->features.items);
    free(facts->strikes.items);
    free(facts->kerning_tables.items);
    free(facts->color_tables.items);
    free(facts->coverage);
    gk_arena_free(&facts->arena);
}
