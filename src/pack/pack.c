/* Rectangles in, placements out. */
#include "pack/pack.h"

#include <stdlib.h>

#include "pack/algorithms.h"

/* Packs into pages of one size. */
static gk_status pack_evenly(const gk_pack_input *input, gk_pack_rect *rects, gk_pool *pool,
                             gk_layout *layout)
{
    gk_result result = {0};
    gk_status status = gk_run_algorithm(input, pool, &result);
    if (result.pages == 0)
        layout->fault = GK_PACK_TOO_MANY_PAGES;
    for (int32_t page = 0; status == GK_OK && page < result.pages; page++)
        status = GK_PUSH(&layout->pages, result.page);
    for (size_t i = 0; status == GK_OK && result.pages > 0 && i < input->count; i++)
        gk_put_rect(&input->rules, &rects[i], result.placements[i]);
    free(result.placements);
    return status;
}

static void trim_pages(const gk_pack_input *input, gk_page_sizes *pages)
{
    for (size_t page = 0; page < pages->count; page++)
        pages->items[page] = input->rules.min;
    for (size_t i = 0; i < input->count; i++) {
        const gk_pack_rect *rect = &input->rects[i];
        if (!gk_takes_room(rect))
            continue;
        gk_size size = gk_placed_size(&input->rules, rect), *page = &pages->items[rect->page];
        gk_size reach = {rect->x + size.width, rect->y + size.height};
        *page = gk_most_sides(*page, gk_page_around(&input->rules, reach));
    }
}

/* Packs the last page's rectangles by themselves, and takes that layout if it is smaller. */
static gk_status shrink_last_page(const gk_pack_input *input, gk_pack_rect *rects, gk_pool *pool,
                                  gk_page_sizes *pages)
{
    int32_t last = (int32_t)pages->count - 1;
    gk_pack_rect *own = gk_zeroed(input->count, sizeof *own);
    if (!own)
        return GK_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < input->count; i++)
        if (rects[i].page == last)
            own[count++] = rects[i];
    gk_layout alone;
    gk_pack_input part = gk_pack_input_of(&input->rules, own, count, &alone);
    part.rules.max_pages = 1;
    gk_status status = pack_evenly(&part, own, pool, &alone);
    if (status == GK_OK && alone.fault == GK_PACK_FITS &&
        gk_compare_pages(alone.pages.items[0], pages->items[last]) < 0) {
        pages->items[last] = alone.pages.items[0];
        for (size_t i = 0, next = 0; i < input->count; i++)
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
    gk_pack_input input = gk_pack_input_of(rules, rects, count, layout);
    if (layout->fault != GK_PACK_FITS)
        return GK_OK;
    gk_status status = pack_evenly(&input, rects, pool, layout);
    if (status == GK_OK && layout->pages.count > 1 && !rules->equal_pages) {
        trim_pages(&input, &layout->pages);
        status = shrink_last_page(&input, rects, pool, &layout->pages);
    }
    if (status != GK_OK) {
        free(layout->pages.items);
        *layout = (gk_layout){0};
    }
    return status;
}
