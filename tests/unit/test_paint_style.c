/* Fills, outlines, shadows and scaling, on shapes whose areas are known. */
#include "paint_fixture.h"

static const gk_color RED = {255, 0, 0, 255}, BLUE = {0, 0, 255, 255};

#define assert_texel(sprite, x, y, ...)                                                            \
    assert_memory_equal(texel_at(sprite, x, y), ((uint8_t[4]){__VA_ARGS__}), 4)

/* A rectangle with the same coverage everywhere. The caller frees it. */
static gk_sprite block(int32_t left, int32_t top, int32_t width, int32_t height, uint8_t coverage)
{
    gk_sprite glyph = {.left = left, .top = top};
    assert_ok(gk_bitmap_init(&glyph.bitmap, width, height, 1));
    memset(glyph.bitmap.texels, coverage, gk_bitmap_bytes(&glyph.bitmap));
    return glyph;
}

/* Paints the glyph into the sprite, replacing what that held, and frees the glyph. A gradient spans
 * the ten rows above the baseline. */
static void paint(gk_painter *painter, gk_style style, bool antialias, gk_sprite glyph,
                  const gk_outline *outline, gk_sprite *sprite)
{
    gk_brush brush = {&style, {{-10, 0}}, .antialias = antialias};
    gk_bitmap_free(&sprite->bitmap);
    assert_ok(gk_paint_style(painter, &brush, &glyph, outline, sprite));
    gk_bitmap_free(&glyph.bitmap);
}

#define SOLID(...) ((gk_paint){.stops = {&(gk_stop){0, __VA_ARGS__}, 1}})

static gk_style outlined(double width, gk_join join)
{
    static const gk_stop blue = {0, {0, 0, 255, 255}};
    return (gk_style){.rings = {{width, {.stops = {&blue, 1}}, .join = join}}, .ring_count = 1};
}

static double area_of(const gk_sprite *sprite)
{
    double sum = 0;
    EACH_TEXEL (sprite)
        sum += texel_at(sprite, x, y)[sprite->bitmap.channels - 1];
    return sum / 255;
}

/* Asserts a picture of the alpha, in which `#` is 255 and `.` is 0. */
static void assert_picture(const gk_sprite *sprite, const char *expected)
{
    char picture[256] = "", *next = picture;
    assert_true(sprite->bitmap.width * sprite->bitmap.height < 256);
    EACH_TEXEL (sprite) {
        int alpha = texel_at(sprite, x, y)[3];
        *next++ = alpha == 255 ? '#' : alpha == 0 ? '.' : '?';
    }
    assert_string_equal(picture, expected);
}

PAINT_TEST(an_outline_of_any_width_adds_the_area_that_geometry_gives)
{
    const double widths[] = {0.1, 0.25, 0.5, 1, 1.75, 3, 10, 255};
    add_rectangle(outline, 2, -8, 8, 0);
    for (size_t i = 0; i < 4 * GK_COUNT(widths); i++) {
        double width = widths[i / 4];
        int32_t margin = (int32_t)ceil(width);
        gk_join join = i % 2 ? GK_JOIN_SQUARE : GK_JOIN_ROUND;
        paint(painter, outlined(width, join), true, block(2, -8, 6, 8, 255),
              i % 4 < 2 ? outline : NULL, sprite);
        assert_box(sprite, 2 - margin, -8 - margin, 6 + 2 * margin, 8 + 2 * margin);
        double corners = (join == GK_JOIN_SQUARE ? 4 : M_PI) * width * width;
        assert_near(area_of(sprite), 48 + 28 * width + corners, 0.4 + 0.06 * width);
    }
}

PAINT_TEST(a_gap_as_wide_as_two_outlines_closes_without_a_trace)
{
    gk_sprite bars = block(0, 0, 9, 6, 255);
    for (int32_t y = 0; y < 6; y++)
        memset(gk_bitmap_at(&bars.bitmap, 2, y), 0, 5);
    add_rectangle(outline, 0, 0, 2, 6);
    add_rectangle(outline, 7, 0, 9, 6);
    paint(painter, outlined(2.5, GK_JOIN_ROUND), true, bars, outline, sprite);
    for (int32_t y = 0; y < 6; y++)
        assert_texel(sprite, 4, y, 0, 0, 255, 255);
}

PAINT_TEST(an_outline_fills_a_counter_of_any_size_up_to_twice_its_width)
{
    for (int tenths = 1; tenths <= 60; tenths++) {
        float half = (float)tenths / 20;
        outline->count = 0;
        add_rectangle(outline, -6, -6, 6, 6);
        add_rectangle(outline, half, -half, -half, half);
        paint(painter, outlined(3, GK_JOIN_ROUND), true, block(-6, -6, 12, 12, 1), outline, sprite);
        for (int32_t i = 0; i < 64; i++)
            assert_int_equal(texel_at(sprite, i % 8 - 4, i / 8 - 4)[3], 255);
    }
}

PAINT_TEST(outlines_that_overlap_do_not_add_up)
{
    add_rectangle(outline, 0, 0, 3, 4);
    add_rectangle(outline, 4, 0, 7, 4);
    paint(painter, outlined(2.5, GK_JOIN_SQUARE), true, block(0, 0, 7, 4, 1), outline, sprite);
    for (int32_t x = -2; x < 9; x++)
        assert_int_equal(texel_at(sprite, x, -3)[3], 128);
}

PAINT_TEST(a_square_join_cuts_a_sharp_tip_at_the_width)
{
    add_polygon(outline, 3, (gk_point[]){{0, 0}, {20, 1.5F}, {0, 3}});
    paint(painter, outlined(3, GK_JOIN_SQUARE), true, block(0, 0, 20, 3, 1), outline, sprite);
    assert_box(sprite, -3, -3, 26, 9);
    assert_int_equal(texel_at(sprite, 22, -1)[3], 255);
    assert_int_equal(texel_at(sprite, 22, 3)[3], 255);
}

PAINT_TEST(a_faint_edge_still_moves_out_by_exactly_the_width)
{
    add_rectangle(outline, 0.999F, 0.999F, 3.001F, 3.001F);
    gk_style style = outlined(3, GK_JOIN_ROUND);
    style.rings->paint = SOLID({0, 0, 255, 20});
    paint(painter, style, true, block(0, 0, 4, 4, 1), outline, sprite);
    assert_box(sprite, -3, -3, 10, 10);
}

PAINT_TEST(fill_and_outline_share_a_texel_by_area)
{
    gk_style style = outlined(2, GK_JOIN_ROUND);
    style.fill = SOLID(RED);
    add_rectangle(outline, 0, 0, 0.2F, 8);
    paint(painter, style, true, block(0, 0, 1, 8, 51), outline, sprite);
    assert_texel(sprite, 0, 4, 51, 0, 204, 255);
}

PAINT_TEST(a_translucent_fill_shows_the_shadow_but_not_the_outline)
{
    gk_style style = outlined(1, GK_JOIN_SQUARE);
    style.rings->paint = SOLID({0, 0, 255, 51});
    style.fill = SOLID({255, 0, 0, 102});
    style.shadows[style.shadow_count++] = (gk_shadow){{3, 0}, .color = {0, 255, 0, 255}};
    paint(painter, style, true, block(0, 0, 4, 4, 255), NULL, sprite);
    assert_box(sprite, -1, -1, 9, 6);
    assert_texel(sprite, -1, 1, 0, 0, 255, 51);
    assert_texel(sprite, 0, 1, 255, 0, 0, 102);
    assert_texel(sprite, 3, 1, 102, 153, 0, 255);
    assert_texel(sprite, 4, 1, 0, 204, 51, 255);
    assert_texel(sprite, 7, 1, 0, 255, 0, 255);
}

PAINT_TEST(a_gradient_follows_the_span_and_is_clamped_outside_it)
{
    const gk_stop stops[] = {{0, RED}, {0.5, BLUE}, {0.5, {0, 200, 0, 255}}, {1, {255, 0, 0, 0}}};
    paint(painter, (gk_style){.fill.stops = {stops, 4}}, true, block(0, -13, 1, 16, 255), NULL,
          sprite);
    assert_texel(sprite, 0, -13, 255, 0, 0, 255);
    assert_texel(sprite, 0, -8, 128, 0, 128, 255);
    /* A gradient that fades to a clear stop does not take that stop's color. */
    assert_texel(sprite, 0, -3, 0, 200, 0, 128);
    assert_box(sprite, 0, -13, 1, 13);
}

PAINT_TEST(a_color_glyph_keeps_its_colors)
{
    gk_sprite glyph = {0};
    assert_ok(gk_bitmap_init(&glyph.bitmap, 2, 1, 4));
    memcpy(glyph.bitmap.texels, (uint8_t[]){10, 20, 30, 255, 200, 100, 50, 255}, 8);
    gk_style style = outlined(1, GK_JOIN_SQUARE);
    style.fill = SOLID(RED);
    paint(painter, style, true, glyph, NULL, sprite);
    assert_texel(sprite, 0, 0, 10, 20, 30, 255);
    assert_texel(sprite, 1, 0, 200, 100, 50, 255);
    assert_texel(sprite, 2, 1, 0, 0, 255, 255);
}

PAINT_TEST(a_blur_keeps_the_shadows_area_and_centre_and_ends_at_its_reach)
{
    const double blurs[] = {0.5, 1, 2, 3.5, 8, 40};
    for (size_t i = 0; i < GK_COUNT(blurs); i++) {
        gk_style style = {.fill = SOLID({0}),
                          .shadows = {{{-70, 5}, .blur = blurs[i], .color = RED}},
                          .shadow_count = 1};
        paint(painter, style, true, block(0, 0, 90, 100, 255), NULL, sprite);
        int32_t reach = -70 - sprite->left;
        assert_in_range(reach, (int32_t)ceil(blurs[i] * 0.8), (int32_t)ceil(blurs[i]));
        assert_box(sprite, -70 - reach, 5 - reach, 90 + 2 * reach, 100 + 2 * reach);
        assert_near(area_of(sprite), 9000, 9);
        assert_texel(sprite, -25, 55, 255, 0, 0, 255);
        for (int32_t x = sprite->left; x < -25; x++) {
            assert_true(texel_at(sprite, x, 55)[3] <= texel_at(sprite, x + 1, 55)[3]);
            assert_int_equal(texel_at(sprite, x, 55)[3], texel_at(sprite, -51 - x, 55)[3]);
        }
    }
}

PAINT_TEST(without_antialiasing_outlines_and_glows_are_whole_texels)
{
    const struct {
        gk_style style;
        const char *picture;
    } cases[] = {
        {outlined(0.3, GK_JOIN_ROUND), ".#.###.#."},
        {outlined(1, GK_JOIN_ROUND), ".#.###.#."},
        {outlined(1, GK_JOIN_SQUARE), "#########"},
        {outlined(1.5, GK_JOIN_ROUND), "#########"},
        {outlined(2, GK_JOIN_ROUND), ".###.###############.###."},
        {{.shadows = {{{2, 0}, .blur = 1, .color = RED}}, .shadow_count = 1}, "..#.####..#."},
        {{.has_depth = true, .depth.offset = {-2, 2}}, "..#.#.#.."},
    };
    for (size_t i = 0; i < GK_COUNT(cases); i++) {
        paint(painter, cases[i].style, false, block(0, 0, 1, 1, 255), NULL, sprite);
        assert_picture(sprite, cases[i].picture);
    }
}

PAINT_TEST(a_wild_outline_stays_within_the_box_of_its_glyph)
{
    uint64_t seed = 2;
    for (int count = 3; count < 10000; count *= 3) {
        outline->count = 0;
        add_scribble(outline, &seed, count, 1000, 400);
        paint(painter, outlined(40, count % 2 ? GK_JOIN_ROUND : GK_JOIN_SQUARE), true,
              block(100, 100, 50, 60, 255), outline, sprite);
        assert_box(sprite, 60, 60, 130, 140);
    }
}

/* Some points lie in the outlines of exactly 256 or 512 islands, which a byte would count as 0. */
PAINT_TEST(hundreds_of_outlines_that_overlap_leave_no_hole)
{
    for (int i = 0; i < 600; i++) {
        int column = i % 30, row = i / 30;
        add_rectangle(outline, (float)column, (float)row, (float)column + 0.5F, (float)row + 0.5F);
    }
    paint(painter, outlined(30, GK_JOIN_SQUARE), true, block(0, 0, 30, 20, 1), outline, sprite);
    for (int32_t y = -30; y < 49; y++)
        for (int32_t x = -30; x < 59; x++)
            assert_int_equal(texel_at(sprite, x, y)[3], 255);
}

PAINT_TEST(a_depth_adds_the_area_that_the_shape_sweeps)
{
    const gk_offset offsets[] = {{0, 4}, {7, 3}, {-5, 9}, {-20, -1}, {0, 0}};
    add_rectangle(outline, 0, 0, 6, 8);
    for (size_t i = 0; i < GK_COUNT(offsets); i++) {
        gk_style style = {.has_depth = true, .depth.offset = offsets[i]};
        paint(painter, style, true, block(0, 0, 6, 8, 255), outline, sprite);
        assert_near(area_of(sprite), 48 + 8 * abs(offsets[i].right) + 6 * abs(offsets[i].down),
                    0.3);
    }
}

PAINT_TEST(a_round_ring_keeps_its_width_around_a_square_one)
{
    gk_style style = outlined(4, GK_JOIN_SQUARE);
    style.rings[style.ring_count++] = (gk_ring){.width = 2};
    add_rectangle(outline, 0, 0, 6, 8);
    paint(painter, style, true, block(0, 0, 6, 8, 255), outline, sprite);
    assert_near(area_of(sprite), 14 * 16 + 2 * 60 + M_PI * 4, 0.6);
}

PAINT_TEST(the_reach_of_a_style_is_what_its_layers_add_to_each_side)
{
    uint64_t seed = 5;
    add_rectangle(outline, 0, 0, 40, 40);
    for (int i = 0; i < 200; i++) {
        gk_style style = {.ring_count = (size_t)random_in(&seed, 0, 3),
                          .shadow_count = (size_t)random_in(&seed, 0, 2),
                          .has_depth = random_in(&seed, 0, 1),
                          .depth.offset = {random_in(&seed, -9, 9), random_in(&seed, -9, 9)}};
        for (int j = 0; j < 3; j++) {
            style.rings[j] =
                (gk_ring){random_in(&seed, 1, 8) / 2.0, .join = (gk_join)random_in(&seed, 0, 1),
                          .inside = j == 0 && random_in(&seed, 0, 1)};
            style.shadows[j] = (gk_shadow){{random_in(&seed, -9, 9), random_in(&seed, -9, 9)},
                                           random_in(&seed, 0, 4) / 2.0,
                                           random_in(&seed, 0, 2),
                                           RED};
        }
        paint(painter, style, i % 2, block(0, 0, 40, 40, 255), i % 2 ? outline : NULL, sprite);
        gk_sides reach = gk_style_reach(&style, i % 2);
        assert_box(sprite, -reach.left, -reach.up, reach.left + 40 + reach.right,
                   reach.up + 40 + reach.down);
    }
}

TEST(clear_texels_take_the_mean_color_of_the_ink_beside_them)
{
    uint8_t texels[] = {200, 0, 0, 255, 9, 9, 9, 0, 0, 100, 0, 85, 9, 9, 9, 0, 9, 9, 9, 0};
    gk_paint_bleed(&(gk_bitmap){5, 1, 4, texels}, (gk_color){1, 2, 3, 255});
    const uint8_t bled[] = {200, 0, 0, 255, 150, 25, 0, 0, 0, 100, 0, 85, 0, 100, 0, 0, 1, 2, 3, 0};
    assert_memory_equal(texels, bled, sizeof bled);
}

PAINT_TEST(scaling_keeps_the_area_and_the_place)
{
    const double scales[] = {0.05, 0.3, 0.5, 1, 2.5};
    gk_sprite glyph = block(20, -100, 120, 100, 255);
    for (size_t i = 0; i < GK_COUNT(scales); i++) {
        double scale = scales[i];
        gk_bitmap_free(&sprite->bitmap);
        assert_ok(gk_paint_resample(painter, &glyph, scale, sprite));
        int spill = scale > 1;
        assert_box(sprite, lround(20 * scale) - spill, lround(-100 * scale) - spill,
                   lround(120 * scale) + 2 * spill, lround(100 * scale) + 2 * spill);
        assert_near(area_of(sprite), 12000 * scale * scale, 0.2 * 440 * scale);
        assert_int_equal(*texel_at(sprite, (int32_t)(80 * scale), (int32_t)(-50 * scale)), 255);
    }
    gk_bitmap_free(&glyph.bitmap);
}

PAINT_TEST(shrinking_averages_fine_stripes_and_ignores_the_color_of_clear_texels)
{
    gk_sprite stripes = {0};
    assert_ok(gk_bitmap_init(&stripes.bitmap, 64, 64, 4));
    EACH_TEXEL (&stripes)
        memcpy(gk_bitmap_at(&stripes.bitmap, x, y), x % 2 ? &RED : &(gk_color){0, 255, 0, 0}, 4);
    assert_ok(gk_paint_resample(painter, &stripes, 0.29, sprite));
    for (int32_t x = 2; x < 16; x++) {
        assert_memory_equal(texel_at(sprite, x, 9), &RED, 3);
        assert_near(texel_at(sprite, x, 9)[3], 127.5, 3);
    }
    gk_bitmap_free(&stripes.bitmap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_of_any_width_adds_the_area_that_geometry_gives),
        cmocka_unit_test(a_gap_as_wide_as_two_outlines_closes_without_a_trace),
        cmocka_unit_test(an_outline_fills_a_counter_of_any_size_up_to_twice_its_width),
        cmocka_unit_test(outlines_that_overlap_do_not_add_up),
        cmocka_unit_test(a_square_join_cuts_a_sharp_tip_at_the_width),
        cmocka_unit_test(a_faint_edge_still_moves_out_by_exactly_the_width),
        cmocka_unit_test(fill_and_outline_share_a_texel_by_area),
        cmocka_unit_test(a_translucent_fill_shows_the_shadow_but_not_the_outline),
        cmocka_unit_test(a_gradient_follows_the_span_and_is_clamped_outside_it),
        cmocka_unit_test(a_color_glyph_keeps_its_colors),
        cmocka_unit_test(a_blur_keeps_the_shadows_area_and_centre_and_ends_at_its_reach),
        cmocka_unit_test(without_antialiasing_outlines_and_glows_are_whole_texels),
        cmocka_unit_test(a_wild_outline_stays_within_the_box_of_its_glyph),
        cmocka_unit_test(hundreds_of_outlines_that_overlap_leave_no_hole),
        cmocka_unit_test(a_depth_adds_the_area_that_the_shape_sweeps),
        cmocka_unit_test(a_round_ring_keeps_its_width_around_a_square_one),
        cmocka_unit_test(the_reach_of_a_style_is_what_its_layers_add_to_each_side),
        cmocka_unit_test(clear_texels_take_the_mean_color_of_the_ink_beside_them),
        cmocka_unit_test(scaling_keeps_the_area_and_the_place),
        cmocka_unit_test(shrinking_averages_fine_stripes_and_ignores_the_color_of_clear_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
