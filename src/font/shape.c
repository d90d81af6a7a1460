/* Shaping a run of text, through HarfBuzz. */
#include "font/shape.h"

#include <stdlib.h>

#include "font/glyphs.h"

gk_script gk_script_tag(uint32_t codepoint)
{
    hb_script_t script = gk_script_of(codepoint);
    return script == HB_SCRIPT_COMMON ? GK_NO_SCRIPT : (gk_script)script;
}

bool gk_script_needs_shaping(gk_script script)
{
    switch (script) {
    case GK_NO_SCRIPT:
    case HB_SCRIPT_ARMENIAN:
    case HB_SCRIPT_BOPOMOFO:
    case HB_SCRIPT_BRAILLE:
    case HB_SCRIPT_CANADIAN_SYLLABICS:
    case HB_SCRIPT_CHEROKEE:
    case HB_SCRIPT_COPTIC:
    case HB_SCRIPT_CYRILLIC:
    case HB_SCRIPT_ETHIOPIC:
    case HB_SCRIPT_GEORGIAN:
    case HB_SCRIPT_GLAGOLITIC:
    case HB_SCRIPT_GOTHIC:
    case HB_SCRIPT_GREEK:
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HANGUL:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_LATIN:
    case HB_SCRIPT_OGHAM:
    case HB_SCRIPT_RUNIC:
    case HB_SCRIPT_TIFINAGH:
    case HB_SCRIPT_YI:
        return false;
    default:
        return true;
    }
}

/* The cursive scripts, and those whose letters hang from one line. */
bool gk_script_joins(gk_script script)
{
    switch (script) {
    case HB_SCRIPT_ADLAM:
    case HB_SCRIPT_ARABIC:
    case HB_SCRIPT_BENGALI:
    case HB_SCRIPT_DEVANAGARI:
    case HB_SCRIPT_GURMUKHI:
    case HB_SCRIPT_HANIFI_ROHINGYA:
    case HB_SCRIPT_MANDAIC:
    case HB_SCRIPT_MONGOLIAN:
    case HB_SCRIPT_NKO:
    case HB_SCRIPT_SYRIAC:
        return true;
    default:
        return false;
    }
}

bool gk_font_can_shape(const gk_font *font)
{
    return font->shaper && font->kind != GK_FONT_BITMAPS && !font->is_symbol;
}

bool gk_font_is_in_color(const gk_font *font)
{
    return font->kind == GK_FONT_COLOR_STRIKES || font->has_color_layers;
}

bool gk_font_has_variant(const gk_font *font, uint32_t codepoint, uint32_t selector)
{
    hb_codepoint_t glyph;
    return font->shaper && hb_font_get_variation_glyph(font->shaper, codepoint, selector, &glyph);
}

gk_shaped_glyph gk_font_unshaped(const gk_font *font, uint32_t codepoint)
{
    hb_codepoint_t glyph;
    if (!hb_font_get_nominal_glyph(font->shaper, codepoint, &glyph))
        return (gk_shaped_glyph){0};
    return (gk_shaped_glyph){glyph, .advance = hb_font_get_glyph_h_advance(font->shaper, glyph)};
}

struct gk_shaper {
    hb_buffer_t *buffer;
    unsigned feature_count;
    hb_feature_t features[];
};

gk_shaper *gk_shaper_new(gk_located_texts features)
{
    gk_shaper *shaper = malloc(sizeof *shaper + features.count * sizeof(hb_feature_t));
    if (!shaper)
        return NULL;
    shaper->buffer = hb_buffer_create();
    shaper->feature_count = (unsigned)features.count;
    for (size_t i = 0; i < features.count; i++)
        shaper->features[i] = (hb_feature_t){hb_tag_from_string(features.items[i].text, -1), 1,
                                             HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    hb_buffer_set_flags(shaper->buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    if (hb_buffer_allocation_successful(shaper->buffer))
        return shaper;
    gk_shaper_free(shaper);
    return NULL;
}

void gk_shaper_free(gk_shaper *shaper)
{
    if (shaper)
        hb_buffer_destroy(shaper->buffer);
    free(shaper);
}

gk_status gk_font_shape(const gk_font *font, gk_shaper *shaper, gk_run run, gk_run_glyphs *out)
{
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, run.text, (int)run.length, (unsigned)run.start,
                             (int)(run.end - run.start));
    hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script ? (hb_script_t)run.script
                                            : gk_script_of_language(font->options.language));
    hb_buffer_set_language(buffer, gk_font_language(font));
    hb_shape(font->shaper, buffer, shaper->features, shaper->feature_count);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(buffer, NULL);
    out->count = 0;
    if (!hb_buffer_allocation_successful(buffer) || !GK_RESERVE(out, count))
        return GK_NO_MEMORY;
    for (unsigned i = 0; i < count; i++) {
        gk_shaped_glyph shape = {glyphs[i].codepoint, at[i].x_offset, at[i].y_offset,
                                 at[i].x_advance, 0};
        out->items[out->count++] = (gk_run_glyph){shape, glyphs[i].cluster};
    }
    return gk_unless_out_of_memory(GK_OK);
}
