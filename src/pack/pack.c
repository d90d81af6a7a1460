/* Rectangles in, placements out: the table of algorithms, and what they all share. */
#include "pack/pack.h"

#include <stdlib.h>

#include "pack/search.h"

static const gk_order every_order[] = {GK_ORDER_HEIGHT, GK_ORDER_AREA, GK_ORDER_WIDTH,
                                       GK_ORDER_PERIMETER, GK_ORDER_LONGEST_SIDE};
static const gk_pose every_pose[] = {GK_POSE_GIVEN, GK_POSE_FLAT, GK_POSE_UPRIGHT};

/* Steps for what is unlikely to help: so many for the job, and so many more for each rectangle. */
typedef struct spare {
    int64_t base, each;
} spare;

static const spare few_passes = {200000, 250}, many_passes = {20000000, 250};

/* Searches by one method, in each order and pose that the job leaves open. */
static gk_status search_orders(const gk_job *job, gk_trial trial, spare steps, gk_result *result)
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
    int64_t spare_steps = (steps.base + steps.each * (int64_t)job->count) * (int64_t)poses;
    return gk_search(job, trials, orders * poses, spare_steps, result);
}

static gk_status search_anchor(const gk_job *job, gk_pool *pool, gk_result *result)
{
    const gk_pack_rules *rules = &job->rules;
    (void)pool;
    bool grows = rules->order != GK_ORDER_AUTO && rules->power_of_two && rules->layers == 1;
    gk_trial trial = {.method = gk_anchor_pass, .top_down = true, .grows = grows};
    return search_orders(job, trial, few_passes, result);
}

static gk_status search_maxrects(const gk_job *job, gk_pool *pool, gk_result *result)
{
    (void)pool;
    gk_trial trial = {.method = gk_maxrects_pass,
                      .heuristic = job->rules.heuristic,
                      .top_down = job->rules.heuristic == GK_HEURISTIC_BL};
    return search_orders(job, trial, few_passes, result);
}

static gk_status search_spaces(const gk_job *job, gk_pool *pool, gk_result *result)
{
    (void)pool;
    return search_orders(job, (gk_trial){.method = gk_spaces_pass}, many_passes, result);
}

static gk_status (*const algorithms[])(const gk_job *job, gk_pool *pool, gk_result *result) = {
    [GK_ALGORITHM_ANCHOR] = search_anchor,
    [GK_ALGORITHM_MAXRECTS] = search_maxrects,
    [GK_ALGORITHM_SPACES] = search_spaces,
    [GK_ALGORITHM_BEST] = search_anchor,
};

/* Where a huge or awkward job uses up an algorithm's steps, quicker methods take over. */
static gk_status search(const gk_job *job, gk_pool *pool, gk_result *result)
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

/* Packs into pages of one size. */
static gk_status pack_evenly(const gk_job *job, gk_pack_rect *rects, gk_pool *pool,
                             gk_layout *layout)
{
    gk_result result = {0};
    gk_status status = search(job, pool, &result);
    if (result.pages == 0)
        layout->fault = GK_PACK_TOO_MANY_PAGES;
    for (int32_t page = 0; status == GK_OK && page < result.pages; page++)
        status = GK_PUSH(&layout->pages, result.page);
    for (size_t i = 0; status == GK_OK && result.pages > 0 && i < job->count; i++)
        gk_put_rect(&job->rules, &rects[i], result.spots[i]);
    free(result.spots);
    return status;
}

static void trim_pages(const gk_job *job, gk_sizes *pages)
{
    for (size_t page = 0; page < pages->count; page++)
        pages->items[page] = job->rules.min;
    for (size_t i = 0; i < job->count; i++) {
        const gk_pack_rect *rect = &job->rects[i];
        if (!gk_takes_room(rect))
            continue;
        gk_size size = gk_placed_size(&job->rules, rect), *page = &pages->items[rect->page];
        gk_size reach = {rect->x + size.width, rect->y + size.height};
        *page = gk_most_sides(*page, gk_page_around(&job->rules, reach));
    }
}

/* Packs the last page's rectangles by themselves, and takes that layout if it is smaller. */
static gk_status shrink_last_page(const gk_job *job, gk_pack_rect *rects, gk_pool *pool,
                                  gk_sizes *pages)
{
    int32_t last = (int32_t)pages->count - 1;
    gk_pack_rect *own = gk_zeroed(job->count, sizeof *own);
    if (!own)
        return GK_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < job->count; i++)
        if (rects[i].page == last)
            own[count++] = rects[i];
    gk_layout alone;
    gk_job part = gk_job_of(&job->rules, own, count, &alone);
    part.rules.max_pages = 1;
    gk_status status = pack_evenly(&part, own, pool, &alone);
    if (status == GK_OK && alone.fault == GK_PACK_FITS &&
        gk_compare_pages(alone.pages.items[0], pages->items[last]) < 0) {
        pages->items[last] = alone.pages.items[0];
        for (size_t i = 0, next = 0; i < job->count; i++)
            if (rects[i].page == last) {
                rects[i] = own[next++];
                rects[i].page = last;
            }
    }
    free(alone.pages.items);
    free(own);
    return status;
}

gk_status gk_pack(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count, gk_pool *pool,
                  gk_layout *layout)
{
    gk_job job = gk_job_of(rules, rects, count, layout);
    if (layout->fault != GK_PACK_FITS)
        return GK_OK;
    gk_status status = pack_evenly(&job, rects, pool, layout);
    if (status == GK_OK && layout->pages.count > 1 && !rules->equal_pages) {
        trim_pages(&job, &layout->pages);
        status = shrink_last_page(&job, rects, pool, &layout->pages);
    }
    if (status != GK_OK) {
        free(layout->pages.items);
        *layout = (gk_layout){0};
    }
    return status;
}
