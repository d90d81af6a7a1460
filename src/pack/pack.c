/* Rectangles in, placements out: the table of algorithms, and what they all share. */
#include "pack/pack.h"

#include <stdlib.h>

#include "pack/search.h"

static const gk_order auto_orders[] = {GK_ORDER_HEIGHT, GK_ORDER_AREA, GK_ORDER_WIDTH,
                                       GK_ORDER_PERIMETER, GK_ORDER_LONGEST_SIDE};

static gk_status search_anchor(const gk_job *job, gk_result *result)
{
    const gk_pack_rules *rules = &job->rules;
    gk_trial trials[GK_COUNT(auto_orders)];
    bool is_auto = rules->order == GK_ORDER_AUTO;
    size_t count = is_auto ? GK_COUNT(auto_orders) : 1;
    for (size_t i = 0; i < count; i++) {
        gk_order order = is_auto ? auto_orders[i] : rules->order;
        trials[i] = (gk_trial){.method = gk_anchor_pass,
                               .order = order,
                               .top_down = order != GK_ORDER_LONGEST_SIDE,
                               .grows = !is_auto && rules->power_of_two && rules->layers == 1};
    }
    return gk_search(job, trials, count, 1000000, result);
}

static gk_status write_layout(const gk_pack_rules *rules, const gk_result *result,
                              gk_pack_rect *rects, size_t count, gk_layout *layout)
{
    for (int32_t page = 0; page < result->pages; page++)
        GK_TRY(GK_PUSH(&layout->pages, result->page));
    for (size_t i = 0; i < count; i++) {
        gk_spot spot = result->spots[i];
        rects[i].page = spot.bin / rules->layers;
        rects[i].layer = spot.bin % rules->layers;
        rects[i].x = spot.x;
        rects[i].y = spot.y;
        rects[i].rotated = spot.turned;
    }
    return GK_OK;
}

gk_status gk_pack(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count, gk_pool *pool,
                  gk_layout *layout)
{
    (void)pool;
    *layout = (gk_layout){0};
    gk_job job = {.rules = gk_settle_rules(rules), .rects = rects, .count = count};
    for (size_t i = 0; i < count; i++) {
        gk_size size = {rects[i].width, rects[i].height};
        rects[i].fixed = false;
        if (!gk_takes_room(&rects[i]))
            continue;
        if (!gk_fits(size, job.rules.max) &&
            !(rects[i].may_rotate && gk_fits(gk_turn(size), job.rules.max))) {
            *layout = (gk_layout){.fault = GK_PACK_RECT_TOO_LARGE, .culprit = i};
            return GK_OK;
        }
        job.area += gk_area(gk_spaced(rules, size));
    }
    gk_result result = {0};
    gk_status status = search_anchor(&job, &result);
    if (status == GK_OK && result.pages == 0)
        layout->fault = GK_PACK_TOO_MANY_PAGES;
    else if (status == GK_OK)
        status = write_layout(&job.rules, &result, rects, count, layout);
    free(result.spots);
    return status;
}
