/* PNG pages: what is written decodes to the page, by libpng and by libdeflate's inflater. */
#include "unit.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

#include "image/png/png.h"

typedef enum pattern { BLANK, NOISE, STEMS, LONG_RUNS, SLOPES, SKEWED, PATTERNS } pattern;

static const uint8_t *bytes_of(const gk_buffer *file)
{
    return (const uint8_t *)file->bytes;
}

/* Each value is half as likely as the one before, which makes the Huffman codes longer than deflate
 * allows, so they must be shortened. */
static uint8_t skewed_value(uint64_t *seed)
{
    return (uint8_t)gk_lowest_bit((uint64_t)random_in(seed, 0, (1 << 30) - 1) | 1 << 30);
}

static gk_bitmap draw(pattern kind, int32_t width, int32_t height, int32_t channels, uint64_t seed)
{
    gk_bitmap page;
    assert_ok(gk_bitmap_init(&page, width, height, channels));
    for (int32_t y = 0; y < height && kind != BLANK; y++) {
        for (int32_t x = 0; x < width; x++) {
            uint8_t *texel = gk_bitmap_at(&page, x, y);
            bool as_above = y && kind == STEMS && random_in(&seed, 0, 40);
            bool as_left = x && ((kind == STEMS && random_in(&seed, 0, 1)) ||
                                 (kind == LONG_RUNS && random_in(&seed, 0, 200)));
            for (int32_t c = 0; c < channels; c++)
                texel[c] = as_above  ? gk_bitmap_at(&page, x, y - 1)[c]
                           : as_left ? texel[c - channels]
                           : kind == SLOPES
                               ? (uint8_t)(x * (c + 3) + y * y + random_in(&seed, 0, 1))
                           : kind == SKEWED ? skewed_value(&seed)
                           : kind == STEMS  ? (uint8_t)(random_in(&seed, 0, 3) * 85)
                                            : (uint8_t)random_in(&seed, 0, 255);
        }
    }
    return page;
}

static gk_buffer encode(const gk_bitmap *page, gk_storage storage, gk_pool *pool)
{
    gk_buffer file = {0};
    gk_page_source source = gk_source_of(page);
    assert_ok(gk_image_check_colors(&source, storage));
    assert_ok(gk_png_write(&source, storage, pool, gk_sink_of(&file)));
    return file;
}

/* Inflates the image data, which checks its Adler-32, and gives the filter of the last row. */
static int inflate_strictly(const gk_buffer *file, const gk_bitmap *page, size_t texel_bytes)
{
    gk_buffer stream = {0};
    for (size_t at = 8, size; at < file->size; at += size + 12) {
        size = png_get_uint_32(bytes_of(file) + at);
        if (memcmp(file->bytes + at + 4, "IDAT", 4) == 0)
            gk_buffer_add(&stream, file->bytes + at + 8, size);
    }
    size_t stride = (size_t)page->width * texel_bytes + 1, size = stride * (size_t)page->height;
    uint8_t *lines = malloc(size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    assert_int_equal(
        libdeflate_zlib_decompress(inflater, stream.bytes, stream.size, lines, size, NULL),
        LIBDEFLATE_SUCCESS);
    int filter = lines[size - stride];
    libdeflate_free_decompressor(inflater);
    free(lines);
    gk_buffer_free(&stream);
    return filter;
}

/* Returns the filter that was chosen. */
static int assert_survives(const gk_bitmap *page, gk_storage storage)
{
    static const size_t texel_bytes[] = {4, 1, 1, 2};
    gk_buffer file = encode(page, storage, NULL);
    gk_bitmap decoded;
    gk_storage stored;
    assert_ok(gk_png_decode(bytes_of(&file), file.size, "p.png", &(gk_diag){0}, &decoded, &stored));
    assert_int_equal(stored.pixels, storage.pixels);
    assert_int_equal(decoded.width, page->width);
    assert_int_equal(decoded.height, page->height);
    size_t row_bytes = (size_t)page->width * 4;
    uint8_t *row = malloc(row_bytes);
    for (int32_t y = 0; y < page->height; y++) {
        gk_storage_expand_row(storage, page, y, row);
        assert_true(memcmp(gk_bitmap_at(&decoded, 0, y), row, row_bytes) == 0);
    }
    int filter = inflate_strictly(&file, page, texel_bytes[storage.pixels]);
    free(row);
    gk_bitmap_free(&decoded);
    gk_buffer_free(&file);
    return filter;
}

static void assert_survives_every_storage(pattern kind, int32_t width, int32_t height)
{
    gk_bitmap values = draw(kind, width, height, 1, (uint64_t)width);
    for (gk_pixels pixels = GK_PIXELS_RGBA; pixels <= GK_PIXELS_GRAY_ALPHA; pixels++)
        for (int premultiply = 0; premultiply < 2; premultiply++)
            assert_survives(&values, (gk_storage){pixels, .premultiply = premultiply});
    gk_bitmap colors = draw(kind, width, height, 4, (uint64_t)width);
    assert_survives(&colors, (gk_storage){0});
    gk_bitmap_free(&values);
    gk_bitmap_free(&colors);
}

TEST(pages_of_any_width_decode_to_themselves)
{
    static const int32_t widths[] = {1,   2,   3,   4,   5,   63,  64,  65,  66,  67, 68,
                                     127, 128, 129, 130, 131, 259, 260, 261, 262, 518};
    for (size_t i = 0; i < GK_COUNT(widths); i++)
        for (pattern kind = BLANK; kind < PATTERNS; kind++)
            assert_survives_every_storage(kind, widths[i], 1 + (int32_t)i * 5 % 23);
}

TEST(pages_of_several_strips_decode_to_themselves)
{
    for (pattern kind = BLANK; kind < PATTERNS; kind++)
        assert_survives_every_storage(kind, 700, 200);
    assert_survives_every_storage(NOISE, 128, 1025); /* the fullest strip, and one of one row */
    assert_survives_every_storage(STEMS, 1, 16384);
}

TEST(rows_too_long_to_copy_from_decode_to_themselves)
{
    static const int32_t widths[] = {8191, 8192, 16383, 16384};
    for (size_t i = 0; i < GK_COUNT(widths); i++)
        assert_survives_every_storage(STEMS, widths[i], 9);
}

TEST(only_smooth_pages_are_filtered)
{
    for (int32_t channels = 1; channels <= 4; channels += 3) {
        gk_bitmap slopes = draw(SLOPES, 200, 100, channels, 1);
        gk_bitmap runs = draw(LONG_RUNS, 200, 100, channels, 1);
        assert_int_equal(assert_survives(&slopes, (gk_storage){0}), PNG_FILTER_VALUE_PAETH);
        assert_int_equal(assert_survives(&runs, (gk_storage){0}), PNG_FILTER_VALUE_NONE);
        gk_bitmap_free(&slopes);
        gk_bitmap_free(&runs);
    }
}

TEST(best_is_the_same_picture_and_never_larger)
{
    for (pattern kind = BLANK; kind < PATTERNS; kind++) {
        gk_bitmap page = draw(kind, 90, 60, 1, 2);
        for (gk_pixels pixels = GK_PIXELS_RGBA; pixels <= GK_PIXELS_GRAY_ALPHA; pixels++) {
            gk_storage best = {pixels, GK_COMPRESSION_BEST, .premultiply = kind % 2};
            assert_survives(&page, best);
            gk_buffer small = encode(&page, best, NULL);
            gk_buffer quick = encode(&page, (gk_storage){pixels, .premultiply = kind % 2}, NULL);
            assert_true(small.size <= quick.size);
            gk_buffer_free(&small);
            gk_buffer_free(&quick);
        }
        gk_bitmap_free(&page);
    }
}

TEST(bytes_do_not_depend_on_the_threads)
{
    gk_bitmap pages[] = {draw(STEMS, 1000, 500, 1, 3), draw(STEMS, 333, 900, 4, 4),
                         draw(SLOPES, 70, 70, 1, 5)};
    gk_pool *pool = gk_pool_new(5);
    for (size_t i = 0; i < GK_COUNT(pages); i++) {
        gk_buffer alone = encode(&pages[i], (gk_storage){0}, NULL);
        gk_buffer together = encode(&pages[i], (gk_storage){0}, pool);
        assert_int_equal(alone.size, together.size);
        assert_memory_equal(alone.bytes, together.bytes, alone.size);
        gk_buffer_free(&alone);
        gk_buffer_free(&together);
        gk_bitmap_free(&pages[i]);
    }
    gk_pool_free(pool);
}

static void assert_refused(const gk_bitmap *page, gk_pixels pixels, const char *cause)
{
    heard last;
    gk_diag diag = listen_with(&last);
    gk_page_source source = gk_source_of(page);
    gk_storage storage = {.pixels = pixels};
    assert_int_equal(gk_image_check_colors(&source, storage), GK_BAD_INPUT);
    assert_int_equal(gk_image_refuse_colors(storage, &diag, GK_AT("a.yaml", 7, 3)), GK_BAD_INPUT);
    assert_int_equal(last.line, 7);
    assert_holds(last.message, cause);
    assert_holds(last.message, "use rgba");
}

TEST(color_pages_take_a_narrower_storage_only_when_nothing_is_lost)
{
    gk_bitmap page = draw(BLANK, 32, 16, 4, 0);
    for (size_t i = 0; i < 512; i++)
        memcpy(page.texels + i * 4, &(gk_color){(uint8_t)i, (uint8_t)i, (uint8_t)i, 255}, 4);
    for (gk_pixels pixels = GK_PIXELS_RGBA; pixels <= GK_PIXELS_GRAY_ALPHA; pixels++)
        assert_survives(&page, (gk_storage){.pixels = pixels});

    gk_bitmap_at(&page, 31, 15)[3] = 254;
    assert_survives(&page, (gk_storage){.pixels = GK_PIXELS_GRAY_ALPHA});
    assert_refused(&page, GK_PIXELS_INDEXED, "256 colours");
    assert_refused(&page, GK_PIXELS_GRAY, "transparency");
    gk_bitmap_at(&page, 31, 15)[2] = 0;
    assert_refused(&page, GK_PIXELS_GRAY_ALPHA, "no colour");
    gk_bitmap_free(&page);
}

static gk_image_match match_of(const gk_buffer *file, const gk_bitmap *page, gk_storage storage)
{
    gk_image_match match;
    gk_page_source source = gk_source_of(page);
    assert_ok(gk_png_compare(bytes_of(file), file->size, &source, storage, &match));
    return match;
}

TEST(comparing_tells_other_storage_from_other_pixels)
{
    gk_bitmap page = draw(STEMS, 50, 40, 1, 6), taller = draw(STEMS, 50, 41, 1, 6);
    gk_storage rgba = {0}, indexed = {.pixels = GK_PIXELS_INDEXED};
    gk_buffer file = encode(&page, (gk_storage){.compression = GK_COMPRESSION_BEST}, NULL);
    assert_int_equal(match_of(&file, &page, rgba), GK_IMAGE_SAME);
    assert_int_equal(match_of(&file, &page, indexed), GK_IMAGE_SAME_PIXELS);
    assert_int_equal(match_of(&file, &page, (gk_storage){.premultiply = true}),
                     GK_IMAGE_OTHER_PIXELS);
    assert_int_equal(match_of(&file, &taller, rgba), GK_IMAGE_OTHER_PIXELS);
    *gk_bitmap_at(&page, 49, 39) ^= 1;
    assert_int_equal(match_of(&file, &page, rgba), GK_IMAGE_OTHER_PIXELS);
    gk_buffer_free(&file);
    gk_bitmap_free(&page);
    gk_bitmap_free(&taller);
}

TEST(a_file_cut_anywhere_is_refused_by_name)
{
    gk_bitmap page = draw(STEMS, 20, 10, 1, 7), decoded;
    gk_buffer file = encode(&page, (gk_storage){0}, NULL);
    while (file.size) {
        gk_buffer_resize(&file, file.size - 1);
        heard last;
        gk_diag diag = listen_with(&last);
        assert_int_equal(gk_png_decode(bytes_of(&file), file.size, "p.png", &diag, &decoded, NULL),
                         GK_BAD_INPUT);
        assert_string_equal(last.code, "bad-png");
        assert_null(decoded.texels);
        assert_int_equal(match_of(&file, &page, (gk_storage){0}), GK_IMAGE_BROKEN);
    }
    gk_buffer_free(&file);
    gk_bitmap_free(&page);
}

TEST(a_header_that_claims_too_much_is_refused_before_memory_is_spent)
{
    static const struct {
        uint32_t side;
        const char *cause;
    } claims[] = {{16385, "limit on a side is 16384"}, {UINT32_MAX, "limit"}, {16384, "too short"}};
    gk_bitmap page = draw(BLANK, 4, 4, 1, 0), decoded;
    gk_buffer file = encode(&page, (gk_storage){0}, NULL);
    for (size_t i = 0; i < GK_COUNT(claims); i++) {
        uint8_t *bytes = (uint8_t *)file.bytes;
        png_save_uint_32(bytes + 16, claims[i].side);
        png_save_uint_32(bytes + 20, claims[i].side);
        png_save_uint_32(bytes + 29, libdeflate_crc32(0, bytes + 12, 17));
        heard last;
        gk_diag diag = listen_with(&last);
        assert_int_equal(gk_png_decode(bytes, file.size, "p.png", &diag, &decoded, NULL),
                         GK_BAD_INPUT);
        assert_holds(last.message, claims[i].cause);
    }
    gk_buffer_free(&file);
    gk_bitmap_free(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_of_any_width_decode_to_themselves),
        cmocka_unit_test(pages_of_several_strips_decode_to_themselves),
        cmocka_unit_test(rows_too_long_to_copy_from_decode_to_themselves),
        cmocka_unit_test(only_smooth_pages_are_filtered),
        cmocka_unit_test(best_is_the_same_picture_and_never_larger),
        cmocka_unit_test(bytes_do_not_depend_on_the_threads),
        cmocka_unit_test(color_pages_take_a_narrower_storage_only_when_nothing_is_lost),
        cmocka_unit_test(comparing_tells_other_storage_from_other_pixels),
        cmocka_unit_test(a_file_cut_anywhere_is_refused_by_name),
        cmocka_unit_test(a_header_that_claims_too_much_is_refused_before_memory_is_spent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
