/* The stages of a bake, in order. Each takes the results of the earlier ones, and gives its own. */
#include "bake/bake.h"

#include <stdlib.h>

#include "bake/compose.h"
#include "bake/describe.h"
#include "bake/engine_faults.h"
#include "bake/exact.h"
#include "bake/kern.h"
#include "bake/place/by_use.h"
#include "bake/place/stable.h"
#include "bake/rules.h"
#include "bake/size/fit.h"
#include "bake/size/no_room.h"
#include "bake/size/savings.h"
#include "bake/strings/stage.h"
#include "base/system.h"

/* From this many rectangles on, packing takes long enough for kerning to run beside it. */
enum { LONG_PACKING = 4000 };

/* Counts the time since `start` towards a stage, and returns the start of the next. */
static double count_time(gk_bake_log *log, gk_stage stage, double start)
{
    double now = gk_now();
    log->seconds[stage] += now - start;
    return now;
}

/* ---- Placing and kerning, which do not need each other ---- */

typedef struct two_tasks {
    const gk_drawn *drawn;
    gk_bake_log *log;
    gk_placed *placed;
    gk_pairs *pairs;
} two_tasks;

static gk_status place(const two_tasks *t, gk_pool *pool)
{
    double start = gk_now();
    gk_pack_rules rules = gk_limited_rules(t->drawn->content->recipe);
    gk_status status = GK_OK;
    if (!t->placed->rects) /* `fit` leaves it packed */
        status = gk_place_afresh(t->drawn, &rules, pool, t->placed);
    if (status == GK_OK && t->drawn->content->recipe->by_use)
        status = gk_place_by_use(t->drawn, &rules, pool, t->placed);
    count_time(t->log, GK_STAGE_PLACE, start);
    return status;
}

static gk_status kern(const two_tasks *t, gk_pool *pool)
{
    double start = gk_now();
    gk_status status = gk_kern(t->drawn, pool, t->pairs);
    count_time(t->log, GK_STAGE_KERN, start);
    return status;
}

static gk_status place_or_kern(void *tasks, size_t index, int worker)
{
    (void)worker;
    return index == 0 ? place(tasks, NULL) : kern(tasks, NULL);
}

/* GK_BAD_INPUT means too many kerning pairs, and is not yet reported. */
static gk_status run_both(two_tasks *t, gk_pool *pool)
{
    if (!t->placed->kept_previous) {
        gk_pool_in_stage(pool, "packing");
        bool packer_uses_threads =
            t->drawn->content->recipe->packing.algorithm == GK_ALGORITHM_BEST;
        if (t->drawn->rects.count >= LONG_PACKING && !packer_uses_threads)
            return gk_pool_run(pool, 2, place_or_kern, t);
        GK_TRY(place(t, pool));
    }
    return t->placed->no_room.kind == GK_FITS ? kern(t, gk_pool_in_stage(pool, "kerning")) : GK_OK;
}

static gk_status place_and_kern(const gk_bake_context *context, const gk_previous_layout *previous,
                                two_tasks *t)
{
    const gk_recipe *recipe = t->drawn->content->recipe;
    bool is_drawn = t->drawn->no_room.kind == GK_FITS;
    if (is_drawn && !t->drawn->rects.count)
        return gk_error(context->diag, gk_recipe_place(recipe, "chars"), "no-ink",
                        "%s would be empty: none of its characters or images draws anything",
                        recipe->name);
    double start = gk_now();
    if (is_drawn && previous)
        GK_TRY(gk_place_as_before(context, t->drawn, previous, t->placed));
    count_time(t->log, GK_STAGE_PLACE, start);
    gk_status status = run_both(t, context->pool);
    return status == GK_BAD_INPUT ? gk_refuse_kerning(recipe, context->diag) : status;
}

/* ---- The bake ---- */

/* What is needed only until the pages and the descriptor are made. */
typedef struct results {
    gk_content content;
    gk_drawn drawn;
    gk_placed placed;
} results;

static gk_status note_page_use(const gk_drawn *drawn, const gk_placed *placed, gk_baked *baked)
{
    baked->page_gained = gk_zeroed(placed->pages.count, sizeof *baked->page_gained);
    if (!baked->page_gained)
        return GK_NO_MEMORY;
    baked->covered_texels = gk_covered_texels(drawn);
    for (size_t i = 0; placed->kept_previous && i < drawn->rects.count; i++)
        baked->page_gained[placed->rects[i].page] |= !placed->rects[i].fixed;
    return GK_OK;
}

static gk_status run_stages(const gk_bake_context *context, const gk_bake_request *request,
                            results *r, gk_baked *baked, gk_bake_log *log)
{
    const gk_recipe *recipe = request->recipe;
    double start = gk_now();
    GK_TRY(gk_content_choose(context, recipe, &log->missing, &r->content));
    start = count_time(log, GK_STAGE_CHOOSE, start);

    if (!request->size && recipe->fit_max) {
        GK_TRY(gk_draw_to_fit(context, &r->content, request->fit_group, &r->drawn,
                              request->previous ? NULL : &r->placed));
    } else {
        GK_TRY(gk_refuse_if_far_too_large(context, &r->content, request->size));
        GK_TRY(gk_draw(context, &r->content, request->size, &r->drawn));
    }
    count_time(log, GK_STAGE_DRAW, start);

    gk_pairs *pairs = &baked->descriptor.pairs;
    GK_TRY(place_and_kern(context, request->previous,
                          &(two_tasks){&r->drawn, log, &r->placed, pairs}));
    if (r->placed.no_room.kind != GK_FITS) {
        gk_drawn_drop_sprites(&r->drawn);
        return gk_explain_no_room(context, &r->drawn, r->placed.no_room);
    }
    GK_TRY(gk_check_pairs(recipe, pairs, context->diag));
    if (recipe->by_use)
        GK_TRY(gk_note_if_not_by_use(&r->drawn, &r->placed, context->diag));

    start = gk_now();
    GK_TRY(gk_note_savings(context, &r->drawn, &r->placed));
    start = count_time(log, GK_STAGE_PLACE, start);
    GK_TRY(note_page_use(&r->drawn, &r->placed, baked));
    GK_TRY(gk_compose_pages(&r->drawn, &r->placed, context->pool, baked));
    GK_TRY(gk_describe(&r->drawn, &r->placed, baked->pages, &baked->descriptor));
    if (gk_recipe_writes(recipe, GK_FORMAT_MSDF_ATLAS))
        GK_TRY(gk_describe_exactly(context, &r->drawn, &baked->descriptor));
    start = count_time(log, GK_STAGE_COMPOSE, start);

    if (recipe->strings.is_given)
        GK_TRY(gk_finish_strings(context, request, &r->content, baked, &log->overflows));
    gk_warn_of_engine_faults(recipe, &baked->descriptor, context->diag);
    count_time(log, GK_STAGE_STRINGS, start);
    return gk_composer_take_sprites(baked->composer, &r->drawn, &r->content.images);
}

gk_status gk_bake(const gk_bake_context *context, const gk_bake_request *request, gk_baked *baked,
                  gk_bake_log *log)
{
    *baked = (gk_baked){0};
    results r = {0};
    gk_status status = run_stages(context, request, &r, baked, log);
    baked->charset = r.content.charset;
    r.content.charset = NULL;
    gk_take_strings(&r.content.strings, &baked->strings);
    gk_placed_free(&r.placed);
    gk_drawn_free(&r.drawn);
    gk_content_free(&r.content);
    return status;
}

void gk_baked_free(gk_baked *baked)
{
    gk_composer_free(baked->composer);
    free(baked->pages);
    free(baked->page_gained);
    gk_charset_free(baked->charset);
    gk_baked_strings_free(&baked->strings);
    gk_descriptor_free(&baked->descriptor);
    *baked = (gk_baked){0};
}

void gk_bake_log_free(gk_bake_log *log)
{
    free(log->missing.origins.items);
    gk_arena_free(&log->missing.arena);
    free(log->overflows.list.items);
    gk_arena_free(&log->overflows.arena);
    *log = (gk_bake_log){0};
}

static int compare_with_origin(const void *id, const void *origin)
{
    return GK_COMPARE(*(const uint32_t *)id, ((const gk_origin *)origin)->codepoint);
}

gk_origin gk_baked_origin(const gk_baked *baked, uint32_t id)
{
    const gk_origins *shaped = &baked->strings.shaped_ids;
    const gk_origin *found =
        gk_find_sorted(&id, shaped->items, shaped->count, sizeof *found, compare_with_origin);
    return found ? *found : gk_charset_origin(baked->charset, id);
}
