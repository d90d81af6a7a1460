/* Comparing two atlases. */
#include "unit.h"

#include "model/compare.h"

/* One glyph on one 8x8 page. */
typedef struct atlas {
    gk_descriptor descriptor;
    gk_page page;
    gk_glyph glyph;
    gk_bitmap bitmap;
    gk_storage storage;
    uint8_t texels[8 * 8 * 4];
} atlas;

/* A 2x2 glyph at (x, y), whose texels have 10, 20, 30 and 40 in the byte `channel`. */
static void make(atlas *font, int32_t channels, int32_t x, int32_t y, int channel)
{
    *font = (atlas){.page = {"p.png", 8, 8}, .glyph = {'A', x, y, 2, 2, 1, 1, 5, 0, 15}};
    font->bitmap = (gk_bitmap){8, 8, channels, font->texels};
    font->descriptor =
        (gk_descriptor){.pages = {&font->page, 1, 1}, .glyphs = {&font->glyph, 1, 1}};
    for (size_t i = 0; i < sizeof font->texels && channels == 4; i++)
        font->texels[i] = i % 4 == 3 ? 0 : 255;
    for (int32_t i = 0; i < 4; i++)
        gk_bitmap_at(&font->bitmap, x + i % 2, y + i / 2)[channel] = (uint8_t)(10 * i + 10);
}

enum { SAME = 0, RESIZED = 1, REDRAWN = 2, MOVED = 4 };

static int changes(const atlas *a, const atlas *b, int tolerance)
{
    gk_comparison found;
    assert_ok(gk_compare(&(gk_subject){&a->descriptor, &a->bitmap, a->storage, GK_FORMAT_TEXT},
                         &(gk_subject){&b->descriptor, &b->bitmap, b->storage, GK_FORMAT_TEXT},
                         tolerance, &found));
    size_t kinds =
        found.resized.count * RESIZED + found.redrawn.count * REDRAWN + found.moved.count * MOVED;
    gk_comparison_free(&found);
    return (int)kinds;
}

static void assert_changes(const atlas *a, const atlas *b, int tolerance, int expected)
{
    assert_int_equal(changes(a, b, tolerance), expected);
    assert_int_equal(changes(b, a, tolerance), expected);
}

TEST(a_glyph_looks_the_same_wherever_and_however_it_is_stored)
{
    atlas a, b;
    make(&a, 1, 0, 0, 0);
    make(&b, 4, 5, 3, 3);
    assert_changes(&a, &b, GK_EXACT, MOVED);
    a.storage.pixels = GK_PIXELS_GRAY;
    assert_changes(&a, &b, GK_EXACT, MOVED);

    static const int32_t channels[] = {4, 2, 1, 8}; /* red, green, blue, alpha */
    for (int byte = 0; byte < 4; byte++) {
        make(&b, 4, 0, 0, byte);
        b.descriptor.packed = true;
        b.glyph.channels = channels[byte];
        assert_changes(&a, &b, GK_EXACT, MOVED);
        b.glyph.channels = channels[(byte + 1) % 4];
        assert_changes(&a, &b, GK_EXACT, MOVED | REDRAWN);
    }
}

TEST(texels_may_differ_by_the_tolerance_and_no_more)
{
    atlas a, b;
    make(&a, 1, 2, 2, 0);
    make(&b, 4, 2, 2, 3);
    gk_bitmap_at(&b.bitmap, 3, 3)[3] += 3;
    assert_changes(&a, &b, GK_EXACT, REDRAWN);
    assert_changes(&a, &b, 2, REDRAWN);
    assert_changes(&a, &b, 3, SAME);
    b.glyph.xadvance++;
    assert_changes(&a, &b, 255, RESIZED);
}

TEST(under_a_tolerance_a_wider_box_counts_only_by_what_it_shows)
{
    atlas a, b;
    make(&a, 1, 2, 2, 0);
    make(&b, 4, 2, 2, 3);
    b.glyph = (gk_glyph){'A', 1, 2, 4, 3, 0, 1, 5, 0, 15};
    assert_changes(&a, &b, GK_EXACT, RESIZED | MOVED);
    assert_changes(&a, &b, 0, MOVED);
    gk_bitmap_at(&b.bitmap, 4, 4)[3] = 6;
    assert_changes(&a, &b, 5, MOVED | REDRAWN);
    assert_changes(&a, &b, 6, MOVED);
    b.glyph.yoffset++;
    assert_changes(&a, &b, 6, MOVED | REDRAWN);
}

TEST(color_counts_by_its_alpha_except_in_a_distance_field)
{
    atlas a, b;
    make(&a, 4, 0, 0, 3);
    make(&b, 4, 0, 0, 3);
    gk_bitmap_at(&b.bitmap, 0, 0)[1] = 0; /* at an alpha of 10 */
    assert_changes(&a, &b, 9, REDRAWN);
    assert_changes(&a, &b, 10, SAME);
    a.descriptor.mode = GK_MODE_MTSDF;
    assert_changes(&a, &b, 254, REDRAWN);
}

TEST(a_rectangle_is_clear_outside_its_page)
{
    atlas a, b;
    make(&a, 1, 6, 6, 0);
    make(&b, 1, 6, 6, 0);
    b.glyph.width = b.glyph.height = 1 << 24;
    assert_changes(&a, &b, 0, SAME);
    b.glyph.x = 1 << 24;
    assert_changes(&a, &b, 0, MOVED | REDRAWN);
}

TEST(glyphs_pairs_and_fields_are_listed_by_kind)
{
    gk_glyph old_glyphs[] = {{.id = 1}, {.id = 2}, {.id = 3, .xoffset = 1}};
    gk_glyph new_glyphs[] = {{.id = 2}, {.id = 3}, {.id = 4}};
    gk_pair old_pairs[] = {{1, 2, -1}, {2, 2, 0}, {2, 3, -2}, {3, 3, 1}};
    gk_pair new_pairs[] = {{2, 3, -3}, {3, 3, 1}, {3, 4, 5}};
    gk_descriptor before = {.glyphs = {old_glyphs, 3, 3}, .pairs = {old_pairs, 4, 4}};
    gk_descriptor after = {.glyphs = {new_glyphs, 3, 3},
                           .pairs = {new_pairs, 3, 3},
                           .padding.left = 2,
                           .scale.width = 64,
                           .mode = GK_MODE_SDF};
    gk_comparison found;
    assert_ok(gk_compare(&(gk_subject){.descriptor = &before}, &(gk_subject){.descriptor = &after},
                         8, &found));
    assert_true(found.removed.count == 1 && found.removed.items[0] == 1);
    assert_true(found.added.count == 1 && found.added.items[0] == 4);
    assert_true(found.resized.count == 1 &&
                found.resized.items[0] == 3); /* as there are no pages */
    assert_true(found.pairs_removed.count == 1 && found.pairs_removed.items[0].before == -1);
    assert_true(found.pairs_added.count == 1 && found.pairs_added.items[0].after == 5);
    assert_int_equal(found.pairs_changed.count, 1);
    assert_memory_equal(found.pairs_changed.items, (&(gk_pair_change){2, 3, -2, -3}),
                        sizeof(gk_pair_change));
    assert_int_equal(found.header.count, 2); /* text tells nothing of the distance field */
    assert_string_equal(found.header.items[0].name, "padding");
    assert_string_equal(found.header.items[0].after, "0,0,0,2");
    assert_true(!found.header.items[0].is_layout && found.header.items[1].is_layout);
    assert_true(gk_comparison_differs(&found) && gk_comparison_repacked(&found));
    gk_comparison_free(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glyph_looks_the_same_wherever_and_however_it_is_stored),
        cmocka_unit_test(texels_may_differ_by_the_tolerance_and_no_more),
        cmocka_unit_test(under_a_tolerance_a_wider_box_counts_only_by_what_it_shows),
        cmocka_unit_test(color_counts_by_its_alpha_except_in_a_distance_field),
        cmocka_unit_test(a_rectangle_is_clear_outside_its_page),
        cmocka_unit_test(glyphs_pairs_and_fields_are_listed_by_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
