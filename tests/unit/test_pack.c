/* The rules that every packing algorithm must follow, and how page sizes are chosen. */
#include "layouts.h"

#include "pack/algorithms.h"
#include "pack/best/tiling.h"

enum { MOST_RECTS = 200 };

static void assert_pages(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count,
                         size_t page_count, int32_t last_width, int32_t last_height)
{
    gk_page_sizes pages = pack_checked(rules, rects, count);
    assert_int_equal(pages.count, page_count);
    assert_int_equal(pages.items[page_count - 1].width, last_width);
    assert_int_equal(pages.items[page_count - 1].height, last_height);
    free(pages.items);
}

static void check_random_inputs(gk_algorithm algorithm, uint64_t seeds, int most_rects)
{
    for (uint64_t round = 0; round < seeds; round++) {
        uint64_t seed = round * 4 + algorithm;
        gk_pack_rules rules = random_rules(&seed);
        rules.algorithm = algorithm;
        if (random_in(&seed, 0, 4) == 0)
            rules.strip_width = random_in(&seed, 32, 300);
        gk_pack_rect rects[MOST_RECTS];
        size_t count = (size_t)random_in(&seed, 0, most_rects);
        random_rects(&seed, rects, count);
        free(pack_checked(&rules, rects, count).items);
    }
}

TEST(anchor_keeps_every_rule)
{
    check_random_inputs(GK_ALGORITHM_ANCHOR, 600, MOST_RECTS);
}

TEST(maxrects_keeps_every_rule)
{
    check_random_inputs(GK_ALGORITHM_MAXRECTS, 600, MOST_RECTS);
}

TEST(spaces_keeps_every_rule)
{
    check_random_inputs(GK_ALGORITHM_SPACES, 600, MOST_RECTS);
}

TEST(best_keeps_every_rule)
{
    check_random_inputs(GK_ALGORITHM_BEST, 60, 30);
}

/* Checks a search's result, and frees it. */
static void check_result(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count,
                         const gk_result *result)
{
    gk_size sizes[GK_MAX_PAGES];
    for (int32_t page = 0; page < result->pages; page++)
        sizes[page] = result->page;
    for (size_t i = 0; i < count; i++)
        gk_put_rect(rules, &rects[i], result->placements[i]);
    check_layout(rules, rects, count, &(gk_layout){.pages = {sizes, (size_t)result->pages, 0}});
    free(result->placements);
}

/* Twenty steps a rectangle are too few for a pass of the anchor method, so the shelves method must
 * take over. */
TEST(a_search_that_runs_out_of_steps_still_keeps_every_rule)
{
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        gk_pack_rules rules = random_rules(&seed);
        rules.algorithm = random_in(&seed, 0, GK_ALGORITHM_BEST);
        gk_pack_rect rects[MOST_RECTS];
        random_rects(&seed, rects, MOST_RECTS);
        gk_layout layout;
        gk_pack_input input = gk_pack_input_of(&rules, rects, MOST_RECTS, &layout);
        input.step_limit = 20 * MOST_RECTS;
        gk_result result = {0};
        assert_ok(gk_run_algorithm(&input, NULL, &result));
        check_result(&rules, rects, MOST_RECTS, &result);
    }
}

/* Many rectangles of few sizes make exact rows, and the pages are tight enough to need them. */
TEST(tiling_keeps_every_rule_and_often_wins)
{
    enum { COUNT = 400, ROUNDS = 120 };
    int wins = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round;
        gk_pack_rules rules = random_rules(&seed);
        rules.power_of_two = false;
        rules.equal_pages = true;
        gk_pack_rect rects[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            rects[i] =
                (gk_pack_rect){.width = random_in(&seed, 3, 12), .may_rotate = round % 3 == 0};
            rects[i].height = random_in(&seed, 7, 10);
        }
        gk_layout layout;
        gk_pack_input input = gk_pack_input_of(&rules, rects, COUNT, &layout);
        gk_result result = {0};
        assert_ok(gk_run_algorithm(&input, NULL, &result));
        gk_result before = result;
        gk_strategy tiling = {.method = gk_tiling_pass,
                              .order = round % 2 ? GK_ORDER_WIDTH : GK_ORDER_HEIGHT,
                              .orientation = GK_ORIENTATION_TALL,
                              .refines = true};
        input.step_limit = 1000000;
        assert_ok(gk_search(&input, &tiling, 1, 0, &result));
        wins += gk_result_is_better(&result, &before);
        check_result(&rules, rects, COUNT, &result);
    }
    assert_in_range(wins, ROUNDS / 4, ROUNDS);
}

TEST(pages_are_fewest_then_smallest_then_squarest_then_wider)
{
    gk_pack_rect rects[17];
    fill_rects(rects, 17, 16, 16);
    gk_pack_rules rules = rules_without_spacing(64, 64);
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++) {
        assert_pages(&rules, rects, 0, 1, 1, 1);
        assert_pages(&rules, rects, 2, 1, 32, 16);
        assert_pages(&rules, rects, 4, 1, 32, 32);
        assert_pages(&rules, rects, 5, 1, 64, 32);
        assert_pages(&rules, rects, 16, 1, 64, 64);
        assert_pages(&rules, rects, 17, 2, 64, 64);
    }
}

TEST(the_last_page_shrinks_unless_pages_are_equal)
{
    gk_pack_rect rects[20];
    fill_rects(rects, 20, 16, 16);
    gk_pack_rules rules = rules_without_spacing(64, 64);
    rules.equal_pages = false;
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 20, 2, 32, 32);
}

TEST(square_min_and_a_narrow_max_shape_the_page)
{
    gk_pack_rect rects[5];
    fill_rects(rects, 5, 16, 16);
    gk_pack_rules rules = rules_without_spacing(16, 256);
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 5, 1, 16, 128);
    rules.max.width = 256;
    rules.min = (gk_size){100, 3};
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 5, 1, 128, 16);
    rules.min.width = 1;
    rules.square = true;
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 5, 1, 64, 64);
}

TEST(neither_spacing_nor_alignment_is_needed_at_the_edge)
{
    gk_pack_rect rects[4];
    fill_rects(rects, 4, 14, 14);
    gk_pack_rules rules = rules_without_spacing(30, 30);
    rules.power_of_two = false;
    rules.spacing_x = rules.spacing_y = 1;
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 4, 1, 29, 29);
    rules.align = 4;
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 4, 1, 30, 30);
}

TEST(four_layers_need_a_quarter_of_the_page)
{
    gk_pack_rect rects[65];
    fill_rects(rects, 65, 16, 16);
    gk_pack_rules rules = rules_without_spacing(64, 64);
    rules.layers = 4;
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++) {
        assert_pages(&rules, rects, 16, 1, 32, 32);
        assert_pages(&rules, rects, 64, 1, 64, 64);
        assert_pages(&rules, rects, 65, 2, 64, 64);
    }
}

TEST(rotation_saves_room_only_where_it_is_allowed)
{
    gk_pack_rect rects[] = {{.width = 32, .height = 16}, {.width = 16, .height = 32}};
    gk_pack_rules rules = rules_without_spacing(32, 32);
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 2, 2, 32, 32);
    rects[1].may_rotate = true;
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 2, 1, 32, 32);
}

TEST(a_rectangle_that_no_page_holds_is_named)
{
    gk_pack_rect rects[] = {{.width = 8, .height = 8}, {.width = 8, .height = 33}};
    gk_pack_rules rules = rules_without_spacing(64, 32);
    gk_layout layout;
    assert_ok(gk_pack(&rules, rects, 2, NULL, &layout));
    assert_int_equal(layout.fault, GK_PACK_RECT_TOO_LARGE);
    assert_int_equal(layout.culprit, 1);
    rects[1].may_rotate = true;
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++)
        assert_pages(&rules, rects, 2, 1, 64, 8);
}

TEST(max_pages_is_never_passed)
{
    gk_pack_rect rects[3];
    fill_rects(rects, 3, 17, 17); /* by area they fit on one page */
    gk_pack_rules rules = rules_without_spacing(32, 32);
    for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++) {
        gk_layout layout;
        rules.max_pages = 2;
        assert_ok(gk_pack(&rules, rects, 3, NULL, &layout));
        assert_int_equal(layout.fault, GK_PACK_TOO_MANY_PAGES);
        assert_null(layout.pages.items);
        rules.max_pages = 3;
        assert_pages(&rules, rects, 3, 3, 32, 32);
    }
}

/* In a page of 10x12, the first leaves a 4x12 space on the right and a 10x5 space below. */
TEST(each_heuristic_of_maxrects_chooses_its_own_space)
{
    static const struct {
        gk_heuristic heuristic;
        int32_t width, x, y;
    } rows[] = {{GK_HEURISTIC_BL, 2, 6, 0},
                {GK_HEURISTIC_BSSF, 2, 0, 7},
                {GK_HEURISTIC_BAF, 2, 6, 0},
                {GK_HEURISTIC_BSSF, 4, 6, 0}};
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        gk_pack_rect rects[] = {{.width = 6, .height = 7}, {.width = rows[i].width, .height = 4}};
        gk_pack_rules rules = rules_without_spacing(10, 12);
        rules.min = rules.max;
        rules.power_of_two = false;
        rules.algorithm = GK_ALGORITHM_MAXRECTS;
        rules.order = GK_ORDER_HEIGHT;
        rules.heuristic = rows[i].heuristic;
        assert_pages(&rules, rects, 2, 1, 10, 12);
        assert_same_place(&rects[1], &(gk_pack_rect){.x = rows[i].x, .y = rows[i].y});
        /* Three columns more make the right space the larger one. */
        rules.min.width = rules.max.width = 13;
        assert_pages(&rules, rects, 2, 1, 13, 12);
        assert_int_equal(rects[1].y, rules.heuristic == GK_HEURISTIC_BL ? 0 : 7);
    }
}

TEST(spaces_tries_the_smaller_leftover_first)
{
    gk_pack_rect rects[] = {{.width = 8, .height = 8}, {.width = 4, .height = 4}};
    gk_pack_rules rules = rules_without_spacing(32, 16);
    rules.algorithm = GK_ALGORITHM_SPACES;
    rules.min = rules.max;
    assert_pages(&rules, rects, 2, 1, 32, 16);
    assert_same_place(&rects[1], &(gk_pack_rect){.x = 0, .y = 8});
    rules.min = rules.max = (gk_size){16, 32};
    assert_pages(&rules, rects, 2, 1, 16, 32);
    assert_same_place(&rects[1], &(gk_pack_rect){.x = 8, .y = 0});
}

TEST(best_is_no_taller_than_the_others_and_the_same_on_any_pool)
{
    gk_pool *pool = gk_pool_new(3);
    assert_non_null(pool);
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t seed = round;
        gk_pack_rect rects[40], pooled[40];
        random_rects(&seed, rects, 40);
        gk_pack_rules rules = rules_without_spacing(64, 64);
        rules.strip_width = 90;
        int32_t least = INT32_MAX;
        for (rules.algorithm = 0; rules.algorithm <= GK_ALGORITHM_BEST; rules.algorithm++) {
            gk_page_sizes pages = pack_checked(&rules, rects, 40);
            assert_true(rules.algorithm != GK_ALGORITHM_BEST || pages.items[0].height <= least);
            least = GK_MIN(least, pages.items[0].height);
            free(pages.items);
        }
        gk_layout layout;
        memcpy(pooled, rects, sizeof rects);
        rules.algorithm = GK_ALGORITHM_BEST;
        assert_ok(gk_pack(&rules, pooled, 40, pool, &layout));
        for (size_t i = 0; i < 40; i++)
            assert_same_place(&pooled[i], &rects[i]);
        free(layout.pages.items);
    }
    gk_pool_free(pool);
}

TEST(the_public_packer_refuses_bad_values_and_forgets_stale_results)
{
    heard last = {0};
    gk_packer *packer = gk_packer_new();
    gk_packer_on_diagnostic(packer, hear, &last);
    assert_int_equal(gk_packer_set(packer, GK_PACKER_SPACING, 256), GK_BAD_INPUT);
    assert_holds(last.message, "GK_PACKER_SPACING takes 0 to 255");
    assert_int_equal(gk_packer_set(packer, (gk_packer_option)99, 0), GK_BAD_INPUT);
    assert_ok(gk_packer_add(packer, 5, 5));
    assert_int_equal(gk_packer_add(packer, 5, -1), GK_BAD_INPUT);
    assert_int_equal(last.line, 2);
    assert_ok(gk_packer_add(packer, 5, 5));
    assert_null(gk_packer_placement(packer, 0));

    assert_ok(gk_packer_set(packer, GK_PACKER_ALIGN, 4));
    assert_ok(gk_packer_run(packer));
    assert_int_equal(gk_packer_placement(packer, 1)->x, 8);
    assert_int_equal(gk_packer_page(packer, 0)->width, 16);
    assert_null(gk_packer_placement(packer, 2));
    assert_null(gk_packer_page(packer, 1));

    assert_ok(gk_packer_add(packer, 4097, 1));
    assert_int_equal(gk_packer_page_count(packer), 0);
    assert_int_equal(gk_packer_run(packer), GK_BAD_INPUT);
    assert_int_equal(last.line, 3);
    gk_packer_free(packer);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchor_keeps_every_rule),
        cmocka_unit_test(maxrects_keeps_every_rule),
        cmocka_unit_test(spaces_keeps_every_rule),
        cmocka_unit_test(best_keeps_every_rule),
        cmocka_unit_test(a_search_that_runs_out_of_steps_still_keeps_every_rule),
        cmocka_unit_test(tiling_keeps_every_rule_and_often_wins),
        cmocka_unit_test(pages_are_fewest_then_smallest_then_squarest_then_wider),
        cmocka_unit_test(the_last_page_shrinks_unless_pages_are_equal),
        cmocka_unit_test(square_min_and_a_narrow_max_shape_the_page),
        cmocka_unit_test(neither_spacing_nor_alignment_is_needed_at_the_edge),
        cmocka_unit_test(four_layers_need_a_quarter_of_the_page),
        cmocka_unit_test(rotation_saves_room_only_where_it_is_allowed),
        cmocka_unit_test(a_rectangle_that_no_page_holds_is_named),
        cmocka_unit_test(max_pages_is_never_passed),
        cmocka_unit_test(each_heuristic_of_maxrects_chooses_its_own_space),
        cmocka_unit_test(spaces_tries_the_smaller_leftover_first),
        cmocka_unit_test(best_is_no_taller_than_the_others_and_the_same_on_any_pool),
        cmocka_unit_test(the_public_packer_refuses_bad_values_and_forgets_stale_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
