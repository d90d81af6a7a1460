/* Distance fields of shapes whose distances are known. */
#include "paint_fixture.h"

static double level_of(double depth, double range)
{
    return fmin(fmax(255 * (0.5 + depth / range), 0), 255);
}

static void make_field(gk_painter *painter, gk_mode mode, double range, const gk_outline *outline,
                       gk_sprite *sprite)
{
    gk_bitmap_free(&sprite->bitmap);
    assert_ok(gk_paint_field(painter, mode, range, outline, sprite));
}

/* Whether a shader would draw a point of a three-channel field. */
static bool draws(const gk_sprite *sprite, double x, double y)
{
    int32_t column = (int32_t)floor(x - 0.5), row = (int32_t)floor(y - 0.5);
    double right = x - 0.5 - column, down = y - 0.5 - row;
    int votes = 0;
    for (int i = 0; i < 3; i++) {
        double value = 0;
        for (int dy = 0; dy < 2; dy++)
            for (int dx = 0; dx < 2; dx++)
                value += texel_at(sprite, column + dx, row + dy)[i] * (dx ? right : 1 - right) *
                         (dy ? down : 1 - down);
        votes += value > 127.5;
    }
    return votes >= 2;
}

/* Asserts that the outline's fields are those of the rectangle from (1.25, 2.75) to (13.25, 11). */
static void assert_is_the_rectangle(gk_painter *painter, gk_outline *outline, gk_sprite *sprite)
{
    make_field(painter, GK_MODE_SDF, 12, outline, sprite);
    assert_box(sprite, -5, -3, 24, 20);
    EACH_TEXEL (sprite)
        assert_near(*texel_at(sprite, x, y),
                    level_of(depth_in_rectangle(x + 0.5, y + 0.5, 1.25, 2.75, 13.25, 11), 12),
                    0.51);

    make_field(painter, GK_MODE_MSDF, 4, outline, sprite);
    for (int i = 0; i < 160 * 160; i++) {
        int column = i % 160, row = i / 160;
        double x = column * 0.1 + 0.02, y = row * 0.1 + 0.03;
        double depth = depth_in_rectangle(x, y, 1.25, 2.75, 13.25, 11);
        if (draws(sprite, x, y) != (depth > 0))
            fail_msg("(%g, %g) is drawn wrongly", x, y);
    }
    outline->count = 0;
}

PAINT_TEST(a_rectangle_has_true_distances_and_sharp_corners_whichever_way_it_winds)
{
    add_rectangle(outline, 1.25F, 2.75F, 13.25F, 11);
    assert_is_the_rectangle(painter, outline, sprite);
    add_rectangle(outline, 13.25F, 2.75F, 1.25F, 11);
    assert_is_the_rectangle(painter, outline, sprite);
}

PAINT_TEST(contours_that_overlap_leave_no_seam)
{
    add_rectangle(outline, 1.25F, 2.75F, 9, 11);
    add_rectangle(outline, 5, 2.75F, 13.25F, 11);
    add_circle(outline, 7, 7, 3.5F);
    assert_is_the_rectangle(painter, outline, sprite);
}

PAINT_TEST(contours_that_abut_leave_no_seam_even_if_rounding_parts_them)
{
    const float gaps[] = {0, 1.0F / 64, -1.0F / 64};
    for (size_t i = 0; i < GK_COUNT(gaps); i++) {
        add_rectangle(outline, 1.25F, 2.75F, 6.5F, 11);
        add_rectangle(outline, 6.5F + gaps[i], 2.75F, 13.25F, 5.5F);
        add_rectangle(outline, 13.25F, 5.5F, 6.5F + gaps[i], 11);
        assert_is_the_rectangle(painter, outline, sprite);
    }
    add_polygon(outline, 3, (gk_point[]){{1.25F, 2.75F}, {13.25F, 2.75F}, {13.25F, 11}});
    add_polygon(outline, 3, (gk_point[]){{1.25F, 2.75F}, {13.25F, 11}, {1.25F, 11}});
    assert_is_the_rectangle(painter, outline, sprite);
}

PAINT_TEST(a_repeated_contour_counts_once)
{
    for (int i = 0; i < 3; i++)
        add_rectangle(outline, 1.25F, 2.75F, 13.25F, 11);
    assert_is_the_rectangle(painter, outline, sprite);
}

PAINT_TEST(spikes_and_points_with_no_area_are_not_ink)
{
    const gk_point spiked[] = {{1.25F, 2.75F}, {7, 2.75F},      {7, -9},      {7, 2.75F},
                               {7, 2.75F},     {13.25F, 2.75F}, {13.25F, 11}, {1.25F, 11}};
    add_polygon(outline, GK_COUNT(spiked), spiked);
    add_polygon(outline, 1, (gk_point[]){{30, 30}});
    add_polygon(outline, 3, (gk_point[]){{3, 4}, {6, 7}, {9, 10}});
    assert_is_the_rectangle(painter, outline, sprite);
}

PAINT_TEST(an_outline_with_no_ink_gives_an_empty_field)
{
    make_field(painter, GK_MODE_SDF, 4, outline, sprite);
    assert_box(sprite, 0, 0, 0, 0);
    add_rectangle(outline, 1, 1, 9, 9);
    add_rectangle(outline, 9, 1, 1, 9);
    make_field(painter, GK_MODE_MTSDF, 4, outline, sprite);
    assert_box(sprite, 0, 0, 0, 0);
}

PAINT_TEST(a_ring_has_true_distances_at_any_size_and_range)
{
    const struct {
        float radius, range;
    } cases[] = {{3, 1}, {9, 2.5F}, {9, 40}, {300, 4}, {120, 255}};
    for (size_t i = 0; i < GK_COUNT(cases); i++) {
        double radius = cases[i].radius, range = cases[i].range;
        outline->count = 0;
        add_circle(outline, 0.3F, -7.1F, cases[i].radius);
        add_rectangle(outline, 1.5F, -8.5F, -1, -6);
        make_field(painter, GK_MODE_SDF, range, outline, sprite);
        assert_near(sprite->bitmap.width, 2 * radius + range, 2);
        double error = 0.5 + (0.025 + radius * 0.0003 + range / 1024) * 255 / range;
        EACH_TEXEL (sprite) {
            double depth = fmin(radius - hypot(x + 0.5 - 0.3, y + 0.5 + 7.1),
                                -depth_in_rectangle(x + 0.5, y + 0.5, -1, -8.5, 1.5, -6));
            assert_near(*texel_at(sprite, x, y), level_of(depth, range), error);
        }
    }
}

PAINT_TEST(a_loop_with_one_corner_keeps_it_sharp)
{
    const gk_segment drop = {{{0.2F, 0.1F}, {30.2F, 0.1F}, {0.2F, 30.1F}, {0.2F, 0.1F}}, 3, true};
    assert_ok(GK_PUSH(outline, drop));
    make_field(painter, GK_MODE_MSDF, 4, outline, sprite);
    assert_true(draws(sprite, 0.26, 0.16));
    assert_false(draws(sprite, 0.14, 0.16));
    assert_false(draws(sprite, 0.26, 0.04));
}

PAINT_TEST(mtsdf_is_the_msdf_with_the_sdf_in_alpha)
{
    gk_sprite sdf = {0}, msdf = {0};
    add_circle(outline, 4, 4, 3.3F);
    add_rectangle(outline, 4, 3.1F, 15.6F, 5.2F);
    make_field(painter, GK_MODE_MTSDF, 6, outline, sprite);
    make_field(painter, GK_MODE_SDF, 6, outline, &sdf);
    make_field(painter, GK_MODE_MSDF, 6, outline, &msdf);
    assert_box(sprite, sdf.left, sdf.top, sdf.bitmap.width, sdf.bitmap.height);
    EACH_TEXEL (sprite) {
        assert_memory_equal(texel_at(sprite, x, y), texel_at(&msdf, x, y), 3);
        assert_int_equal(texel_at(sprite, x, y)[3], *texel_at(&sdf, x, y));
        assert_int_equal(texel_at(&msdf, x, y)[3], 255);
    }
    gk_bitmap_free(&sdf.bitmap);
    gk_bitmap_free(&msdf.bitmap);
}

/* The winding number of a point, with curves followed in small steps. */
static int winding_at(const gk_outline *outline, double x, double y)
{
    int winding = 0;
    for (size_t i = 0; i < outline->count; i++) {
        const gk_segment *segment = &outline->items[i];
        gk_point from = segment->points[0];
        for (int step = 1; step <= 64; step++) {
            gk_point p[4];
            memcpy(p, segment->points, sizeof p);
            float t = (float)step / 64;
            for (int n = segment->degree; n > 0; n--)
                for (int j = 0; j < n; j++)
                    p[j] = (gk_point){p[j].x * (1 - t) + p[j + 1].x * t,
                                      p[j].y * (1 - t) + p[j + 1].y * t};
            int direction = (p[0].y > y) - (from.y > y);
            if (direction && from.x + (p[0].x - from.x) * (y - from.y) / (p[0].y - from.y) > x)
                winding += direction;
            from = p[0];
        }
    }
    return winding;
}

/* A coarse grid makes corners and sides coincide in every way. */
PAINT_TEST(scribbles_have_ink_where_the_winding_number_is_not_zero)
{
    uint64_t seed = 6;
    for (int round = 0; round < 150; round++) {
        outline->count = 0;
        for (int contours = random_in(&seed, 1, 3); contours > 0; contours--)
            add_scribble(outline, &seed, random_in(&seed, 2, 7), round % 2 ? 3 : 100, 15);
        make_field(painter, GK_MODE_MTSDF, 4, outline, sprite);
        for (int32_t y = -1; y < 16; y++)
            for (int32_t x = -1; x < 16; x++) {
                int level = texel_at(sprite, x, y)[3];
                if (abs(2 * level - 255) < 8)
                    continue;
                /* Two probes, since one may fall in a sliver that is too thin to keep. */
                bool inside = level > 127;
                bool is_right = inside == (winding_at(outline, x + 0.53, y + 0.547) != 0) ||
                                inside == (winding_at(outline, x + 0.47, y + 0.453) != 0);
                if (!is_right || draws(sprite, x + 0.5, y + 0.5) != inside)
                    fail_msg("round %d, texel (%d, %d) has level %d", round, x, y, level);
            }
    }
}

PAINT_TEST(an_outline_too_tangled_to_merge_is_traced_instead)
{
    for (int i = 0; i < 400; i++)
        add_circle(outline, 20 + (float)(i % 20) / 200, 20 + (float)i / 4000, 10);
    for (gk_mode mode = GK_MODE_SDF; mode <= GK_MODE_MTSDF; mode += 2) {
        make_field(painter, mode, 4, outline, sprite);
        assert_box(sprite, 8, 8, 24, 24);
        EACH_TEXEL (sprite)
            assert_near(texel_at(sprite, x, y)[sprite->bitmap.channels - 1],
                        level_of(10.06 - hypot(x + 0.45 - 20, y + 0.45 - 20), 4), 4);
    }
}

PAINT_TEST(a_wild_outline_gives_a_field_no_larger_than_its_box_and_range)
{
    uint64_t seed = 1;
    add_scribble(outline, &seed, 8000, 10000, 300);
    make_field(painter, GK_MODE_MSDF, 255, outline, sprite);
    assert_in_range(sprite->bitmap.width, 500, 300 + 255 + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_has_true_distances_and_sharp_corners_whichever_way_it_winds),
        cmocka_unit_test(contours_that_overlap_leave_no_seam),
        cmocka_unit_test(contours_that_abut_leave_no_seam_even_if_rounding_parts_them),
        cmocka_unit_test(a_repeated_contour_counts_once),
        cmocka_unit_test(spikes_and_points_with_no_area_are_not_ink),
        cmocka_unit_test(an_outline_with_no_ink_gives_an_empty_field),
        cmocka_unit_test(a_ring_has_true_distances_at_any_size_and_range),
        cmocka_unit_test(a_loop_with_one_corner_keeps_it_sharp),
        cmocka_unit_test(mtsdf_is_the_msdf_with_the_sdf_in_alpha),
        cmocka_unit_test(scribbles_have_ink_where_the_winding_number_is_not_zero),
        cmocka_unit_test(an_outline_too_tangled_to_merge_is_traced_instead),
        cmocka_unit_test(a_wild_outline_gives_a_field_no_larger_than_its_box_and_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
