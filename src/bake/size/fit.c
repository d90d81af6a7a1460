/* `fit`: the largest size at which every locale of an entry fits its pages. */
#include "bake/size/fit.h"

#include <stdlib.h>

#include "bake/rules.h"
#include "bake/size/no_room.h"
#include "bake/size/search.h"

typedef struct fitter {
    gk_bake_context context;
    const gk_content *own;
    gk_search_kind own_kind, other_kind;
    int32_t size;
    gk_trial kept; /* the latest of `own` */
} fitter;

/* Lowers the size until the content fits, but not below the least that `fit` allows. */
static gk_status fit_content(fitter *f, const gk_content *content, int32_t *roomy)
{
    bool is_own = content == f->own;
    if (is_own)
        gk_trial_free(&f->kept);
    gk_found_size found;
    gk_status status = gk_largest_size(&f->context, content, content->recipe->fit_min, f->size,
                                       is_own ? f->own_kind : f->other_kind, &found);
    if (status == GK_OK && !found.size)
        status = gk_explain_no_room(&f->context, &found.trial.drawn, found.trial.placed.no_room);
    f->size = found.size;
    *roomy = found.roomy;
    if (is_own)
        f->kept = found.trial;
    else
        gk_trial_free(&found.trial);
    return status;
}

static gk_status fit_recipe(fitter *f, const gk_recipe *recipe, int32_t *roomy)
{
    if (recipe == f->own->recipe)
        return fit_content(f, f->own, roomy);
    gk_content content;
    gk_status status = gk_content_choose(&f->context, recipe, NULL, &content);
    if (status == GK_OK)
        status = fit_content(f, &content, roomy);
    gk_content_free(&content);
    return status;
}

/* The caller frees the fitter's trial, also on failure. */
static gk_status fit_group(const gk_bake_context *context, gk_recipe_list group, fitter *f)
{
    /* Each locale gives its own warnings when it is baked. */
    gk_diag errors = gk_only_errors(context->diag);
    f->context = *context;
    f->context.diag = &errors;
    f->size = f->own->recipe->fit_max;
    int32_t *roomy = gk_zeroed(group.count, sizeof *roomy);
    gk_status status = roomy ? GK_OK : GK_NO_MEMORY;
    /* A smaller size may pack worse, so go round until no locale lowers the size. */
    for (size_t i = 0, agreeing = 0; agreeing < group.count && status == GK_OK;
         i = (i + 1) % group.count) {
        int32_t before = f->size;
        if (before > roomy[i])
            status = fit_recipe(f, group.items[i], &roomy[i]);
        agreeing = f->size == before ? agreeing + 1 : 1;
    }
    free(roomy);
    f->context.diag = NULL;
    return status;
}

static bool have_same_rects(const gk_drawn *a, const gk_drawn *b)
{
    bool are_same = a->rects.count == b->rects.count;
    for (size_t i = 0; are_same && i < a->rects.count; i++)
        are_same = a->rects.items[i].width == b->rects.items[i].width &&
                   a->rects.items[i].height == b->rects.items[i].height &&
                   a->rects.items[i].may_rotate == b->rects.items[i].may_rotate;
    return are_same;
}

gk_status gk_fit_size(const gk_bake_context *context, const gk_content *own, gk_recipe_list group,
                      int32_t *size)
{
    fitter f = {.own = own, .own_kind = GK_SEARCH_SIZE, .other_kind = GK_SEARCH_SIZE};
    gk_status status = fit_group(context, group, &f);
    gk_trial_free(&f.kept);
    *size = f.size;
    return status;
}

/* Completes the kept trial at the size that was found: its sprites, and its places. */
static gk_status complete(const gk_bake_context *context, fitter *f)
{
    gk_trial *kept = &f->kept;
    if (kept->drawn.line.size != f->size)
        gk_trial_free(kept);
    if (!kept->drawn.items) {
        gk_drawn measured = kept->drawn;
        gk_diag errors = gk_only_errors(context->diag);
        gk_bake_context quiet = *context;
        quiet.diag = &errors;
        gk_status status = gk_draw(&quiet, f->own, f->size, &kept->drawn);
        if (!have_same_rects(&measured, &kept->drawn))
            gk_placed_free(&kept->placed);
        gk_drawn_free(&measured);
        GK_TRY(status);
    }
    gk_pack_rules rules = gk_limited_rules(f->own->recipe);
    return kept->placed.rects ? GK_OK
                              : gk_place_afresh(&kept->drawn, &rules, context->pool, &kept->placed);
}

gk_status gk_draw_to_fit(const gk_bake_context *context, const gk_content *own,
                         gk_recipe_list group, gk_drawn *drawn, gk_placed *placed)
{
    fitter f = {.own = own, .own_kind = GK_SEARCH_AND_KEEP, .other_kind = GK_SEARCH_SIZE};
    gk_status status = fit_group(context, group, &f);
    if (status == GK_OK)
        status = complete(context, &f);
    if (status == GK_OK && f.kept.placed.no_room.kind != GK_FITS) {
        /* A forecast was wrong. */
        f.own_kind = f.other_kind = GK_SEARCH_DRAWING;
        status = fit_group(context, group, &f);
        if (status == GK_OK)
            status = complete(context, &f);
    }
    *drawn = f.kept.drawn;
    if (placed)
        *placed = f.kept.placed;
    else
        gk_placed_free(&f.kept.placed);
    return status == GK_OK ? gk_set_size(own, f.size, context->diag, &drawn->line) : status;
}
