/* The table of algorithms: which trials each of them searches by. */
#include "pack/algorithms.h"

#include <stdlib.h>
#include <string.h>

#include "pack/best/tiling.h"
#include "pack/methods/methods.h"

enum {
    SPACES_SPARE_STEPS = 20000000, /* its passes are quick, and it is meant to try every order */
    TILING_STEPS_PER_PAIR = 2000,  /* of rectangles, so that a small job stays quick */
    MOST_TILING_STEPS = 150000000,
};

typedef gk_status algorithm_fn(const gk_pack_job *job, gk_pool *pool, gk_result *result);

static const gk_order every_order[] = {GK_ORDER_HEIGHT, GK_ORDER_AREA, GK_ORDER_WIDTH,
                                       GK_ORDER_PERIMETER, GK_ORDER_LONGEST_SIDE};
static const gk_pose every_pose[] = {GK_POSE_GIVEN, GK_POSE_FLAT, GK_POSE_UPRIGHT};

/* Steps for what is unlikely to help: a few passes' worth, and never much time. */
static int64_t few_passes(const gk_pack_job *job)
{
    return GK_MIN(200000 + 250 * (int64_t)job->count, 4000000);
}

/* Searches by one method, in each order and pose that the job leaves open. */
static gk_status search_orders(const gk_pack_job *job, gk_trial trial, int64_t spare_steps,
                               gk_result *result)
{
    gk_trial trials[GK_COUNT(every_order) * GK_COUNT(every_pose)];
    size_t orders = job->rules.order == GK_ORDER_AUTO ? GK_COUNT(every_order) : 1;
    size_t poses = job->may_turn ? GK_COUNT(every_pose) : 1;
    for (size_t i = 0; i < orders * poses; i++) {
        trials[i] = trial;
        trials[i].order = orders > 1 ? every_order[i / poses] : job->rules.order;
        trials[i].pose = every_pose[i % poses];
        trials[i].optional = i >= poses;
        if (trial.method == gk_anchor_pass && trials[i].order == GK_ORDER_LONGEST_SIDE)
            trials[i].top_down = false; /* it fills from the corner */
    }
    return gk_search(job, trials, orders * poses, spare_steps * (int64_t)poses, result);
}

static gk_status search_anchor(const gk_pack_job *job, gk_pool *pool, gk_result *result)
{
    const gk_pack_rules *rules = &job->rules;
    (void)pool;
    bool grows = rules->order != GK_ORDER_AUTO && rules->power_of_two && rules->layers == 1;
    gk_trial trial = {.method = gk_anchor_pass, .top_down = true, .grows = grows};
    return search_orders(job, trial, few_passes(job), result);
}

static gk_status search_maxrects(const gk_pack_job *job, gk_pool *pool, gk_result *result)
{
    (void)pool;
    gk_trial trial = {.method = gk_maxrects_pass,
                      .heuristic = job->rules.heuristic,
                      .top_down = job->rules.heuristic == GK_HEURISTIC_BL};
    return search_orders(job, trial, few_passes(job), result);
}

static gk_status search_spaces(const gk_pack_job *job, gk_pool *pool, gk_result *result)
{
    (void)pool;
    return search_orders(job, (gk_trial){.method = gk_spaces_pass}, SPACES_SPARE_STEPS, result);
}

/* One of the searches that `best` runs side by side. */
typedef struct entry {
    algorithm_fn *search;
    gk_pack_job job;
    gk_result result;
} entry;

static gk_status run_entry(void *entries, size_t index, int worker)
{
    entry *own = (entry *)entries + index;
    (void)worker;
    return own->search(&own->job, NULL, &own->result);
}

/* Runs the entries, and takes the first of their best results if it beats that of an earlier
 * search. */
static gk_status compete(entry *entries, size_t count, gk_pool *pool, gk_result *result)
{
    if (!result->spots || gk_result_is_unbeatable(&entries[0].job, result))
        return GK_OK;
    gk_status status = gk_pool_run(pool, count, run_entry, entries);
    gk_result *winner = result;
    for (size_t i = 0; status == GK_OK && i < count; i++)
        if (gk_result_is_better(&entries[i].result, winner))
            winner = &entries[i].result;
    if (winner != result) {
        result->pages = winner->pages;
        result->page = winner->page;
        memcpy(result->spots, winner->spots, entries[0].job.count * sizeof *result->spots);
    }
    for (size_t i = 0; i < count; i++)
        free(entries[i].result.spots);
    return status;
}

/* The job's order says whether it tiles in rows or in columns. */
static gk_status search_tiling(const gk_pack_job *job, gk_pool *pool, gk_result *result)
{
    (void)pool;
    gk_trial trial = {.method = gk_tiling_pass, .order = job->rules.order, .refines = true};
    if (job->may_turn)
        trial.pose = trial.order == GK_ORDER_HEIGHT ? GK_POSE_UPRIGHT : GK_POSE_FLAT;
    return gk_search(job, &trial, 1, 0, result);
}

static gk_status search_best(const gk_pack_job *job, gk_pool *pool, gk_result *result)
{
    GK_TRY(search_anchor(job, pool, result));

    gk_pack_job share = *job;
    share.step_limit /= 4;
    entry others[] = {{.search = search_maxrects, .job = share},
                      {.search = search_maxrects, .job = share},
                      {.search = search_maxrects, .job = share},
                      {.search = search_spaces, .job = share}};
    for (gk_heuristic heuristic = 0; heuristic <= GK_HEURISTIC_BAF; heuristic++)
        others[heuristic].job.rules.heuristic = heuristic;
    GK_TRY(compete(others, GK_COUNT(others), pool, result));

    int64_t count = (int64_t)job->count;
    share.step_limit = GK_MIN(TILING_STEPS_PER_PAIR * count * count, MOST_TILING_STEPS);
    entry tilings[4]; /* in rows and in columns, and then both with turning */
    for (size_t i = 0; i < GK_COUNT(tilings); i++) {
        share.rules.order = i % 2 ? GK_ORDER_WIDTH : GK_ORDER_HEIGHT;
        share.may_turn = i >= 2;
        tilings[i] = (entry){search_tiling, share, {.pages = result->pages, .page = result->page}};
    }
    return compete(tilings, job->may_turn ? 4 : 2, pool, result);
}

static algorithm_fn *const algorithms[] = {
    [GK_ALGORITHM_ANCHOR] = search_anchor,
    [GK_ALGORITHM_MAXRECTS] = search_maxrects,
    [GK_ALGORITHM_SPACES] = search_spaces,
    [GK_ALGORITHM_BEST] = search_best,
};

gk_status gk_run_algorithm(const gk_pack_job *job, gk_pool *pool, gk_result *result)
{
    static const gk_trial fallbacks[] = {
        {.method = gk_anchor_pass, .order = GK_ORDER_HEIGHT, .top_down = true},
        {.method = gk_shelves_pass, .order = GK_ORDER_HEIGHT, .top_down = true},
    };
    GK_TRY(algorithms[job->rules.algorithm](job, pool, result));
    for (size_t i = 0; i < GK_COUNT(fallbacks) && result->cut_short; i++)
        GK_TRY(gk_search(job, &fallbacks[i], 1, 0, result));
    return GK_OK;
}
