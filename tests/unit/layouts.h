/* Random packing inputs from a seed, and a check that paints a layout texel by texel. */
#pragma once

#include <stdlib.h>

#include "pack/pack.h"
#include "unit.h"

static inline gk_pack_rules rules_without_spacing(int32_t max_width, int32_t max_height)
{
    gk_pack_rules rules = gk_pack_rules_default();
    rules.spacing_x = rules.spacing_y = 0;
    rules.max = (gk_size){max_width, max_height};
    return rules;
}

/* Pages from 32 to 200 a side, under any mix of the other rules. */
static inline gk_pack_rules random_rules(uint64_t *seed)
{
    gk_pack_rules rules = gk_pack_rules_default();
    rules.order = random_in(seed, 0, 1) ? GK_ORDER_AUTO : random_in(seed, 1, GK_ORDER_PERIMETER);
    rules.heuristic = random_in(seed, 0, GK_HEURISTIC_BAF);
    rules.discard_step = random_in(seed, 1, 4);
    rules.power_of_two = random_in(seed, 0, 1);
    rules.max.width = rules.power_of_two ? 32 << random_in(seed, 0, 2) : random_in(seed, 32, 200);
    rules.max.height = rules.power_of_two ? 32 << random_in(seed, 0, 2) : random_in(seed, 32, 200);
    if (random_in(seed, 0, 3) == 0)
        rules.min = (gk_size){random_in(seed, 1, 32), random_in(seed, 1, 32)};
    rules.square = random_in(seed, 0, 3) == 0;
    rules.equal_pages = random_in(seed, 0, 1);
    rules.spacing_x = random_in(seed, 0, 3);
    rules.spacing_y = random_in(seed, 0, 3);
    rules.align = random_in(seed, 0, 1) ? 1 : random_in(seed, 2, 5);
    rules.layers = random_in(seed, 0, 3) ? 1 : 4;
    return rules;
}

/* Sides are up to 32, so that every page from random_rules holds every rectangle. Some rectangles
 * are empty. */
static inline void random_rects(uint64_t *seed, gk_pack_rect *rects, size_t count)
{
    int most = random_in(seed, 2, 32), least = random_in(seed, 0, 1) ? 0 : most * 3 / 4;
    int turning = random_in(seed, 0, 2);
    for (size_t i = 0; i < count; i++) {
        rects[i] = (gk_pack_rect){.width = random_in(seed, least, most)};
        rects[i].height = random_in(seed, least, most);
        rects[i].may_rotate = random_in(seed, 0, 1) < turning;
    }
}

static inline void check_pages(const gk_pack_rules *rules, const gk_page_sizes *pages)
{
    assert_in_range(pages->count, 1, rules->strip_width ? 1 : rules->max_pages);
    if (rules->strip_width) {
        assert_int_equal(pages->items[0].width, rules->strip_width);
        return;
    }
    for (size_t i = 0; i < pages->count; i++) {
        gk_size page = pages->items[i];
        assert_in_range(page.width, rules->min.width, rules->max.width);
        assert_in_range(page.height, rules->min.height, rules->max.height);
        if (rules->power_of_two)
            assert_int_equal(gk_count_bits((uint64_t)page.width * (uint64_t)page.height), 1);
        if (rules->square)
            assert_int_equal(page.width, page.height);
        if (rules->equal_pages)
            assert_memory_equal(&page, &pages->items[0], sizeof page);
    }
}

/* Paints a rectangle with the spacing after it, on texels that must not be painted yet. Since
 * corners are aligned, rectangles that do not overlap share no block either. */
static inline void paint_rect(const gk_pack_rules *rules, const gk_pack_rect *rect, gk_size page,
                              bool *texels)
{
    int32_t right = rect->x + (rect->rotated ? rect->height : rect->width);
    int32_t bottom = rect->y + (rect->rotated ? rect->width : rect->height);
    assert_true(rect->x >= 0 && rect->y >= 0 && right <= page.width && bottom <= page.height);
    assert_true(rect->x % rules->align == 0 && rect->y % rules->align == 0);
    assert_true(rect->may_rotate || !rect->rotated);
    assert_in_range(rect->layer, 0, rules->layers - 1);
    for (int32_t y = rect->y; y < GK_MIN(bottom + rules->spacing_y, page.height); y++)
        for (int32_t x = rect->x; x < GK_MIN(right + rules->spacing_x, page.width); x++) {
            bool *texel = &texels[(rect->layer * page.height + y) * page.width + x];
            if (*texel)
                fail_msg("two rectangles claim %d,%d of page %d", x, y, rect->page);
            *texel = true;
        }
}

static inline void check_layout(const gk_pack_rules *rules, const gk_pack_rect *rects, size_t count,
                                const gk_layout *layout)
{
    assert_int_equal(layout->fault, GK_PACK_FITS);
    check_pages(rules, &layout->pages);
    for (size_t i = 0; i < count; i++)
        assert_in_range(rects[i].page, 0, layout->pages.count - 1);
    for (size_t index = 0; index < layout->pages.count; index++) {
        gk_size page = layout->pages.items[index];
        bool *texels = gk_zeroed((size_t)page.width * (size_t)page.height, (size_t)rules->layers);
        assert_non_null(texels);
        for (size_t i = 0; i < count; i++)
            if ((size_t)rects[i].page == index && rects[i].width > 0 && rects[i].height > 0)
                paint_rect(rules, &rects[i], page, texels);
        free(texels);
    }
}

/* Packs and checks. The caller frees the pages' items. */
static inline gk_page_sizes pack_checked(const gk_pack_rules *rules, gk_pack_rect *rects,
                                         size_t count)
{
    gk_layout layout;
    assert_ok(gk_pack(rules, rects, count, NULL, &layout));
    check_layout(rules, rects, count, &layout);
    return layout.pages;
}

static inline void assert_same_place(const gk_pack_rect *a, const gk_pack_rect *b)
{
    assert_int_equal(a->page, b->page);
    assert_int_equal(a->layer, b->layer);
    assert_int_equal(a->x, b->x);
    assert_int_equal(a->y, b->y);
    assert_int_equal(a->rotated, b->rotated);
}

static inline void fill_rects(gk_pack_rect *rects, size_t count, int32_t width, int32_t height)
{
    for (size_t i = 0; i < count; i++)
        rects[i] = (gk_pack_rect){.width = width, .height = height};
}
