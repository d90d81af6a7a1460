/* The first stage: what an atlas holds, whatever its size. */
#include "bake/choose/content.h"

#include <stdlib.h>

#include "bake/choose/sources.h"

gk_status gk_content_choose(const gk_bake_context *context, const gk_recipe *recipe,
                            gk_missing_chars *missing, gk_content *content)
{
    *content = (gk_content){.recipe = recipe};
    gk_finder finder = gk_finder_of(context);
    GK_TRY(gk_chain_open(context, recipe, &content->chain));
    GK_TRY(gk_images_load(&finder, recipe, &content->images));
    gk_charset_sources sources = gk_sources_of(context, &finder, recipe, content->chain.chars);
    GK_TRY(gk_charset_resolve(&sources, &content->charset));
    if (recipe->by_use)
        GK_TRY(gk_charset_add_counts(content->charset, &content->counts));
    return gk_items_choose(&sources, &content->chain, &content->images, content->charset, missing,
                           &content->items);
}

void gk_content_free(gk_content *content)
{
    free(content->counts.items);
    gk_items_free(&content->items);
    gk_charset_free(content->charset);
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
