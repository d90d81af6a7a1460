/* `fit`: the largest size at which every locale of an entry fits its pages. */
#include "bake/size/fit.h"

#include "bake/size/no_room.h"
#include "bake/size/search.h"

/* Lowers *size until the content fits, but not below the least that `fit` allows. */
static gk_status fit_content(const gk_bake_context *context, const gk_content *content,
                             int32_t *size)
{
    gk_trial last;
    gk_status status =
        gk_largest_size(context, content, content->recipe->fit_min, *size, size, &last);
    if (status == GK_OK && !*size)
        status = gk_explain_no_room(context, &last.drawn, last.placed.no_room);
    gk_trial_free(&last);
    return status;
}

static gk_status fit_recipe(const gk_bake_context *context, const gk_recipe *recipe, int32_t *size)
{
    gk_content content;
    gk_status status = gk_content_choose(context, recipe, NULL, &content);
    if (status == GK_OK)
        status = fit_content(context, &content, size);
    gk_content_free(&content);
    return status;
}

gk_status gk_fit_size(const gk_bake_context *context, const gk_content *own, gk_recipe_list group,
                      int32_t *size)
{
    /* Each locale gives its own warnings when it is baked. */
    gk_bake_context quiet = *context;
    gk_diag errors = gk_only_errors(context->diag);
    quiet.diag = &errors;

    /* A smaller size may pack worse, so go round until no locale lowers the size. */
    *size = own->recipe->fit_max;
    for (size_t i = 0, agreeing = 0; agreeing < group.count; i = (i + 1) % group.count) {
        int32_t before = *size;
        GK_TRY(group.items[i] == own->recipe ? fit_content(&quiet, own, size)
                                             : fit_recipe(&quiet, group.items[i], size));
        agreeing = *size == before ? agreeing + 1 : 1;
    }
    return GK_OK;
}
