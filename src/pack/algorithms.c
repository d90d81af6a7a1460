/* The table of algorithms: which strategies each of them uses. */
#include "pack/algorithms.h"

#include <stdlib.h>
#include <string.h>

#include "pack/best/tiling.h"
#include "pack/methods/methods.h"

enum {
    SPACES_SPARE_STEPS = 20000000, /* its passes are quick, and it is meant to try every order */
    /* Multiplied by the square of the number of rectangles, so that a small input stays quick. */
    TILING_STEPS_PER_PAIR = 2000,
    MOST_TILING_STEPS = 150000000,
};

typedef gk_status algorithm_fn(const gk_pack_input *input, gk_pool *pool, gk_result *result);

static const gk_order every_order[] = {GK_ORDER_HEIGHT, GK_ORDER_AREA, GK_ORDER_WIDTH,
                                       GK_ORDER_PERIMETER, GK_ORDER_LONGEST_SIDE};
static const gk_orientation every_orientation[] = {GK_ORIENTATION_GIVEN, GK_ORIENTATION_WIDE,
                                                   GK_ORIENTATION_TALL};

/* The steps allowed for work that is unlikely to help: enough for a few passes, but never much
 * time. */
static int64_t few_passes(const gk_pack_input *input)
{
    return GK_MIN(200000 + 250 * (int64_t)input->count, 4000000);
}

/* Searches with one method, in each order and orientation that the input allows. */
static gk_status search_orders(const gk_pack_input *input, gk_strategy strategy,
                               int64_t spare_steps, gk_result *result)
{
    gk_strategy strategies[GK_COUNT(every_order) * GK_COUNT(every_orientation)];
    size_t orders = input->rules.order == GK_ORDER_AUTO ? GK_COUNT(every_order) : 1;
    size_t orientations = input->may_turn ? GK_COUNT(every_orientation) : 1;
    for (size_t i = 0; i < orders * orientations; i++) {
        strategies[i] = strategy;
        strategies[i].order = orders > 1 ? every_order[i / orientations] : input->rules.order;
        strategies[i].orientation = every_orientation[i % orientations];
        strategies[i].optional = i >= orientations;
        if (strategy.method == gk_anchor_pass && strategies[i].order == GK_ORDER_LONGEST_SIDE)
            strategies[i].top_down = false; /* it fills from the corner */
    }
    return gk_search(input, strategies, orders * orientations, spare_steps * (int64_t)orientations,
                     result);
}

static gk_status search_anchor(const gk_pack_input *input, gk_pool *pool, gk_result *result)
{
    const gk_pack_rules *rules = &input->rules;
    (void)pool;
    bool grows = rules->order != GK_ORDER_AUTO && rules->power_of_two && rules->layers == 1;
    gk_strategy strategy = {.method = gk_anchor_pass, .top_down = true, .grows = grows};
    return search_orders(input, strategy, few_passes(input), result);
}

static gk_status search_maxrects(const gk_pack_input *input, gk_pool *pool, gk_result *result)
{
    (void)pool;
    gk_strategy strategy = {.method = gk_maxrects_pass,
                            .heuristic = input->rules.heuristic,
                            .top_down = input->rules.heuristic == GK_HEURISTIC_BL};
    return search_orders(input, strategy, few_passes(input), result);
}

static gk_status search_spaces(const gk_pack_input *input, gk_pool *pool, gk_result *result)
{
    (void)pool;
    return search_orders(input, (gk_strategy){.method = gk_spaces_pass}, SPACES_SPARE_STEPS,
                         result);
}

/* One of the searches that `best` runs in parallel. */
typedef struct parallel_search {
    algorithm_fn *search;
    gk_pack_input input;
    gk_result result;
} parallel_search;

static gk_status run_search(void *searches, size_t index, int worker)
{
    parallel_search *own = (parallel_search *)searches + index;
    (void)worker;
    return own->search(&own->input, NULL, &own->result);
}

/* Runs the searches, and replaces `result`, which comes from an earlier search, if one of them is
 * better. Of equally good ones, the first wins. */
static gk_status keep_best_of(parallel_search *searches, size_t count, gk_pool *pool,
                              gk_result *result)
{
    if (!result->placements || gk_result_is_unbeatable(&searches[0].input, result))
        return GK_OK;
    gk_status status = gk_pool_run(pool, count, run_search, searches);
    gk_result *winner = result;
    for (size_t i = 0; status == GK_OK && i < count; i++)
        if (gk_result_is_better(&searches[i].result, winner))
            winner = &searches[i].result;
    if (winner != result) {
        result->pages = winner->pages;
        result->page = winner->page;
        memcpy(result->placements, winner->placements,
               searches[0].input.count * sizeof *result->placements);
    }
    for (size_t i = 0; i < count; i++)
        free(searches[i].result.placements);
    return status;
}

/* The input's order says whether it tiles in rows or in columns. */
static gk_status search_tiling(const gk_pack_input *input, gk_pool *pool, gk_result *result)
{
    (void)pool;
    gk_strategy strategy = {.method = gk_tiling_pass, .order = input->rules.order, .refines = true};
    if (input->may_turn)
        strategy.orientation =
            strategy.order == GK_ORDER_HEIGHT ? GK_ORIENTATION_TALL : GK_ORIENTATION_WIDE;
    return gk_search(input, &strategy, 1, 0, result);
}

static gk_status search_best(const gk_pack_input *input, gk_pool *pool, gk_result *result)
{
    GK_TRY(search_anchor(input, pool, result));

    gk_pack_input share = *input;
    share.step_limit /= 4;
    parallel_search others[] = {{.search = search_maxrects, .input = share},
                                {.search = search_maxrects, .input = share},
                                {.search = search_maxrects, .input = share},
                                {.search = search_spaces, .input = share}};
    for (gk_heuristic heuristic = 0; heuristic <= GK_HEURISTIC_BAF; heuristic++)
        others[heuristic].input.rules.heuristic = heuristic;
    GK_TRY(keep_best_of(others, GK_COUNT(others), pool, result));

    int64_t count = (int64_t)input->count;
    share.step_limit = GK_MIN(TILING_STEPS_PER_PAIR * count * count, MOST_TILING_STEPS);
    parallel_search tilings[4]; /* in rows and in columns, and then both with turning */
    for (size_t i = 0; i < GK_COUNT(tilings); i++) {
        share.rules.order = i % 2 ? GK_ORDER_WIDTH : GK_ORDER_HEIGHT;
        share.may_turn = i >= 2;
        tilings[i] =
            (parallel_search){search_tiling, share, {.pages = result->pages, .page = result->page}};
    }
    return keep_best_of(tilings, input->may_turn ? 4 : 2, pool, result);
}

static algorithm_fn *const algorithms[] = {
    [GK_ALGORITHM_ANCHOR] = search_anchor,
    [GK_ALGORITHM_MAXRECTS] = search_maxrects,
    [GK_ALGORITHM_SPACES] = search_spaces,
    [GK_ALGORITHM_BEST] = search_best,
};

gk_status gk_run_algorithm(const gk_pack_input *input, gk_pool *pool, gk_result *result)
{
    static const gk_strategy fallbacks[] = {
        {.method = gk_anchor_pass, .order = GK_ORDER_HEIGHT, .top_down = true},
        {.method = gk_shelves_pass, .order = GK_ORDER_HEIGHT, .top_down = true},
    };
    GK_TRY(algorithms[input->rules.algorithm](input, pool, result));
    for (size_t i = 0; i < GK_COUNT(fallbacks) && result->cut_short; i++)
        GK_TRY(gk_search(input, &fallbacks[i], 1, 0, result));
    return GK_OK;
}
