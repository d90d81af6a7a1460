/* Measuring glyphs gives the rectangles that drawing them does. */
#include "api/preparation.h"
#include "bake/draw/measure.h"
#include "unit.h"

#define LATIN "fonts: fonts/NotoSans-Regular.ttf, chars: [ascii, U+0391-U+03A1, U+0410-U+0425]"
#define KANA "fonts: fonts/NotoSansCJKjp-Subset.otf, chars: [hiragana]"
#define VARIABLE "fonts: {file: tests/support/fonts/Inter.var.ttf, axes: {wght: 650}}"

static void assert_same_rects(const gk_bake_context *context, const gk_content *content,
                              int32_t size)
{
    gk_drawn drawn, measured;
    assert_true(gk_can_measure_undrawn(content, size));
    assert_ok(gk_draw(context, content, size, &drawn));
    assert_ok(gk_measure(context, content, size, &measured));
    assert_int_equal(measured.rects.count, drawn.rects.count);
    for (size_t i = 0; i < drawn.rects.count; i++) {
        assert_int_equal(measured.rect_items.items[i], drawn.rect_items.items[i]);
        assert_int_equal(measured.rects.items[i].width, drawn.rects.items[i].width);
        assert_int_equal(measured.rects.items[i].height, drawn.rects.items[i].height);
    }
    gk_drawn_free(&drawn);
    gk_drawn_free(&measured);
}

static void compare_at_some_sizes(const char *keys)
{
    static const int32_t sizes[] = {12, 23, 58};
    char yaml[512];
    snprintf(yaml, sizeof yaml, "{name: a, size: 12, %s}", keys);
    gk_build *build = gk_build_new();
    gk_inputs inputs = {0};
    gk_preparation prepared;
    gk_content content;
    assert_ok(gk_build_load_memory(build, yaml, strlen(yaml), NULL));
    assert_ok(gk_prepare(build, 0, &inputs, &build->diag, &prepared));
    assert_ok(gk_content_choose(&prepared.context, prepared.request.recipe, NULL, &content));
    for (size_t i = 0; i < GK_COUNT(sizes); i++)
        assert_same_rects(&prepared.context, &content, sizes[i]);
    gk_content_free(&content);
    gk_preparation_free(&prepared);
    gk_inputs_free(&inputs);
    gk_build_free(build);
}

TEST(plain_glyphs_measure_as_they_draw)
{
    compare_at_some_sizes(LATIN);
    compare_at_some_sizes(LATIN ", hinting: none, padding: [1, 2, 3, 4], gamma: 1.4");
    compare_at_some_sizes(KANA ", hinting: full");
    compare_at_some_sizes(VARIABLE);
}

TEST(fields_measure_as_they_draw)
{
    compare_at_some_sizes(LATIN ", mode: sdf");
    compare_at_some_sizes(KANA ", mode: msdf, distance_range: 3");
    compare_at_some_sizes(VARIABLE ", mode: mtsdf, distance_range: 6.5, chars: [A-Z]");
}

TEST(styles_with_hard_edges_measure_as_they_draw)
{
    compare_at_some_sizes(LATIN ", style: {outline: [{width: 1.5}, {width: 0.5, join: square}]}");
    compare_at_some_sizes(KANA ", style: {shadow: {offset: [-2, 3], color: '#00000008'}}");
    compare_at_some_sizes(VARIABLE ", style: {outline: {width: 1, inside: true}, bevel: {}, "
                                   "depth: {offset: [2, -3]}, shadow: {offset: [1, 1]}}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_glyphs_measure_as_they_draw),
        cmocka_unit_test(fields_measure_as_they_draw),
        cmocka_unit_test(styles_with_hard_edges_measure_as_they_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
