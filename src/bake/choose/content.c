/* The first stage: what an atlas holds, whatever its size. */
#include "bake/choose/content.h"

#include <stdlib.h>

#include "bake/choose/sources.h"
#include "bake/strings/cased.h"

/* `extra` gains the characters that the strings need besides those that are written in them. */
static gk_status choose_for_strings(const gk_charset_sources *sources, const gk_picker *picker,
                                    gk_cpset *extra, gk_content *content)
{
    GK_TRY(gk_string_set_read(sources, &content->strings));
    GK_TRY(gk_add_cased_chars(&content->strings, picker, sources->finder->diag, extra));
    return gk_shape_strings(sources, picker, &content->strings, extra, &content->shaped);
}

static gk_status choose_items(const gk_bake_context *context, const gk_charset_sources *sources,
                              gk_missing_chars *missing, gk_content *content)
{
    gk_picker picker;
    gk_cpset *extra = NULL;
    gk_status status =
        gk_picker_start(sources, &content->chain, &content->images, content->charset, &picker);
    if (status == GK_OK && missing)
        status = gk_picker_report_missing(&picker, context->diag, missing);
    if (status == GK_OK && content->recipe->strings.is_given) {
        extra = gk_cpset_new();
        status = extra ? choose_for_strings(sources, &picker, extra, content) : GK_NO_MEMORY;
    }
    if (status == GK_OK)
        status = gk_items_choose(context, &picker, &content->shaped, extra, &content->items);
    free(extra);
    gk_picker_free(&picker);
    return status;
}

static gk_status count_uses(gk_content *content)
{
    GK_TRY(gk_charset_add_counts(content->charset, &content->counts));
    for (size_t i = 0; i < content->shaped.glyphs.count; i++) {
        const gk_numbered_glyph *glyph = &content->shaped.glyphs.items[i];
        uint32_t uses = (uint32_t)GK_MIN(glyph->uses, UINT32_MAX);
        GK_TRY(GK_PUSH(&content->counts, (gk_char_count){glyph->drawn.id, uses}));
    }
    return GK_OK;
}

gk_status gk_content_choose(const gk_bake_context *context, const gk_recipe *recipe,
                            gk_missing_chars *missing, gk_content *content)
{
    *content = (gk_content){.recipe = recipe};
    gk_finder finder = gk_finder_of(context);
    GK_TRY(gk_chain_open(context, recipe, &content->chain));
    GK_TRY(gk_images_load(&finder, recipe, &content->images));
    GK_TRY(gk_tiles_load(&finder, recipe, &content->tiles));
    gk_charset_sources sources = gk_sources_of(context, &finder, recipe, content->chain.chars);
    GK_TRY(gk_charset_resolve(&sources, &content->charset));
    GK_TRY(choose_items(context, &sources, missing, content));
    return recipe->by_use ? count_uses(content) : GK_OK;
}

void gk_content_free(gk_content *content)
{
    free(content->counts.items);
    gk_items_free(&content->items);
    gk_shaped_strings_free(&content->shaped);
    gk_string_set_free(&content->strings);
    gk_charset_free(content->charset);
    gk_tiles_free(&content->tiles);
    gk_images_free(&content->images);
    gk_chain_free(&content->chain);
}

gk_status gk_bake_charset(const gk_bake_context *context, const gk_recipe *recipe,
                          gk_charset **charset)
{
    *charset = NULL;
    gk_chain chain = {0};
    gk_status status = GK_OK;
    if (gk_entries_need_fonts(recipe->chars) || gk_entries_need_fonts(recipe->exclude))
        status = gk_chain_open(context, recipe, &chain);
    gk_finder finder = gk_finder_of(context);
    gk_charset_sources sources = gk_sources_of(context, &finder, recipe, chain.chars);
    if (status == GK_OK)
        status = gk_charset_resolve(&sources, charset);
    gk_chain_free(&chain);
    return status;
}
