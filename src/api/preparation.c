/* Gathering what the bake of one atlas needs from its build. */
#include "api/preparation.h"

#include <stdlib.h>

static bool share_a_size(const gk_build_entry *a, const gk_build_entry *b)
{
    const gk_recipe *left = &a->record.recipe, *right = &b->record.recipe;
    return left->fit_max && a->config_number == b->config_number && left->group == right->group &&
           left->fit_min == right->fit_min && left->fit_max == right->fit_max;
}

static int32_t known_size(const gk_build *build, const gk_build_entry *entry)
{
    if (!entry->record.recipe.fit_max)
        return entry->record.recipe.size;
    const gk_fitted_size *fitted = &build->fitted;
    return fitted->round == build->round && share_a_size(entry, fitted->entry) ? fitted->size : 0;
}

/* The atlases of one config follow one another. */
static gk_recipe_list recipes_of_config(const gk_build *build, size_t index)
{
    gk_build_entry *const *entries = build->entries.items;
    size_t first = index, end = index, number = entries[index]->config_number;
    while (first && entries[first - 1]->config_number == number)
        first--;
    while (end < build->entries.count && entries[end]->config_number == number)
        end++;
    return (gk_recipe_list){build->recipes.items + first, end - first};
}

gk_status gk_prepare(gk_build *build, size_t index, gk_inputs *inputs, gk_diag *diag,
                     gk_preparation *p)
{
    const gk_build_entry *entry = build->entries.items[index];
    const gk_recipe *recipe = &entry->record.recipe;
    *p = (gk_preparation){
        .context = {build->fonts, build->strings, gk_build_pool(build), inputs, &p->globs, diag},
        .request = {recipe, known_size(build, entry), .config = recipes_of_config(build, index)},
    };
    if (!p->context.pool)
        return GK_NO_MEMORY;
    gk_pool_in_stage(p->context.pool, "reading");
    if (recipe->config)
        GK_TRY(gk_inputs_add_file(inputs, recipe->config));
    for (size_t i = 0; i < build->entries.count; i++)
        if (i == index || (!p->request.size && share_a_size(entry, build->entries.items[i])))
            GK_TRY(GK_PUSH(&p->group, build->recipes.items[i]));
    p->request.fit_group = (gk_recipe_list){p->group.items, p->group.count};
    return gk_expand_globs(p->request.fit_group, gk_build_recipes(build), &p->globs);
}

void gk_preparation_free(gk_preparation *p)
{
    free(p->group.items);
    gk_expansions_free(&p->globs);
}
