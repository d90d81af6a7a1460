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

gk_status gk_prepare(gk_build *build, size_t index, gk_inputs *inputs, gk_diag *diag,
                     gk_preparation *p)
{
    const gk_build_entry *entry = build->entries.items[index];
    const gk_recipe *recipe = &entry->record.recipe;
    gk_recipe_list config = {build->recipes.items + entry->first_of_config, entry->count_of_config};
    *p = (gk_preparation){
        .context = {build->fonts, build->strings, gk_build_pool(build), inputs, &p->globs, diag},
        .request = {recipe, known_size(build, entry), .config = config},
    };
    if (!p->context.pool)
        return GK_NO_MEMORY;
    gk_pool_in_stage(p->context.pool, "reading");
    if (recipe->config)
        GK_TRY(gk_inputs_add_file(inputs, recipe->config));
    bool searches = recipe->fit_max && !p->request.size;
    size_t first = searches ? entry->first_of_config : index;
    for (size_t i = first; i < first + (searches ? config.count : 1); i++)
        if (i == index || share_a_size(entry, build->entries.items[i]))
            GK_TRY(GK_PUSH(&p->group, build->recipes.items[i]));
    p->request.fit_group = (gk_recipe_list){p->group.items, p->group.count};
    return gk_expand_globs(p->request.fit_group, gk_build_writers(build), &p->globs);
}

void gk_preparation_free(gk_preparation *p)
{
    free(p->group.items);
    gk_expansions_free(&p->globs);
}
