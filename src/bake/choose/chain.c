/* The fallback chain: a recipe's fonts, opened, and what each may draw. */
#include "bake/choose/chain.h"

#include <stdlib.h>

#include "bake/choose/sources.h"
#include "base/text.h"

enum { FIRST_HAN = 0x4E00, LAST_HAN = 0x9FFF };

/* Keeps only what the entries name, or with `keep` false, only the rest. */
static gk_status filter(const gk_bake_context *context, const gk_recipe *recipe,
                        gk_char_entries entries, bool keep, gk_cpset *chars)
{
    if (!entries.count)
        return GK_OK;
    gk_cpset *named = gk_cpset_new();
    gk_finder finder = gk_finder_of(context);
    gk_charset_sources sources = gk_sources_of(context, &finder, recipe, chars);
    gk_status status = named ? gk_entries_collect(&sources, entries, named) : GK_NO_MEMORY;
    if (status == GK_OK)
        (keep ? gk_cpset_intersect : gk_cpset_subtract)(chars, named);
    free(named);
    return status;
}

static gk_status open_font(const gk_bake_context *context, const gk_recipe *recipe,
                           const gk_font_entry *entry, gk_chain_font *opened)
{
    gk_font_options options = gk_recipe_font_options(recipe);
    GK_TRY(gk_inputs_add_file(context->inputs, entry->file.text));
    GK_TRY(gk_font_open(context->fonts, entry, &options, gk_pool_size(context->pool), context->diag,
                        &opened->font));
    opened->chars = gk_cpset_new();
    if (!opened->chars)
        return GK_NO_MEMORY;
    gk_font_add_coverage(opened->font, opened->chars);
    opened->has_han = gk_cpset_next(opened->chars, FIRST_HAN) <= LAST_HAN;
    GK_TRY(filter(context, recipe, entry->chars, true, opened->chars));
    return filter(context, recipe, entry->exclude, false, opened->chars);
}

static gk_status refuse_unknown_feature(gk_diag *diag, const gk_tags *known, gk_located_text wanted)
{
    for (size_t i = 0; i < known->count; i++)
        if (gk_equal(known->items[i].text, wanted.text))
            return GK_OK;
    gk_buffer list = {0};
    for (size_t i = 0; i < known->count; i++)
        gk_buffer_add_listed(&list, known->items[i].text);
    gk_status status = gk_error(diag, wanted.place, "unknown-feature",
                                "no font has the feature \"%s\"; they have %s", wanted.text,
                                list.size ? list.bytes : "none");
    gk_buffer_free(&list);
    return status;
}

static gk_status check_features(const gk_chain *chain, gk_located_texts wanted, gk_diag *diag)
{
    gk_tags known = {0};
    gk_status status = GK_OK;
    for (size_t i = 0; wanted.count && i < chain->fonts.count && status == GK_OK; i++)
        status = gk_font_add_features(chain->fonts.items[i].font, &known);
    for (size_t i = 0; i < wanted.count && status == GK_OK; i++)
        status = refuse_unknown_feature(diag, &known, wanted.items[i]);
    free(known.items);
    return status;
}

gk_status gk_chain_open(const gk_bake_context *context, const gk_recipe *recipe, gk_chain *chain)
{
    *chain = (gk_chain){.chars = gk_cpset_new()};
    if (!chain->chars)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < recipe->fonts.count; i++) {
        GK_TRY(GK_PUSH(&chain->fonts, (gk_chain_font){0}));
        GK_TRY(open_font(context, recipe, &recipe->fonts.items[i], &chain->fonts.items[i]));
        gk_cpset_unite(chain->chars, chain->fonts.items[i].chars);
    }
    return check_features(chain, recipe->features, context->diag);
}

void gk_chain_free(gk_chain *chain)
{
    for (size_t i = 0; i < chain->fonts.count; i++) {
        gk_font_free(chain->fonts.items[i].font);
        free(chain->fonts.items[i].chars);
    }
    free(chain->fonts.items);
    free(chain->chars);
}
