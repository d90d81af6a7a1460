/* Finding the largest size at which one atlas fits its pages.
 *
 * A smaller size may pack worse, so the answer depends on which sizes are asked about. They are
 * always those of one bisection, as users' atlases depend on it. But few of them need a trial. The
 * likely answer is tried first, and its rectangles then settle every size that is not close. */
#include "bake/size/search.h"

#include <stdlib.h>

#include "bake/draw/measure.h"
#include "bake/rules.h"
#include "bake/size/forecast.h"

enum {
    MOST_TRIALS = 13, /* the likely size, the largest, and a bisection of GK_MAX_SIZE sizes */
    FIRST_SAMPLE = 24,
    SECOND_SAMPLE = 192,
    LEAST_TO_SAMPLE = 64, /* rectangles; with fewer, a trial costs little more */
};

typedef enum verdict { UNKNOWN, FITS, DOES_NOT_FIT } verdict;

typedef struct outcome {
    int32_t size;
    verdict verdict;
    bool is_over_by_area;
    gk_forecast forecast;
} outcome;

typedef struct search {
    const gk_bake_context *context;
    const gk_content *content;
    gk_search_kind kind;
    gk_sizes sizes;
    gk_forecast bounds; /* of every glyph, or empty */
    outcome outcomes[MOST_TRIALS];
    size_t count;
    gk_found_size *found;
} search;

void gk_trial_free(gk_trial *trial)
{
    gk_placed_free(&trial->placed);
    gk_drawn_free(&trial->drawn);
}

/* ---- Trials ---- */

/* `best` starts as `anchor` does, and the rest of it is slow. */
static gk_status pack_trial(const search *s, gk_trial *trial)
{
    gk_pack_rules rules = gk_limited_rules(s->content->recipe), quick = rules;
    quick.algorithm = GK_ALGORITHM_ANCHOR;
    if (rules.algorithm == GK_ALGORITHM_BEST) {
        GK_TRY(gk_place_afresh(&trial->drawn, &quick, NULL, &trial->placed));
        bool fits = trial->placed.no_room.kind == GK_FITS;
        gk_placed_free(&trial->placed);
        if (fits)
            return GK_OK;
    }
    return gk_place_afresh(&trial->drawn, &rules, s->context->pool, &trial->placed);
}

/* The trial to keep is that of the largest size that fits, or else that of the least size. */
static bool is_worth_keeping(const gk_trial *trial, const gk_trial *kept)
{
    bool fits = trial->placed.no_room.kind == GK_FITS;
    if (!kept->drawn.content || fits != (kept->placed.no_room.kind == GK_FITS))
        return !kept->drawn.content || fits;
    return fits == (trial->drawn.line.size > kept->drawn.line.size);
}

static gk_status try_size(search *s, int32_t size, bool draws, verdict *result)
{
    gk_trial trial = {0};
    gk_status status = (draws ? gk_draw : gk_measure)(s->context, s->content, size, &trial.drawn);
    if (status == GK_OK)
        status = pack_trial(s, &trial);
    *result = trial.placed.no_room.kind == GK_FITS ? FITS : DOES_NOT_FIT;
    if (*result != FITS || s->kind != GK_SEARCH_AND_KEEP)
        gk_drawn_drop_sprites(&trial.drawn);
    outcome *own = &s->outcomes[s->count++];
    *own = (outcome){size, *result, .is_over_by_area = trial.drawn.no_room.kind == GK_NO_ROOM_AREA};
    if (status == GK_OK)
        status = gk_forecast_from_drawn(&trial.drawn, &own->forecast);
    if (is_worth_keeping(&trial, &s->found->trial)) {
        gk_trial_free(&s->found->trial);
        s->found->trial = trial;
    } else {
        gk_trial_free(&trial);
    }
    return status;
}

/* ---- Verdicts without a trial ----
 *
 * Glyphs that look alike share a rectangle, and more of them do at a smaller size. So a trial can
 * show that a larger size does not fit, and that a smaller one does, but not the reverse. */

/* The nearest trial at this size or above it (1), or at it or below it (-1). NULL if none is. */
static const outcome *nearest(const search *s, int32_t size, int direction)
{
    const outcome *best = NULL;
    for (const outcome *each = s->outcomes; each < s->outcomes + s->count; each++)
        if ((each->size - size) * direction >= 0 &&
            (!best || (each->size - best->size) * direction < 0))
            best = each;
    return best;
}

static bool is_clearly_too_large(const outcome *below, const gk_prospect *prospect)
{
    gk_page_use use = gk_prospect_use(prospect, GK_LEAN_SMALL);
    gk_page_use failed = gk_forecast_use(&below->forecast, GK_LEAN_NONE);
    if (use.has_too_large || use.fill > 1)
        return true;
    return below->verdict == DOES_NOT_FIT && below->forecast.is_exact && !failed.has_too_large &&
           use.fill > failed.fill * (1 + use.luck);
}

static bool is_clearly_smaller(const outcome *above, const gk_prospect *prospect)
{
    gk_page_use use = gk_prospect_use(prospect, GK_LEAN_LARGE);
    return above && above->verdict == FITS && !use.has_too_large &&
           use.fill * (1 + use.luck) < gk_forecast_use(&above->forecast, GK_LEAN_NONE).fill;
}

static bool is_worth_a_sample(const gk_prospect *prospect)
{
    return prospect->forecast->inks.count >= LEAST_TO_SAMPLE;
}

static bool is_coarse(const gk_prospect *prospect)
{
    return gk_prospect_use(prospect, GK_LEAN_NONE).is_coarse;
}

/* Both of these set *prospect to what they went by, if they had anything. */
static gk_status judge_from_below(const search *s, int32_t size, gk_prospect *prospect,
                                  verdict *result)
{
    const outcome *below = nearest(s, size, -1);
    if (!below)
        return GK_OK;
    *prospect = gk_prospect_at(&below->forecast, size);
    bool is_too_large = below->is_over_by_area || is_clearly_too_large(below, prospect);
    bool may_look_closer = !is_too_large && below->forecast.is_exact && !is_coarse(prospect);
    if (may_look_closer && is_worth_a_sample(prospect)) {
        GK_TRY(gk_prospect_sample(s->context, prospect));
        is_too_large = is_clearly_too_large(below, prospect);
    }
    if (may_look_closer && !is_too_large &&
        prospect->recipe->packing.algorithm == GK_ALGORITHM_ANCHOR) {
        size_t pages;
        GK_TRY(gk_prospect_pack(prospect, GK_LEAN_SMALL, &pages));
        is_too_large = !pages;
    }
    *result = is_too_large ? DOES_NOT_FIT : UNKNOWN;
    return GK_OK;
}

static gk_status judge_from_above(const search *s, int32_t size, gk_prospect *prospect,
                                  verdict *result)
{
    const outcome *above = nearest(s, size, 1);
    if (above && !above->forecast.is_exact)
        above = NULL;
    if (!above && !s->bounds.content)
        return GK_OK;
    *prospect = gk_prospect_at(above ? &above->forecast : &s->bounds, size);
    size_t pages = is_clearly_smaller(above, prospect);
    bool may_look_closer = !pages && !is_coarse(prospect);
    if (may_look_closer)
        GK_TRY(gk_prospect_pack(prospect, GK_LEAN_LARGE, &pages));
    if (may_look_closer && !pages && is_worth_a_sample(prospect)) {
        GK_TRY(gk_prospect_sample(s->context, prospect));
        pages = is_clearly_smaller(above, prospect);
        if (!pages)
            GK_TRY(gk_prospect_pack(prospect, GK_LEAN_LARGE, &pages));
    }
    *result = pages ? FITS : UNKNOWN;
    return GK_OK;
}

/* Whether the size is likely to fit, and the next one is not. */
static gk_status is_likely_the_answer(const search *s, gk_prospect prospect, bool *is_likely)
{
    const outcome *above = nearest(s, prospect.size, 1);
    size_t pages[2] = {0};
    for (size_t i = 0; i < 2 && (!above || above->size > prospect.size); i++, prospect.size++)
        GK_TRY(gk_prospect_pack(&prospect, GK_LEAN_NONE, &pages[i]));
    *is_likely = pages[0] && !pages[1] && !(above && above->verdict == FITS);
    return GK_OK;
}

static gk_status judge(search *s, int32_t size, verdict *result)
{
    const outcome *same = nearest(s, size, 1);
    gk_prospect prospect = {0};
    *result = same && same->size == size ? same->verdict : UNKNOWN;
    if (s->kind != GK_SEARCH_DRAWING && *result == UNKNOWN)
        GK_TRY(judge_from_below(s, size, &prospect, result));
    if (s->kind != GK_SEARCH_DRAWING && *result == UNKNOWN)
        GK_TRY(judge_from_above(s, size, &prospect, result));
    if (*result != UNKNOWN)
        return GK_OK;
    bool draws = s->kind == GK_SEARCH_DRAWING || !gk_can_measure_undrawn(s->content, size);
    if (!draws && s->kind == GK_SEARCH_AND_KEEP && prospect.forecast &&
        !gk_measuring_saves_much(s->content, size))
        GK_TRY(is_likely_the_answer(s, prospect, &draws));
    return try_size(s, size, draws, result);
}

/* ---- The search ---- */

/* Sets *index to that of the likely answer, and *is_roomy if that is the largest size by far. */
static gk_status guess(search *s, size_t *index, bool *is_roomy)
{
    gk_bake_context silent = *s->context;
    silent.diag = &(gk_diag){0};
    size_t count = s->content->items.list.count, last = s->sizes.count - 1;
    gk_forecast part;
    gk_status status = gk_forecast_from_bounds(&silent, s->content, s->sizes.items[last],
                                               count / FIRST_SAMPLE + 1, &part);
    *index = gk_size_by_area(&part, &s->sizes);
    int32_t size = s->sizes.items[*index];
    gk_prospect prospect = gk_prospect_at(&part, size);
    *is_roomy = *index == last && gk_prospect_use(&prospect, GK_LEAN_NONE).fill < 0.6;
    gk_forecast_free(&part);
    if (status != GK_OK || (*is_roomy && s->kind == GK_SEARCH_AND_KEEP))
        return status;

    /* The bounds of every glyph can show that the largest size fits, with no trial at all. */
    bool takes_all = gk_is_few(count) || (*index == last && s->kind == GK_SEARCH_SIZE);
    gk_forecast *forecast = takes_all ? &s->bounds : &part;
    size_t stride = takes_all ? 1 : GK_CLAMP(count / SECOND_SAMPLE, 4, 32);
    status = gk_forecast_from_bounds(&silent, s->content, size, stride, forecast);
    if (status == GK_OK)
        status = gk_size_by_packing(&silent, forecast, GK_LEAN_NONE, &s->sizes, index, NULL);
    else
        gk_forecast_free(forecast);
    gk_forecast_free(&part);
    return status;
}

static gk_status try_likely_size(search *s)
{
    size_t index = s->sizes.count - 1;
    bool is_roomy = false;
    gk_status status = guess(s, &index, &is_roomy);
    if (status == GK_OK)
        status = gk_set_size(s->content, s->sizes.items[index], &(gk_diag){0}, &(gk_line){0});
    if (status == GK_NO_MEMORY)
        return status;
    /* A font may refuse a size. That is an error only if the bisection asks about it. */
    int32_t size = s->sizes.items[status == GK_OK ? index : s->sizes.count - 1];
    verdict result;
    if (s->kind == GK_SEARCH_SIZE)
        return judge(s, size, &result);
    return try_size(s, size, is_roomy || !gk_measuring_saves_much(s->content, size), &result);
}

/* The largest size that is so much smaller than the answer that it surely fits. */
static int32_t find_roomy_size(const search *s)
{
    const outcome *above = nearest(s, s->found->size, 1);
    bool is_tried = above && above->verdict == FITS;
    if (!is_tried && !s->bounds.content)
        return 0;
    const gk_forecast *forecast = is_tried ? &above->forecast : &s->bounds;
    gk_prospect answer = gk_prospect_at(forecast, is_tried ? above->size : s->found->size);
    double fill = gk_prospect_use(&answer, GK_LEAN_SMALL).fill;
    int32_t low = 0, high = s->found->size;
    while (high - low > 1) {
        gk_prospect prospect = gk_prospect_at(forecast, (low + high) / 2);
        gk_page_use use = gk_prospect_use(&prospect, GK_LEAN_LARGE);
        *(!use.has_too_large && use.fill * (1 + use.luck) < fill ? &low : &high) = prospect.size;
    }
    return low;
}

static gk_status bisect(search *s)
{
    gk_found_size *found = s->found;
    if (s->kind != GK_SEARCH_DRAWING)
        GK_TRY(try_likely_size(s));
    for (size_t low = 0, high = s->sizes.count, next = high - 1; low < high;
         next = (low + high) / 2) {
        verdict result;
        GK_TRY(judge(s, s->sizes.items[next], &result));
        if (result == FITS) {
            found->size = s->sizes.items[next];
            low = next + 1;
        } else {
            high = next;
        }
    }
    bool has_gaps =
        s->sizes.items[s->sizes.count - 1] - s->content->recipe->fit_min >= (int32_t)s->sizes.count;
    if (found->size && s->kind != GK_SEARCH_DRAWING && !has_gaps)
        found->roomy = find_roomy_size(s);
    if (found->trial.drawn.line.size != (found->size ? found->size : s->sizes.items[0]))
        gk_trial_free(&found->trial);
    if (found->size || found->trial.drawn.content)
        return GK_OK;
    GK_TRY(gk_measure(s->context, s->content, s->sizes.items[0], &found->trial.drawn));
    return pack_trial(s, &found->trial);
}

gk_status gk_largest_size(const gk_bake_context *context, const gk_content *content, int32_t least,
                          int32_t most, gk_search_kind kind, gk_found_size *found)
{
    *found = (gk_found_size){0};
    search s = {context, content, kind, .found = found};
    /* Images alone are the same at every size. */
    if (!content->chain.fonts.count) {
        s.kind = GK_SEARCH_DRAWING;
        least = most;
    }
    gk_list_sizes(content, least, most, 1, &s.sizes);
    gk_status status = bisect(&s);
    for (size_t i = 0; i < s.count; i++)
        gk_forecast_free(&s.outcomes[i].forecast);
    gk_forecast_free(&s.bounds);
    return status;
}
