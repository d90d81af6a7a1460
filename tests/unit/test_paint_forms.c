/* The hot loops give the same bits with AVX2 as with 128-bit vectors. */
#include "paint/forms.h"
#include "paint_fixture.h"

/* Makes a sprite of an outline. `choice` is the same for both forms. */
typedef void maker(gk_painter *painter, const gk_outline *outline, uint64_t choice, gk_sprite *out);

static void make_field(gk_painter *painter, const gk_outline *outline, uint64_t choice,
                       gk_sprite *out)
{
    gk_mode mode = (gk_mode)random_in(&choice, GK_MODE_SDF, GK_MODE_MTSDF);
    assert_ok(gk_paint_field(painter, mode, random_in(&choice, 4, 32) / 2.0, outline, out));
}

static gk_color any_color(uint64_t *seed)
{
    return (gk_color){(uint8_t)random_in(seed, 0, 255), (uint8_t)random_in(seed, 0, 255),
                      (uint8_t)random_in(seed, 0, 255),
                      (uint8_t)(random_in(seed, 0, 1) ? 255 : random_in(seed, 1, 254))};
}

/* A color or a gradient, made from the stops. */
static gk_paint any_paint(uint64_t *seed, const gk_stop stops[3])
{
    size_t first = (size_t)random_in(seed, 0, 2);
    return (gk_paint){.stops = {stops + first, 3 - first}, .angle = random_in(seed, 0, 3) * 40};
}

static gk_shadow any_shadow(uint64_t *seed, int most_spread)
{
    return (gk_shadow){{random_in(seed, -3, 3), random_in(seed, -3, 3)},
                       random_in(seed, 0, most_spread),
                       random_in(seed, 0, 18) / 2.0,
                       any_color(seed)};
}

static gk_style any_style(uint64_t *seed, const gk_stop stops[3])
{
    gk_style style = {.fill = any_paint(seed, stops)};
    for (int rings = random_in(seed, 0, 3); rings > 0; rings--)
        style.rings[style.ring_count++] = (gk_ring){.width = random_in(seed, 1, 12) / 4.0,
                                                    .paint = any_paint(seed, stops),
                                                    .join = (gk_join)random_in(seed, 0, 1)};
    for (int shadows = random_in(seed, 0, 2); shadows > 0; shadows--)
        style.shadows[style.shadow_count++] = any_shadow(seed, 2);
    style.has_inner_shadow = random_in(seed, 0, 1);
    style.inner_shadow = any_shadow(seed, 0);
    style.has_bevel = random_in(seed, 0, 1);
    style.bevel = (gk_bevel){2, random_in(seed, 0, 359), any_color(seed), any_color(seed)};
    style.has_depth = random_in(seed, 0, 1);
    style.depth = (gk_depth){{random_in(seed, -3, 3), 4}, any_paint(seed, stops)};
    return style;
}

static void make_styled(gk_painter *painter, const gk_outline *outline, uint64_t choice,
                        gk_sprite *out)
{
    gk_stop stops[] = {{0, any_color(&choice)}, {0.3, any_color(&choice)}, {1, any_color(&choice)}};
    gk_style style = any_style(&choice, stops);
    gk_brush brush = {&style, {{0, 20}}, .antialias = random_in(&choice, 0, 5) > 0};
    /* Any soft picture of the outline will do as its coverage. */
    gk_sprite glyph;
    assert_ok(gk_paint_field(painter, GK_MODE_SDF, 1, outline, &glyph));
    *out = (gk_sprite){0};
    if (glyph.bitmap.texels)
        assert_ok(gk_paint_style(painter, &brush, &glyph, outline, out));
    gk_bitmap_free(&glyph.bitmap);
}

/* Most are a few scribbles. Every tenth is large, and has over a thousand pieces. */
static void make_outline(gk_outline *outline, uint64_t *seed, int round)
{
    outline->count = 0;
    for (int contours = random_in(seed, 1, 3); contours > 0; contours--)
        add_scribble(outline, seed, random_in(seed, 3, 7), round % 2 ? 5 : 100,
                     (float)random_in(seed, 5, 40));
    for (int i = 0; round % 10 == 0 && i < 80; i++)
        add_circle(outline, (float)(i % 10) * 9.3F, floorf((float)i / 10) * 9.1F, 4);
}

static void compare_forms(maker *make)
{
    gk_painter *wide = gk_painter_new();
    if (!gk_painter_uses_avx2(wide)) {
        gk_painter_free(wide);
        skip();
    }
    gk_painter *narrow = gk_painter_new();
    gk_painter_forbid_avx2(narrow);
    gk_outline outline = {0};
    uint64_t seed = 11;
    size_t compared = 0;
    for (int round = 0; round < 200; round++) {
        make_outline(&outline, &seed, round);
        gk_sprite a, b;
        make(wide, &outline, seed, &a);
        make(narrow, &outline, seed, &b);
        assert_box(&a, b.left, b.top, b.bitmap.width, b.bitmap.height);
        assert_memory_equal(a.bitmap.texels, b.bitmap.texels, gk_bitmap_bytes(&b.bitmap));
        compared += gk_bitmap_bytes(&b.bitmap);
        gk_bitmap_free(&a.bitmap);
        gk_bitmap_free(&b.bitmap);
    }
    assert_true(compared > 500000);
    free(outline.items);
    gk_painter_free(narrow);
    gk_painter_free(wide);
}

TEST(distance_fields_are_the_same_in_both_forms)
{
    compare_forms(make_field);
}

TEST(styles_are_the_same_in_both_forms)
{
    compare_forms(make_styled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_fields_are_the_same_in_both_forms),
        cmocka_unit_test(styles_are_the_same_in_both_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
