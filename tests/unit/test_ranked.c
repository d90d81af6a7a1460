/* Packing by rank keeps every rule, adds no page, and puts the first rectangles first. */
#include <string.h>

#include "layouts.h"

enum { MOST_RECTS = 300 };

/* With no empty rectangles, and a ranking that runs backward. */
static size_t random_job(uint64_t *seed, gk_pack_rect *rects, uint32_t *ranking)
{
    size_t count = (size_t)random_in(seed, 2, MOST_RECTS);
    random_rects(seed, rects, count);
    for (size_t i = 0; i < count; i++) {
        rects[i].width = GK_MAX(rects[i].width, 1);
        rects[i].height = GK_MAX(rects[i].height, 1);
        ranking[i] = (uint32_t)(count - 1 - i);
    }
    return count;
}

TEST(random_jobs_keep_every_rule_on_no_more_pages)
{
    uint64_t seed = 1;
    int several_pages = 0, ranked = 0;
    for (int round = 0; round < 200; round++) {
        gk_pack_rules rules = random_rules(&seed);
        gk_pack_rect rects[MOST_RECTS], usual[MOST_RECTS];
        uint32_t ranking[MOST_RECTS];
        size_t count = random_job(&seed, rects, ranking);
        gk_layout layout;
        assert_ok(gk_pack(&rules, rects, count, NULL, &layout));
        if (layout.fault == GK_PACK_TOO_MANY_PAGES)
            continue;
        size_t usual_pages = layout.pages.count;
        memcpy(usual, rects, sizeof usual);
        bool is_ranked;
        assert_ok(gk_pack_by_rank(&rules, ranking, rects, count, NULL, &layout.pages, &is_ranked));
        check_layout(&rules, rects, count, &layout);
        assert_in_range(layout.pages.count, 1, usual_pages);
        assert_true(!is_ranked || rects[ranking[0]].page == 0);
        for (size_t i = 0; !is_ranked && i < count; i++)
            assert_same_place(&rects[i], &usual[i]);
        several_pages += usual_pages > 1;
        ranked += usual_pages > 1 && is_ranked;
        free(layout.pages.items);
    }
    print_message("%d of %d jobs with several pages follow the ranking\n", ranked, several_pages);
    assert_true(several_pages > 50 && ranked > several_pages * 9 / 10);
}

/* Packs bars of these widths, ranked in their order, on pages that are 10 wide and one bar high. */
static void assert_pages(const int32_t *widths, const int32_t *expected, size_t count)
{
    gk_pack_rules rules = rules_without_spacing(10, 10);
    rules.power_of_two = false;
    gk_pack_rect rects[8];
    const uint32_t ranking[] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (size_t i = 0; i < count; i++)
        rects[i] = (gk_pack_rect){.width = widths[i], .height = 10};
    gk_page_sizes pages = pack_checked(&rules, rects, count);
    bool is_ranked;
    assert_ok(gk_pack_by_rank(&rules, ranking, rects, count, NULL, &pages, &is_ranked));
    assert_true(is_ranked);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(rects[i].page, expected[i]);
    free(pages.items);
}

TEST(a_gap_takes_a_later_rectangle)
{
    assert_pages((int32_t[]){4, 4, 9, 8, 2}, (int32_t[]){0, 0, 1, 2, 0}, 5);
}

TEST(the_last_pages_are_packed_together_when_that_saves_one)
{
    /* In order, 3 and 4 would share the second page, and leave 7 and 6 a page each. */
    assert_pages((int32_t[]){5, 5, 3, 4, 7, 6}, (int32_t[]){0, 0, 1, 2, 1, 2}, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_jobs_keep_every_rule_on_no_more_pages),
        cmocka_unit_test(a_gap_takes_a_later_rectangle),
        cmocka_unit_test(the_last_pages_are_packed_together_when_that_saves_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
