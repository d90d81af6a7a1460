/* The public API of the rectangle packer by itself. */
#include <stdlib.h>

#include "base/diag.h"
#include "base/limits.h"
#include "base/system.h"
#include "pack/pack.h"

typedef struct option_row {
    const char *name;
    int least, most, initial;
} option_row;

static const option_row option_rows[] = {
    [GK_PACKER_ALGORITHM] = {"GK_PACKER_ALGORITHM", 0, GK_ALGORITHM_BEST, GK_ALGORITHM_ANCHOR},
    [GK_PACKER_ORDER] = {"GK_PACKER_ORDER", 0, GK_ORDER_PERIMETER, GK_ORDER_AUTO},
    [GK_PACKER_HEURISTIC] = {"GK_PACKER_HEURISTIC", 0, GK_HEURISTIC_BAF, GK_HEURISTIC_BL},
    [GK_PACKER_DISCARD_STEP] = {"GK_PACKER_DISCARD_STEP", 1, GK_MAX_SIDE, 1},
    [GK_PACKER_ROTATE] = {"GK_PACKER_ROTATE", 0, 1, 0},
    [GK_PACKER_SPACING] = {"GK_PACKER_SPACING", 0, GK_MAX_MARGIN, 0},
    [GK_PACKER_ALIGN] = {"GK_PACKER_ALIGN", 1, GK_MAX_ALIGN, 1},
    [GK_PACKER_MAX_WIDTH] = {"GK_PACKER_MAX_WIDTH", 1, GK_MAX_SIDE, 4096},
    [GK_PACKER_MAX_HEIGHT] = {"GK_PACKER_MAX_HEIGHT", 1, GK_MAX_SIDE, 4096},
    [GK_PACKER_ANY_SIZE] = {"GK_PACKER_ANY_SIZE", 0, 1, 0},
    [GK_PACKER_WIDTH] = {"GK_PACKER_WIDTH", 0, GK_MAX_SIDE, 0},
};

struct gk_packer {
    gk_diag diag;
    int options[GK_COUNT(option_rows)];
    GK_ARRAY(gk_pack_rect) rects;
    /* Of the last run, and empty once anything changes. */
    GK_ARRAY(gk_page) pages;
    GK_ARRAY(gk_placement) placements;
};

gk_packer *gk_packer_new(void)
{
    gk_packer *packer = gk_zeroed(1, sizeof *packer);
    for (size_t i = 0; packer && i < GK_COUNT(option_rows); i++)
        packer->options[i] = option_rows[i].initial;
    return packer;
}

void gk_packer_free(gk_packer *packer)
{
    if (!packer)
        return;
    free(packer->rects.items);
    free(packer->pages.items);
    free(packer->placements.items);
    free(packer);
}

void gk_packer_on_diagnostic(gk_packer *packer, gk_diagnostic_fn *handler, void *user)
{
    packer->diag = (gk_diag){.handler = handler, .user = user};
}

static void forget_results(gk_packer *packer)
{
    packer->pages.count = packer->placements.count = 0;
}

gk_status gk_packer_set(gk_packer *packer, gk_packer_option option, int value)
{
    if ((size_t)option >= GK_COUNT(option_rows))
        return gk_error(&packer->diag, GK_NOWHERE, "bad-value", "there is no packer option %d",
                        (int)option);
    const option_row *row = &option_rows[option];
    if (value < row->least || value > row->most)
        return gk_error(&packer->diag, GK_NOWHERE, "bad-value", "%s takes %d to %d, not %d",
                        row->name, row->least, row->most, value);
    forget_results(packer);
    packer->options[option] = value;
    return GK_OK;
}

static gk_place place_of(size_t index)
{
    return (gk_place){.line = (int)index + 1};
}

gk_status gk_packer_add(gk_packer *packer, int32_t width, int32_t height)
{
    gk_place place = place_of(packer->rects.count);
    if (packer->rects.count == GK_MAX_RECTS)
        return gk_error(&packer->diag, place, "limit", "one packing takes at most %d rectangles",
                        GK_MAX_RECTS);
    if (GK_MIN(width, height) < 0 || GK_MAX(width, height) > GK_MAX_SIDE)
        return gk_error(&packer->diag, place, "bad-value",
                        "a rectangle's sides must be from 0 to %d, but this one is %dx%d",
                        GK_MAX_SIDE, width, height);
    forget_results(packer);
    return GK_PUSH(&packer->rects, (gk_pack_rect){.width = width, .height = height});
}

static gk_pack_rules rules_of(const int *options)
{
    gk_pack_rules rules = gk_pack_rules_default();
    rules.algorithm = (gk_algorithm)options[GK_PACKER_ALGORITHM];
    rules.order = (gk_order)options[GK_PACKER_ORDER];
    rules.heuristic = (gk_heuristic)options[GK_PACKER_HEURISTIC];
    rules.discard_step = options[GK_PACKER_DISCARD_STEP];
    rules.spacing_x = rules.spacing_y = options[GK_PACKER_SPACING];
    rules.align = options[GK_PACKER_ALIGN];
    rules.max = (gk_size){options[GK_PACKER_MAX_WIDTH], options[GK_PACKER_MAX_HEIGHT]};
    rules.strip_width = options[GK_PACKER_WIDTH];
    rules.power_of_two = !options[GK_PACKER_ANY_SIZE] && !rules.strip_width;
    return rules;
}

static gk_status report_fault(gk_packer *packer, const gk_pack_rules *rules, gk_layout layout)
{
    gk_diag *diag = &packer->diag;
    gk_size max = rules->max;
    if (layout.fault == GK_PACK_TOO_MANY_PAGES && rules->strip_width)
        return gk_error(diag, GK_NOWHERE, "limit",
                        "the page would be taller than the limit of %d; make it wider",
                        GK_MAX_STRIP_HEIGHT);
    if (layout.fault == GK_PACK_TOO_MANY_PAGES)
        return gk_error(diag, GK_NOWHERE, "too-many-pages",
                        "the rectangles need more than the limit of %d pages of %dx%d; "
                        "allow larger pages, or pack fewer at once",
                        rules->max_pages, max.width, max.height);
    const gk_pack_rect *rect = &packer->rects.items[layout.culprit];
    if (rules->strip_width)
        return gk_error(diag, place_of(layout.culprit), "too-large",
                        "a rectangle of %dx%d does not fit in a width of %d; make the page wider",
                        rect->width, rect->height, rules->strip_width);
    bool fits_turned = rect->height <= max.width && rect->width <= max.height;
    return gk_error(diag, place_of(layout.culprit), "too-large",
                    "a rectangle of %dx%d does not fit on the largest page, %dx%d; allow %s",
                    rect->width, rect->height, max.width, max.height,
                    fits_turned ? "rotation or larger pages" : "larger pages");
}

static gk_status keep_results(gk_packer *packer, const gk_page_sizes *pages)
{
    if (!GK_RESERVE(&packer->pages, pages->count) ||
        !GK_RESERVE(&packer->placements, packer->rects.count))
        return GK_NO_MEMORY;
    for (size_t i = 0; i < pages->count; i++)
        packer->pages.items[i] = (gk_page){NULL, pages->items[i].width, pages->items[i].height};
    for (size_t i = 0; i < packer->rects.count; i++) {
        const gk_pack_rect *rect = &packer->rects.items[i];
        packer->placements.items[i] = (gk_placement){
            .page = rect->page,
            .x = rect->x,
            .y = rect->y,
            .width = rect->rotated ? rect->height : rect->width,
            .height = rect->rotated ? rect->width : rect->height,
            .rotated = rect->rotated,
        };
    }
    packer->pages.count = pages->count;
    packer->placements.count = packer->rects.count;
    return GK_OK;
}

gk_status gk_packer_run(gk_packer *packer)
{
    gk_pack_rules rules = rules_of(packer->options);
    forget_results(packer);
    if (rules.power_of_two && !gk_sides_are_powers_of_two(rules.max))
        return gk_error(&packer->diag, GK_NOWHERE, "not-power-of-two",
                        "the largest page is %dx%d, but its sides must be powers of two unless "
                        "pages may have any size",
                        rules.max.width, rules.max.height);
    for (size_t i = 0; i < packer->rects.count; i++)
        packer->rects.items[i].may_rotate = packer->options[GK_PACKER_ROTATE];

    /* Only `best` has work for more threads, and it also works if none can be started. */
    bool wants_threads = rules.algorithm == GK_ALGORITHM_BEST;
    gk_pool *pool = wants_threads ? gk_pool_new(GK_MIN(gk_core_count(), GK_PACK_THREADS)) : NULL;
    gk_layout layout;
    gk_status status = gk_pack(&rules, packer->rects.items, packer->rects.count, pool, &layout);
    if (status == GK_OK)
        status = layout.fault ? report_fault(packer, &rules, layout)
                              : keep_results(packer, &layout.pages);
    free(layout.pages.items);
    gk_pool_free(pool);
    return status;
}

size_t gk_packer_page_count(const gk_packer *packer)
{
    return packer->pages.count;
}

const gk_page *gk_packer_page(const gk_packer *packer, size_t index)
{
    return index < packer->pages.count ? &packer->pages.items[index] : NULL;
}

const gk_placement *gk_packer_placement(const gk_packer *packer, size_t index)
{
    return index < packer->placements.count ? &packer->placements.items[index] : NULL;
}
