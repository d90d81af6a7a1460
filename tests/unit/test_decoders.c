/* The built-in decoders, compared code by code with glibc's iconv. */
#include "unit.h"

#include <stdlib.h>

#include "base/text.h"
#include "syntax/decoders/system.h"
#include "syntax/decoders/tables.h"
#include "syntax/encoding.h"

#if defined(__GLIBC__)
#include <gnu/libc-version.h>
#include <iconv.h>
#endif

#if defined(__GLIBC__) && !defined(_LIBICONV_VERSION)

enum { LONGEST_INPUT = 100000 };

/* One encoding, as we read it and as glibc does. */
typedef struct comparison {
    char name[32];
    const gk_decoder *decoder;
    iconv_t glibc;
    gk_buffer ours;
} comparison;

static comparison start(const char *name, size_t length)
{
    comparison c = {0};
    memcpy(c.name, name, length);
    c.decoder = gk_decoder_find(c.name);
    assert_non_null(c.decoder);
    c.glibc = iconv_open("UTF-8", c.name);
    if ((intptr_t)c.glibc == -1)
        fail_msg("glibc does not know %s", c.name);
    return c;
}

static comparison start_named(const char *name)
{
    return start(name, strlen(name));
}

static void finish(comparison *c)
{
    iconv_close(c->glibc);
    gk_buffer_free(&c->ours);
}

/* glibc 2.38 moved to the 2022 edition of GB18030, which reads these codes in another way. */
static bool changed_in_later_glibc(const comparison *c, const uint8_t *code, size_t left)
{
    if (c->decoder->kind != GK_GB18030 || strverscmp(gnu_get_libc_version(), "2.38") < 0)
        return false;
    static const uint8_t after_fe[] = {0x51, 0x52, 0x53, 0x6C, 0x76, 0x91};
    if (left >= 2 && code[0] == 0xFE && memchr(after_fe, code[1], sizeof after_fe))
        return true;
    return left >= 4 &&
           ((code[0] == 0x82 && code[1] == 0x35 && (code[2] == 0x90 || code[2] == 0x91)) ||
            (code[0] == 0x84 && code[1] == 0x31 && (code[2] == 0x82 || code[2] == 0x83)));
}

/* Both must give the same text and stop at the same byte. Returns whether all of it is valid. */
static bool compare(comparison *c, const uint8_t *bytes, size_t size)
{
    static char theirs[4 * LONGEST_INPUT];
    char *from = (char *)bytes, *to = theirs;
    size_t left = size, room = sizeof theirs, taken;
    bool refused = iconv(c->glibc, &from, &left, &to, &room) == (size_t)-1;
    iconv(c->glibc, NULL, NULL, &to, &room);
    gk_buffer_resize(&c->ours, 0);
    assert_ok(gk_decoder_run(c->decoder, (const char *)bytes, size, &c->ours, &taken));
    /* glibc's CP949 steps past this one code before it refuses it. */
    if (refused && c->decoder == gk_decoder_find("cp949") && size - left == taken + 2 &&
        memcmp(bytes + taken, "\xA2\xE8", 2) == 0)
        left += 2;
    if (taken == size - left && c->ours.size == (size_t)(to - theirs) &&
        memcmp(gk_buffer_text(&c->ours), theirs, c->ours.size) == 0)
        return !refused;
    for (size_t i = 0; i < size; i++)
        if (changed_in_later_glibc(c, bytes + i, size - i))
            return false;
    for (size_t i = 0; i < GK_MIN(size, 16); i++)
        print_error("%02X ", bytes[i]);
    fail_msg("in %s: we take %zu bytes and give \"%.20s\"; glibc takes %zu and gives \"%.*s\"",
             c->name, taken, gk_buffer_text(&c->ours), size - left, (int)GK_MIN(to - theirs, 20),
             theirs);
    return false;
}

/* Compares `bytes` with every value of the byte at `place`. */
static void vary(comparison *c, uint8_t *bytes, size_t size, size_t place)
{
    uint8_t before = bytes[place];
    for (int byte = 0; byte < 256; byte++) {
        bytes[place] = (uint8_t)byte;
        compare(c, bytes, size);
    }
    bytes[place] = before;
}

/* Compares `prefix` with every ending of up to two bytes. */
static void compare_endings(comparison *c, const char *prefix)
{
    uint8_t bytes[16] = {0};
    size_t size = (size_t)snprintf((char *)bytes, sizeof bytes, "%s", prefix);
    vary(c, bytes, size + 1, size);
    for (int byte = 0; byte < 256; byte++) {
        bytes[size] = (uint8_t)byte;
        vary(c, bytes, size + 2, size + 1);
    }
}

TEST(every_name_reads_every_one_and_two_bytes_as_glibc_does)
{
    for (size_t i = 0; i < gk_decoder_count; i++) {
        for (const char *name = gk_decoders[i].names; *name; name += *name == ' ') {
            comparison c = start(name, strcspn(name, " "));
            assert_ptr_equal(c.decoder, &gk_decoders[i]);
            compare_endings(&c, "");
            name += strlen(c.name);
            finish(&c);
        }
    }
}

TEST(every_longer_japanese_code_is_read_as_glibc_does)
{
    static const char *const rows[][2] = {
        {"euc-jp", "\x8F"},          {"euc-jp-ms", "\x8F"},         {"iso-2022-jp", "\033"},
        {"iso-2022-jp", "\033(B"},   {"iso-2022-jp", "\033(J"},     {"iso-2022-jp", "\033$@"},
        {"iso-2022-jp", "\033$B"},   {"iso-2022-jp", "\033$B\033"}, {"iso-2022-jp", "\033$("},
        {"iso-2022-jp", "\033$B\n"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        comparison c = start_named(rows[i][0]);
        compare_endings(&c, rows[i][1]);
        finish(&c);
    }
}

TEST(every_four_byte_code_of_gb18030_is_read_as_glibc_does)
{
    comparison c = start_named("gb18030");
    /* Each range is one wider than the valid one at both ends. */
    for (int a = 0x80; a <= 0xFF; a++) {
        for (int b = '0' - 1; b <= '9' + 1; b++) {
            for (int third = 0x80; third <= 0xFF; third++)
                for (int d = '0' - 1; d <= '9' + 1; d++)
                    compare(&c, (uint8_t[]){a, b, third, d}, 4);
            uint8_t code[] = {a, b, 0x81, '0'};
            vary(&c, code, 3, 2);
            vary(&c, code, 4, 2);
            vary(&c, code, 4, 3);
        }
    }
    finish(&c);
}

TEST(letters_join_their_marks_as_in_glibc)
{
    static const char *const rows[][2] = {
        {"cp1255", "\xC4\xC7\xC8\xC9\xCC\xCF\xD1\xD2"},
        {"cp1258", "\xCC\xD2\xDE\xEC\xF2"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        comparison c = start_named(rows[i][0]);
        for (int letter = 0; letter < 256; letter++) {
            for (const char *mark = rows[i][1]; *mark; mark++) {
                vary(&c, (uint8_t[]){letter, *mark, 0}, 3, 2);
                for (const char *second = rows[i][1]; *second; second++)
                    for (const char *third = rows[i][1]; *third; third++)
                        compare(&c, (uint8_t[]){letter, *mark, *second, *third}, 4);
            }
        }
        finish(&c);
    }
}

TEST(every_utf16_and_utf32_value_is_read_as_glibc_does)
{
    comparison le = start_named("utf-16le"), be = start_named("utf-16be");
    for (unsigned a = 0xD7FF; a <= 0xDC00; a++) {
        for (unsigned b = 0xDBFF; b <= 0xE000; b++) {
            compare(&le, (uint8_t[]){a, a >> 8, b, b >> 8}, 4);
            compare(&be, (uint8_t[]){a >> 8, a, b >> 8, b}, 4);
        }
    }
    vary(&le, (uint8_t[]){0x00, 0xD8, 0x00}, 3, 2);
    vary(&be, (uint8_t[]){0xD8, 0x00, 0x00}, 3, 2);
    finish(&le);
    finish(&be);
    le = start_named("utf-32le"), be = start_named("utf-32be");
    for (unsigned value = 0; value <= 0x110100; value++) {
        compare(&le, (uint8_t[]){value, value >> 8, value >> 16, 0}, 4);
        compare(&be, (uint8_t[]){0, value >> 16, value >> 8, value}, 4);
    }
    for (size_t place = 0; place < 4; place++) {
        vary(&le, (uint8_t[]){'a', 0, 0, 0}, 4, place);
        vary(&be, (uint8_t[]){0, 0, 0, 'a'}, 4, place);
    }
    finish(&le);
    finish(&be);
}

/* Fills `text` with random valid codes, and returns its size. */
static size_t random_text(comparison *c, uint64_t *seed, uint8_t *text)
{
    gk_decoder_kind kind = c->decoder->kind;
    size_t size = 0;
    while (size < LONGEST_INPUT - 16) {
        uint8_t *piece = text + size;
        size_t length = (size_t)random_in(seed, 1, 4);
        for (size_t i = 0; i < length; i++)
            piece[i] = (uint8_t)random_in(seed, 0, 255);
        if (kind == GK_UTF32LE || kind == GK_UTF32BE) {
            piece[kind == GK_UTF32LE ? 3 : 0] = 0;
            piece[kind == GK_UTF32LE ? 2 : 1] &= 15;
        } else if (kind == GK_ISO_2022_JP) {
            const uint8_t kanji[] = {033, '$', 'B', piece[0] & 127, piece[1] & 127, 033, '(', 'J'};
            length = length == 1 ? 1 : sizeof kanji;
            memcpy(piece, kanji, length == 1 ? 0 : length);
        }
        size += compare(c, piece, length) ? length : 0;
    }
    return size;
}

TEST(long_texts_are_read_as_glibc_does_whole_or_damaged)
{
    static uint8_t text[LONGEST_INPUT];
    uint64_t seed = 1;
    for (size_t i = 0; i < gk_decoder_count; i++) {
        comparison c = start(gk_decoders[i].names, strcspn(gk_decoders[i].names, " "));
        size_t size = random_text(&c, &seed, text);
        assert_true(compare(&c, text, size));
        for (int round = 0; round < 10; round++) {
            text[size - 1 - (size_t)round * 9000] = (uint8_t)random_in(&seed, 0x80, 0xFF);
            compare(&c, text, size - (size_t)round);
        }
        finish(&c);
    }
}

#else

TEST(the_decoders_agree_with_glibc)
{
    print_message("skipped: the iconv here is not glibc's\n");
    skip();
}

#endif

TEST(a_name_may_be_spelled_with_any_case_and_punctuation)
{
    assert_non_null(gk_decoder_find("cp1251"));
    assert_ptr_equal(gk_decoder_find("Windows_1251"), gk_decoder_find("CP-1251"));
    assert_ptr_not_equal(gk_decoder_find("ISO 8859-1"), gk_decoder_find("iso8859_11"));
    static const char *const unknown[] = {"", "-", "cp125", "cp12511", "cp1251 windows-1251"};
    for (size_t i = 0; i < GK_COUNT(unknown); i++)
        assert_null(gk_decoder_find(unknown[i]));
}

TEST(the_error_for_an_unknown_name_lists_what_is_built_in)
{
    heard last;
    gk_diag diag = listen_with(&last);
    assert_int_equal(gk_encoding_check("klingon", GK_NOWHERE, &diag), GK_BAD_INPUT);
    assert_string_equal(last.code, "unknown-encoding");
    assert_int_equal(strstr(last.message, "iconv") != NULL, gk_has_iconv());
    for (size_t i = 0; i < gk_decoder_count; i++) {
        char name[32] = {0};
        memcpy(name, gk_decoders[i].names, strcspn(gk_decoders[i].names, " "));
        if (gk_starts_with(name, "cp125"))
            assert_holds(last.message, "cp1250 to cp1258");
        else if (gk_starts_with(name, "iso-8859-"))
            assert_holds(last.message, "iso-8859-1 to iso-8859-16");
        else
            assert_holds(last.message, name);
    }
}

TEST(another_name_is_read_only_in_a_build_with_iconv)
{
    heard last;
    gk_diag diag = listen_with(&last);
    gk_buffer text = {0};
    gk_buffer_add_text(&text, "\x65\xE5");
    gk_status status = gk_text_decode(&text, "UCS-2BE", "f", NULL, &diag);
    if (gk_has_iconv()) {
        assert_ok(status);
        assert_string_equal(gk_buffer_text(&text), "日");
    } else {
        assert_int_equal(status, GK_BAD_INPUT);
        assert_string_equal(last.code, "unknown-encoding");
    }
    gk_buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
#if defined(__GLIBC__) && !defined(_LIBICONV_VERSION)
        cmocka_unit_test(every_name_reads_every_one_and_two_bytes_as_glibc_does),
        cmocka_unit_test(every_longer_japanese_code_is_read_as_glibc_does),
        cmocka_unit_test(every_four_byte_code_of_gb18030_is_read_as_glibc_does),
        cmocka_unit_test(letters_join_their_marks_as_in_glibc),
        cmocka_unit_test(every_utf16_and_utf32_value_is_read_as_glibc_does),
        cmocka_unit_test(long_texts_are_read_as_glibc_does_whole_or_damaged),
#else
        cmocka_unit_test(the_decoders_agree_with_glibc),
#endif
        cmocka_unit_test(a_name_may_be_spelled_with_any_case_and_punctuation),
        cmocka_unit_test(the_error_for_an_unknown_name_lists_what_is_built_in),
        cmocka_unit_test(another_name_is_read_only_in_a_build_with_iconv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
