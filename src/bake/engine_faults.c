/* Warnings about what an engine would load, but draw wrong. */
#include "bake/engine_faults.h"

#include "base/text.h"
#include "base/utf8.h"
#include "model/engine.h"

static void warn_of_pages(const gk_recipe *recipe, const gk_engine *engine, gk_diag *diag)
{
    bool premultiply = recipe->storage.premultiply, mtsdf = recipe->mode == GK_MODE_MTSDF;
    bool is_styled = recipe->fonts.count && !gk_style_is_plain(&recipe->style);
    const struct {
        gk_engine_trait trait;
        gk_severity severity;
        bool applies;
        const char *key, *message;
    } faults[] = {
        {GK_ENGINE_PREMULTIPLIES, GK_WARNING, premultiply, "texture.premultiply",
         "multiplies a page by its alpha itself, so the text will be too dark; remove "
         "`premultiply`"},
        {GK_ENGINE_PREMULTIPLIES, GK_WARNING, mtsdf, "mode",
         "multiplies a page by its alpha, which damages an mtsdf field; use `mode: msdf`"},
        {GK_ENGINE_MAY_PREMULTIPLY, GK_NOTE, premultiply, "texture.premultiply",
         "would multiply these pages by their alpha again in its content pipeline; turn off "
         "PremultiplyAlpha there, or load them without the pipeline"},
        {GK_ENGINE_MAY_PREMULTIPLY, GK_NOTE, mtsdf, "mode",
         "multiplies a page by its alpha in its content pipeline, which damages an mtsdf field; "
         "turn off "
         "PremultiplyAlpha there, or use `mode: msdf`"},
        {GK_ENGINE_SHIFTS_GRAY, GK_WARNING, recipe->storage.pixels == GK_PIXELS_GRAY_ALPHA,
         "texture.pixels",
         "brightens the grays of a gray-alpha page; use `pixels: rgba`, or `indexed` for a small "
         "file"},
        {GK_ENGINE_KEEPS_ONLY_ALPHA, GK_WARNING, is_styled, "style",
         "keeps only a page's alpha in `AddFont`, so the whole style will be white; remove "
         "`style`, "
         "or load the font with a plain `GlyphStore`"},
        {GK_ENGINE_KEEPS_ONLY_ALPHA, GK_WARNING, mtsdf || recipe->mode == GK_MODE_MSDF, "mode",
         "keeps only a page's alpha in `AddFont`, which loses the field's colours; use `mode: "
         "sdf`, or load the font with a plain `GlyphStore`"},
    };
    for (size_t i = 0; i < GK_COUNT(faults); i++)
        if (faults[i].applies && (engine->traits & faults[i].trait))
            gk_report(diag, faults[i].severity, gk_recipe_place(recipe, faults[i].key),
                      "engine-pages", "%s %s", engine->title, faults[i].message);
}

/* With no width either, such a glyph does no harm. */
static bool has_zero_advance(const gk_glyph *glyph)
{
    return glyph->xadvance == 0 && glyph->width > 0;
}

static bool has_negative_advance(const gk_glyph *glyph)
{
    return glyph->xadvance < 0;
}

static bool is_above_ffff(const gk_glyph *glyph)
{
    return glyph->id > 0xFFFF;
}

static void warn_of_glyphs(const gk_recipe *recipe, const gk_engine *engine,
                           const gk_descriptor *descriptor, gk_diag *diag)
{
    const struct {
        bool is_drawn;
        bool (*is_one)(const gk_glyph *glyph);
        const char *fault, *advice;
    } kinds[] = {
        {engine->draws_zero_advance, has_zero_advance,
         "moves the pen by a glyph's width when its advance is 0",
         "use composed letters and `exclude` the marks, or draw each glyph yourself"},
        {engine->draws_negative_advance, has_negative_advance,
         "moves the pen by a glyph's width when its advance is below 0",
         "raise `letter_spacing`, or `exclude` them"},
        {engine->draws_above_ffff, is_above_ffff, "cannot show a character above U+FFFF",
         "replace them in the text, or leave them out with `exclude: [U+10000-U+10FFFF]`"},
    };
    for (size_t kind = 0; kind < GK_COUNT(kinds); kind++) {
        size_t count = 0;
        uint32_t first = 0;
        for (size_t i = 0; !kinds[kind].is_drawn && i < descriptor->glyphs.count; i++)
            if (kinds[kind].is_one(&descriptor->glyphs.items[i]) && count++ == 0)
                first = descriptor->glyphs.items[i].id;
        if (count)
            gk_warning(diag, gk_recipe_place(recipe, "output.engine"), "engine-glyphs",
                       "%s %s, and %s has %zu such glyph%s, starting with %s; %s", engine->title,
                       kinds[kind].fault, recipe->name, count, gk_plural(count),
                       gk_char_label(first).text, kinds[kind].advice);
    }
}

void gk_warn_of_engine_faults(const gk_recipe *recipe, const gk_descriptor *descriptor,
                              gk_diag *diag)
{
    GK_ENGINES_EACH (engine, recipe->engines) {
        warn_of_pages(recipe, engine, diag);
        warn_of_glyphs(recipe, engine, descriptor, diag);
        if ((engine->traits & GK_ENGINE_KERNS_WRONG_GLYPH) && descriptor->pairs.count)
            gk_warning(diag, gk_recipe_place(recipe, "output.engine"), "engine-kerning",
                       "%s moves the first letter of a kerning pair, not the second, which spaces "
                       "text unevenly; set `kerning: false`",
                       engine->title);
        if ((engine->traits & GK_ENGINE_READS_SCALE_IN_NAME) && recipe->scale != 1 &&
            recipe->mode == GK_MODE_BITMAP && descriptor->glyphs.count)
            gk_note(
                diag, gk_recipe_place(recipe, "scales"), "engine-pages",
                "%s reads the scale in the name %s as the resolution of the pages, and then draws "
                "the wrong part of them; before you load the font, set `Resolver.RETINA_PREFIX = "
                "/@([0-9.]+)x(?!_\\d+\\.)/`",
                engine->title, recipe->name);
    }
}
