/* Choosing each character's glyph: regional variants and OpenType features, through HarfBuzz. */
#include "font/glyphs.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { GLYPHS_IN_A_TASK = 256 };

/* Features that HarfBuzz applies by default, but that make no sense for a single character. */
static const char *const unwanted_features[] = {
    "ccmp", "liga", "clig", "rlig", "calt", "rclt", "isol", "init", "medi", "fina",
    "rand", "trak", "kern", "dist", "curs", "mark", "mkmk", "abvm", "blwm",
};

typedef struct chooser {
    const gk_font *font;
    gk_font_glyph *chosen;
    size_t count;
    hb_script_t default_script;
    hb_language_t language;
    GK_ARRAY(hb_feature_t) features;
} chooser;

hb_script_t gk_script_of(uint32_t codepoint)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), codepoint);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

/* With no language, HarfBuzz uses the font's default. It reads the process's locale only when it is
 * asked to guess. */
hb_language_t gk_font_language(const gk_font *font)
{
    return hb_language_from_string(font->options.language, -1);
}

hb_script_t gk_script_of_language(const char *tag)
{
    static const struct {
        hb_script_t script;
        const char *languages;
    } scripts[] = {
        {HB_SCRIPT_HAN, " ja zh yue cmn "},
        {HB_SCRIPT_HANGUL, " ko "},
        {HB_SCRIPT_CYRILLIC, " ru uk be bg sr mk kk ky mn tg tt "},
        {HB_SCRIPT_GREEK, " el "},
        {HB_SCRIPT_ARABIC, " ar fa ur ps "},
        {HB_SCRIPT_HEBREW, " he yi "},
        {HB_SCRIPT_THAI, " th "},
        {HB_SCRIPT_DEVANAGARI, " hi mr ne sa "},
        {HB_SCRIPT_BENGALI, " bn as "},
        {HB_SCRIPT_TAMIL, " ta "},
        {HB_SCRIPT_ARMENIAN, " hy "},
        {HB_SCRIPT_GEORGIAN, " ka "},
    };
    size_t length = tag ? strcspn(tag, "-_") : 0;
    if (length < 2 || length > 3)
        return HB_SCRIPT_LATIN;
    if (tag[length] && strcspn(tag + length + 1, "-_") == 4) {
        hb_script_t named = hb_script_from_string(tag + length + 1, 4);
        bool is_mixture = named == hb_script_from_string("Hans", 4) ||
                          named == hb_script_from_string("Hant", 4) ||
                          named == hb_script_from_string("Jpan", 4) ||
                          named == hb_script_from_string("Kore", 4);
        if (!is_mixture)
            return named;
    }
    char word[6] = " ";
    for (size_t i = 0; i < length; i++)
        word[i + 1] = (char)gk_lower(tag[i]);
    word[length + 1] = ' ';
    for (size_t i = 0; i < GK_COUNT(scripts); i++)
        if (strstr(scripts[i].languages, word))
            return scripts[i].script;
    return HB_SCRIPT_LATIN;
}

bool gk_language_uses_han(const char *tag)
{
    return gk_script_of_language(tag) == HB_SCRIPT_HAN;
}

static gk_status shape_alone(const chooser *c, hb_buffer_t *buffer, gk_font_glyph *chosen)
{
    hb_font_t *shaper = c->font->shaper;
    hb_script_t script = gk_script_of(chosen->codepoint);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, &chosen->codepoint, 1, 0, 1);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, script == HB_SCRIPT_COMMON ? c->default_script : script);
    hb_buffer_set_language(buffer, c->language);
    hb_shape(shaper, buffer, c->features.items, (unsigned)c->features.count);
    if (!hb_buffer_allocation_successful(buffer))
        return GK_NO_MEMORY;

    /* A descriptor has one glyph for each character. If shaping splits the character into several,
     * it keeps the glyph from the character map. */
    unsigned count;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer, &count);
    if (count != 1 || !shaped->codepoint)
        return GK_OK;
    chosen->glyph = shaped->codepoint;
    const hb_glyph_position_t *position = hb_buffer_get_glyph_positions(buffer, NULL);
    if (c->font->options.features.count && position->x_advance != 0) {
        chosen->advance_units =
            position->x_advance - hb_font_get_glyph_h_advance(shaper, chosen->glyph);
        chosen->x_units = position->x_offset;
        chosen->y_units = position->y_offset;
    }
    return GK_OK;
}

static gk_status shape_some(void *context, size_t task, int worker)
{
    (void)worker;
    const chooser *c = context;
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_PRESERVE_DEFAULT_IGNORABLES |
                                    HB_BUFFER_FLAG_DO_NOT_INSERT_DOTTED_CIRCLE);
    gk_status status = hb_buffer_allocation_successful(buffer) ? GK_OK : GK_NO_MEMORY;
    size_t end = GK_MIN((task + 1) * GLYPHS_IN_A_TASK, c->count);
    for (size_t i = task * GLYPHS_IN_A_TASK; i < end && status == GK_OK; i++)
        status = shape_alone(c, buffer, &c->chosen[i]);
    hb_buffer_destroy(buffer);
    return gk_unless_out_of_memory(status);
}

static gk_status set_feature(chooser *c, const char *tag, bool on)
{
    return GK_PUSH(&c->features, (hb_feature_t){hb_tag_from_string(tag, -1), on,
                                                HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
}

static gk_status list_features(chooser *c)
{
    const gk_font_options *options = &c->font->options;
    for (size_t i = 0; i < GK_COUNT(unwanted_features); i++)
        GK_TRY(set_feature(c, unwanted_features[i], false));
    GK_TRY(set_feature(c, "locl", options->language != NULL));
    for (size_t i = 0; i < options->features.count; i++)
        GK_TRY(set_feature(c, options->features.items[i].text, true));
    return GK_OK;
}

gk_status gk_font_choose_glyphs(const gk_font *font, gk_font_glyph *chosen, size_t count,
                                gk_pool *pool)
{
    for (size_t i = 0; i < count; i++)
        chosen[i].glyph = gk_font_glyph_index(font, chosen[i].codepoint);

    /* A variable font may use other glyphs at other instances than its default, such as a simpler
     * `$` at heavy weights. */
    const gk_font_options *options = &font->options;
    if (!font->shaper || !(options->language || options->features.count || font->coordinates))
        return GK_OK;
    chooser c = {.font = font,
                 .chosen = chosen,
                 .count = count,
                 .default_script = gk_script_of_language(options->language),
                 .language = gk_font_language(font)};
    gk_status status = list_features(&c);
    if (status == GK_OK)
        status =
            gk_pool_run(pool, (count + GLYPHS_IN_A_TASK - 1) / GLYPHS_IN_A_TASK, shape_some, &c);
    free(c.features.items);
    return status;
}
