/* Upper and lower case, compared with ICU. */
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "base/utf8.h"
#include "text/case.h"
#include "unit.h"

enum { ROOM = 256 };

static const char *const languages[] = {"", "de", "tr", "az", "lt", "el", "hy"};

static void assert_changes(const char *text, gk_case wanted, const char *language,
                           const char *expected)
{
    gk_buffer out = {0};
    gk_change_case(text, strlen(text), wanted, language, &out);
    if (strcmp(gk_buffer_text(&out), expected) != 0)
        fail_msg("in \"%s\", \"%s\" became \"%s\" and not \"%s\"", language ? language : "", text,
                 gk_buffer_text(&out), expected);
    gk_buffer_free(&out);
}

static void compose(const char *text, UChar composed[ROOM])
{
    UErrorCode error = U_ZERO_ERROR;
    UChar wide[ROOM];
    u_strFromUTF8(wide, ROOM, NULL, text, -1, &error);
    unorm2_normalize(unorm2_getNFCInstance(&error), wide, -1, composed, ROOM, &error);
    assert_int_equal(error, U_ZERO_ERROR);
}

/* ICU leaves some Greek capitals in parts that we join, so both are compared in NFC. */
static void assert_greek_capitals(const char *text, const char *expected)
{
    if (strstr(text, "\u0308")) /* ICU treats it otherwise than the diaeresis in ϊ */
        return;
    gk_buffer out = {0};
    gk_change_case(text, strlen(text), GK_CASE_UPPER, "el", &out);
    UChar ours[ROOM], theirs[ROOM];
    compose(gk_buffer_text(&out), ours);
    compose(expected, theirs);
    if (u_strcmp(ours, theirs) != 0)
        fail_msg("\"%s\" became \"%s\" and not \"%s\"", text, gk_buffer_text(&out), expected);
    gk_buffer_free(&out);
}

static void assert_same_as_icu(const char *text, const char *language)
{
    UErrorCode error = U_ZERO_ERROR;
    UCaseMap *map = ucasemap_open(language, 0, &error);
    char upper[ROOM], lower[ROOM];
    ucasemap_utf8ToUpper(map, upper, sizeof upper, text, -1, &error);
    ucasemap_utf8ToLower(map, lower, sizeof lower, text, -1, &error);
    ucasemap_close(map);
    assert_int_equal(error, U_ZERO_ERROR);
    if (strcmp(language, "el") == 0)
        assert_greek_capitals(text, upper);
    else
        assert_changes(text, GK_CASE_UPPER, language, upper);
    assert_changes(text, GK_CASE_LOWER, language, lower);
}

TEST(every_letter_changes_as_in_icu)
{
    UVersionInfo version;
    u_getUnicodeVersion(version);
    if (version[0] != 15) /* that of the tables */
        skip();
    for (uint32_t codepoint = 1; codepoint < 0x20000; codepoint++) {
        char text[5] = "";
        gk_utf8_encode(codepoint, text);
        bool is_cased = u_hasBinaryProperty((UChar32)codepoint, UCHAR_CASED);
        for (size_t i = 0; i < (is_cased ? GK_COUNT(languages) : 1); i++)
            assert_same_as_icu(text, languages[i]);
    }
}

TEST(letters_in_context_change_as_in_icu)
{
    static const char *const pieces[] = {
        "I",      "i",      "J",      "j",      "İ",      "ı",      "Į",      "į",      "Ì", "Ĩ",
        "a",      "ß",      "Σ",      "σ",      "ά",      "Α",      "ι",      "ΐ",      "υ", "η",
        "ή",      "ᾷ",      "ό",      "ρ",      "և",      " ",      "'",      ".",      "1", "語",
        "\u0301", "\u0307", "\u0308", "\u0323", "\u0328", "\u0345", "\u0313", "\u00AD",
    };
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        gk_buffer text = {0};
        for (int left = random_in(&seed, 2, 6); left; left--)
            gk_buffer_add_text(&text, pieces[random_in(&seed, 0, GK_COUNT(pieces) - 1)]);
        for (size_t i = 0; i < GK_COUNT(languages); i++)
            assert_same_as_icu(text.bytes, languages[i]);
        gk_buffer_free(&text);
    }
}

TEST(the_greek_word_for_or_keeps_its_accent)
{
    assert_changes("Μάιος ή Ιούνιος", GK_CASE_UPPER, "el", "ΜΑΪΟΣ Ή ΙΟΥΝΙΟΣ");
}

TEST(a_greek_diaeresis_stays_however_it_is_written)
{
    assert_changes("Μαΐου", GK_CASE_UPPER, "el", "ΜΑΪΟΥ");
    assert_changes("Μαι\u0308\u0301ου", GK_CASE_UPPER, "el", "ΜΑΪΟΥ");
}

TEST(only_the_language_of_a_tag_counts)
{
    assert_changes("i", GK_CASE_UPPER, "TR-tr", "İ");
    assert_changes("i", GK_CASE_UPPER, "az-Latn-AZ", "İ");
    assert_changes("i", GK_CASE_UPPER, "tur", "İ");
    assert_changes("i", GK_CASE_UPPER, "trv", "I");
    assert_changes("i", GK_CASE_UPPER, "ku-TR", "I");
    assert_changes("i", GK_CASE_UPPER, NULL, "I");
}

TEST(bad_bytes_become_replacement_characters)
{
    assert_changes("a\xFF\xC3", GK_CASE_UPPER, NULL, "A\uFFFD\uFFFD");
    assert_changes("", GK_CASE_LOWER, NULL, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_letter_changes_as_in_icu),
        cmocka_unit_test(letters_in_context_change_as_in_icu),
        cmocka_unit_test(the_greek_word_for_or_keeps_its_accent),
        cmocka_unit_test(a_greek_diaeresis_stays_however_it_is_written),
        cmocka_unit_test(only_the_language_of_a_tag_counts),
        cmocka_unit_test(bad_bytes_become_replacement_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
