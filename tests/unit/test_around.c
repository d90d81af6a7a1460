/* Packing around rectangles that stay where they are. */
#include "layouts.h"

enum { MOST_RECTS = 160 };

/* Packs around `pages`, checks that nothing fixed moved, and replaces them with the new ones. */
static void repack(const gk_pack_rules *rules, gk_page_sizes *pages, gk_pack_rect *rects,
                   size_t count)
{
    gk_pack_rect before[MOST_RECTS];
    memcpy(before, rects, count * sizeof *rects);
    gk_layout layout;
    assert_ok(gk_pack_around(rules, pages, rects, count, &layout));
    check_layout(rules, rects, count, &layout);
    for (size_t i = 0; i < count; i++) {
        if (before[i].fixed)
            assert_same_place(&rects[i], &before[i]);
        rects[i].fixed = true;
    }
    free(pages->items);
    *pages = layout.pages;
}

static gk_page_sizes pack_and_fix(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count)
{
    gk_page_sizes pages = pack_checked(rules, rects, count);
    for (size_t i = 0; i < count; i++)
        rects[i].fixed = true;
    return pages;
}

static void assert_pages_stay(const gk_pack_rules *rules, gk_page_sizes *pages, gk_pack_rect *rects,
                              size_t count)
{
    gk_size before[MOST_RECTS];
    size_t page_count = pages->count;
    memcpy(before, pages->items, page_count * sizeof *before);
    repack(rules, pages, rects, count);
    assert_int_equal(pages->count, page_count);
    assert_memory_equal(pages->items, before, page_count * sizeof *before);
}

TEST(random_changes_keep_every_rule_and_then_change_nothing)
{
    for (uint64_t round = 0; round < 400; round++) {
        uint64_t seed = round;
        gk_pack_rules rules = random_rules(&seed);
        rules.algorithm = random_in(&seed, 0, GK_ALGORITHM_SPACES);
        gk_pack_rect rects[MOST_RECTS];
        size_t count = (size_t)random_in(&seed, 0, MOST_RECTS / 4);
        random_rects(&seed, rects, count);
        gk_page_sizes pages = pack_and_fix(&rules, rects, count);
        for (int change = 0; change < 3; change++) {
            assert_pages_stay(&rules, &pages, rects, count);
            for (int removed = random_in(&seed, 0, 20); removed > 0 && count > 0; removed--) {
                count--;
                rects[random_in(&seed, 0, (int)count)] = rects[count];
            }
            size_t added = (size_t)random_in(&seed, 0, MOST_RECTS / 4);
            random_rects(&seed, rects + count, added);
            count += added;
            repack(&rules, &pages, rects, count);
        }
        free(pages.items);
    }
}

TEST(the_room_of_a_removed_rectangle_is_always_found)
{
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        gk_pack_rules rules = random_rules(&seed);
        gk_pack_rect rects[MOST_RECTS];
        random_rects(&seed, rects, MOST_RECTS);
        gk_page_sizes pages = pack_and_fix(&rules, rects, MOST_RECTS);
        gk_pack_rect *loose = &rects[random_in(&seed, 0, MOST_RECTS - 1)];
        loose->fixed = pages.count > 1 && (size_t)loose->page == pages.count - 1;
        assert_pages_stay(&rules, &pages, rects, MOST_RECTS);
        free(pages.items);
    }
}

TEST(a_page_grows_before_another_opens_and_empty_last_pages_go)
{
    gk_pack_rect rects[9];
    fill_rects(rects, 9, 16, 16);
    gk_pack_rules rules = rules_without_spacing(64, 32);
    gk_page_sizes pages = pack_and_fix(&rules, rects, 3);
    assert_pages_stay(&rules, &pages, rects, 4);
    assert_int_equal(pages.items[0].width, 32);
    repack(&rules, &pages, rects, 8);
    assert_int_equal(pages.count, 1);

    gk_layout layout;
    rules.max_pages = 1;
    assert_ok(gk_pack_around(&rules, &pages, rects, 9, &layout));
    assert_int_equal(layout.fault, GK_PACK_TOO_MANY_PAGES);
    rules.max_pages = 2;
    repack(&rules, &pages, rects, 9);
    assert_int_equal(pages.count, 2);
    repack(&rules, &pages, rects, 8);
    assert_int_equal(pages.count, 1);
    free(pages.items);
}

TEST(new_rectangles_share_a_page_if_one_has_room_for_all)
{
    gk_pack_rect rects[8];
    fill_rects(rects, 8, 16, 16);
    gk_pack_rules rules = rules_without_spacing(32, 32);
    gk_page_sizes pages = pack_and_fix(&rules, rects, 8);
    /* The first page is left with room for one, and the second with room for two. */
    rects[0].width = 0;
    rects[6].fixed = rects[7].fixed = false;
    assert_pages_stay(&rules, &pages, rects, 8);
    assert_int_equal(rects[6].page + rects[7].page, 2);
    free(pages.items);
}

static gk_layout around_two(gk_size page, gk_pack_rect second)
{
    gk_pack_rules rules = rules_without_spacing(64, 64);
    rules.spacing_x = rules.spacing_y = 1;
    rules.align = 2;
    second.fixed = true;
    second.width = second.height = 8;
    gk_pack_rect rects[] = {{.width = 8, .height = 8, .fixed = true}, second};
    gk_layout layout;
    assert_ok(gk_pack_around(&rules, &(gk_page_sizes){&page, 1, 1}, rects, 2, &layout));
    free(layout.pages.items);
    return layout;
}

TEST(placements_and_pages_that_break_the_rules_are_refused)
{
    static const gk_pack_rect bad_rects[] = {
        {.x = 0},
        {.x = 4, .y = 4},
        {.x = 8},
        {.y = 8},
        {.x = 11},
        {.x = 26},
        {.y = 26},
        {.x = -10},
        {.y = INT32_MAX - 1},
        {.page = 1},
        {.x = 10, .page = -1},
        {.x = 10, .layer = 1},
        {.x = INT32_MIN},
        {.x = 10, .rotated = true},
    };
    static const gk_size bad_pages[] = {{128, 32}, {48, 32}, {0, 0}, {32, -32}, {32, INT32_MAX}};
    assert_int_equal(around_two((gk_size){32, 32}, (gk_pack_rect){.x = 10}).fault, GK_PACK_FITS);
    assert_int_equal(around_two((gk_size){32, 32}, (gk_pack_rect){.y = 24}).fault, GK_PACK_FITS);
    for (size_t i = 0; i < GK_COUNT(bad_rects); i++) {
        gk_layout layout = around_two((gk_size){32, 32}, bad_rects[i]);
        assert_int_equal(layout.fault, GK_PACK_FIXED_DISALLOWED);
        assert_int_equal(layout.culprit, 1);
    }
    for (size_t i = 0; i < GK_COUNT(bad_pages); i++)
        assert_int_equal(around_two(bad_pages[i], (gk_pack_rect){.x = 10}).fault,
                         GK_PACK_FIXED_DISALLOWED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_keep_every_rule_and_then_change_nothing),
        cmocka_unit_test(the_room_of_a_removed_rectangle_is_always_found),
        cmocka_unit_test(a_page_grows_before_another_opens_and_empty_last_pages_go),
        cmocka_unit_test(new_rectangles_share_a_page_if_one_has_room_for_all),
        cmocka_unit_test(placements_and_pages_that_break_the_rules_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
