/* Ranges, rules for missing characters, and the cache. Formats are tested in tests/e2e. */
#include "unit.h"

#include <stdlib.h>

#include "charset/cache.h"
#include "charset/ranges.h"
#include "charset/unicode.h"

#define GODOT_CSV "tests/fuzz/corpus/strings_csv/godot.csv"
#define ENTRY(type, words, at, ...)                                                                \
    ((gk_char_entry){.kind = GK_ENTRY_##type, .value = {words, {"f", at, 1}}, __VA_ARGS__})

typedef struct fixture {
    heard last;
    gk_diag diag;
    gk_inputs inputs;
    gk_finder finder;
    gk_recipe recipe;
    gk_charset_sources sources;
    gk_charset *charset;
    gk_cpset available;
    gk_origins missing;
} fixture;

static int set_up(void **state)
{
    static const gk_font_entry font;
    fixture *r = *state = calloc(1, sizeof *r);
    r->diag = listen_with(&r->last);
    r->finder = (gk_finder){.inputs = &r->inputs, .diag = &r->diag};
    r->recipe =
        (gk_recipe){.name = "ui", .folder = "", .fonts = {&font, 1}, .missing = GK_MISSING_ERROR};
    r->sources = (gk_charset_sources){&r->recipe, &r->finder, gk_string_cache_new(), NULL, NULL};
    gk_cpset_add_range(&r->available, '!', '~');
    return 0;
}

static int tear_down(void **state)
{
    fixture *r = *state;
    gk_charset_free(r->charset);
    gk_string_cache_free(r->sources.cache);
    gk_inputs_free(&r->inputs);
    free(r->missing.items);
    free(r);
    return 0;
}

static void resolve(fixture *r, const gk_char_entry *entries, size_t count)
{
    gk_charset_free(r->charset);
    r->recipe.chars = (gk_char_entries){entries, count};
    assert_ok(gk_charset_resolve(&r->sources, &r->charset));
}

static gk_status report(fixture *r)
{
    r->missing.count = 0;
    r->last = (heard){0};
    return gk_charset_report_missing(r->charset, &r->available, &r->diag, &r->missing);
}

TEST(each_spelling_of_a_range_is_read)
{
    static const struct {
        const char *item;
        uint32_t first, last;
        bool single;
    } rows[] = {
        {"U+3000", 0x3000, 0x3000, true},
        {"u+20bb7", 0x20BB7, 0x20BB7, true},
        {"U+3040-U+30FF", 0x3040, 0x30FF, false},
        {"U+3040 - 30FF", 0x3040, 0x30FF, false},
        {"U+AC00..D7A3", 0xAC00, 0xD7A3, false},
        {"U+41-U+41", 'A', 'A', false},
        {"U+4E??", 0x4E00, 0x4EFF, false},
        {"U+??", 0, 0xFF, false},
        {"0x20-0x7E", 32, 126, false},
        {"32-126", 32, 126, false},
        {"0-127", 0, 127, false},
        {"160", 160, 160, true},
        {"a-z", 'a', 'z', false},
        {"あ-ん", 0x3042, 0x3093, false},
        {"--/", '-', '/', false},
        {"U", 'U', 'U', true},
        {"-", '-', '-', true},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        gk_range range;
        bool single;
        assert_true(gk_is_range_like(rows[i].item));
        assert_ok(gk_range_parse(rows[i].item, GK_NOWHERE, &(gk_diag){0}, &range, &single));
        assert_int_equal(range.first, rows[i].first);
        assert_int_equal(range.last, rows[i].last);
        assert_int_equal(single, rows[i].single);
    }
}

TEST(an_ambiguous_or_wrong_range_is_refused_with_how_to_fix_it)
{
    static const char *const rows[][3] = {
        {"7", "U+0037", "U+0007"},
        {"0-9", "U+0030-U+0039", "U+0000-U+0009"},
        {"0-z", "U+0030-U+007A", "U+0000-U+007A"},
        {"0041", "U+0041", "41 (U+0029)"},
        {"32-0126", "U+0126", "126 (U+007E)"},
        {"0x20-126", "0x126", "0x7E"},
        {"z-a", "backward", "U+0061-U+007A"},
        {"U+110000", "past", "U+10FFFF"},
        {"99999999999999999999", "past", "U+10FFFF"},
        {"U+D842", "surrogate", "whole"},
        {"U+", "not a code point", "a-z"},
        {"U+30G0", "not a code point", "a-z"},
        {"32-", "not a code point", "a-z"},
        {"4E00", "not a code point", "U+3000"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        heard last;
        gk_diag diag = listen_with(&last);
        gk_range range;
        bool single;
        assert_int_equal(gk_range_parse(rows[i][0], GK_NOWHERE, &diag, &range, &single),
                         GK_BAD_INPUT);
        assert_holds(last.message, rows[i][1]);
        assert_holds(last.message, rows[i][2]);
    }
}

TEST(the_widest_range_leaves_out_exactly_what_is_never_baked)
{
    fixture *r = *state;
    resolve(r, &ENTRY(BARE, "U+0-U+10FFFF", 1, ), 1);
    const gk_cpset *wanted = gk_charset_wanted(r->charset);
    /* 65 controls, 2 separators, the byte order mark, and the surrogates. */
    assert_int_equal(gk_cpset_count(wanted), 0x110000 - 65 - 2 - 1 - 2048);
    for (uint32_t codepoint = 0; codepoint < GK_CODEPOINT_END; codepoint++)
        if (gk_cpset_has(wanted, codepoint) != gk_can_have_glyph(codepoint))
            fail_msg("U+%04X", codepoint);
}

TEST(exclude_wins_over_everything_but_the_space)
{
    fixture *r = *state;
    gk_alias alias = {'b', 'a', {0}};
    r->recipe.aliases.items = &alias;
    r->recipe.aliases.count = 1;
    r->recipe.exclude = (gk_char_entries){&ENTRY(BARE, "32,b-z", 1, ), 1};
    resolve(r, &ENTRY(TEXT, "abc", 1, ), 1);
    assert_int_equal(gk_cpset_count(gk_charset_wanted(r->charset)), 2);
    assert_true(gk_cpset_has(gk_charset_wanted(r->charset), ' '));
    assert_true(gk_cpset_has(gk_charset_wanted(r->charset), 'a'));
    assert_ok(report(r));
}

TEST(the_origin_is_the_first_use_under_the_strictest_rule)
{
    fixture *r = *state;
    const gk_char_entry entries[] = {
        ENTRY(BARE, "hiragana", 1, ),
        ENTRY(TEXT, "あいう", 2, .missing = GK_MISSING_IGNORE),
        ENTRY(TEXT, "あい", 3, .missing = GK_MISSING_WARN),
        ENTRY(BARE, "U+3042", 4, ),
        ENTRY(TEXT, "あ", 5, ),
    };
    resolve(r, entries, GK_COUNT(entries));
    static const gk_missing rules[] = {GK_MISSING_ERROR, GK_MISSING_WARN, GK_MISSING_IGNORE,
                                       GK_MISSING_UNSET};
    for (int i = 0; i < 4; i++) {
        gk_origin origin = gk_charset_origin(r->charset, 0x3042 + 2 * i);
        assert_int_equal(origin.place.line, 4 - i);
        assert_int_equal(origin.missing, rules[i]);
    }
    assert_string_equal(gk_charset_origin(r->charset, 0x3048).group, "hiragana");
    assert_null(gk_charset_origin(r->charset, 'a').place.file);
    assert_int_equal(report(r), GK_BAD_INPUT);
    assert_int_equal(r->missing.count, 3);
    assert_int_equal(r->last.count, 3); /* the set, the warning and the error */
    assert_holds(r->last.message, "あ (U+3042)");
}

TEST(a_range_takes_what_there_is_and_counts_the_rest)
{
    fixture *r = *state;
    resolve(r, &ENTRY(BARE, "latin-1", 1, ), 1);
    assert_ok(report(r));
    assert_int_equal(r->last.severity, GK_NOTE);
    assert_holds(r->last.message, "96 characters of latin-1");
    resolve(r, &ENTRY(BARE, "ascii,U+4E??", 1, ), 1);
    assert_ok(report(r));
    assert_int_equal(r->last.count, 1);
    assert_int_equal(r->last.severity, GK_WARNING);
    assert_holds(r->last.message, "nothing in U+4E??");
    assert_int_equal(r->missing.count, 0);
}

TEST(a_long_list_of_missing_characters_is_cut_short_with_a_count)
{
    fixture *r = *state;
    resolve(r, &ENTRY(SET, "hangul", 1, .missing = GK_MISSING_ERROR), 1);
    assert_int_equal(report(r), GK_BAD_INPUT);
    assert_int_equal(r->missing.count, 19 * 21 * 28);
    assert_int_equal(r->last.count, 21);
    assert_holds(r->last.message, "11152 more");
}

TEST(an_ignorable_character_in_text_is_blank_and_never_missing)
{
    fixture *r = *state;
    const gk_char_entry entries[] = {ENTRY(BARE, "U+200B-U+200D", 1, ),
                                     ENTRY(TEXT, "a \u200D\uFE0F\U000E0100", 2, )};
    resolve(r, entries, GK_COUNT(entries));
    assert_true(gk_charset_is_blank(r->charset, 0x200D));
    assert_true(gk_charset_is_blank(r->charset, 0xE0100));
    assert_false(gk_charset_is_blank(r->charset, 0x200B));
    assert_false(gk_charset_is_blank(r->charset, ' '));
    assert_ok(report(r));
    assert_int_equal(r->missing.count, 0);
}

TEST(all_is_what_the_fonts_have)
{
    fixture *r = *state;
    assert_false(gk_entries_need_fonts((gk_char_entries){&ENTRY(TEXT, "all", 1, ), 1}));
    assert_false(gk_entries_need_fonts((gk_char_entries){&ENTRY(BARE, "small,", 1, ), 1}));
    const gk_char_entry entry = ENTRY(BARE, "U+3042, all", 1, );
    assert_true(gk_entries_need_fonts((gk_char_entries){&entry, 1}));
    r->sources.fonts_have = &r->available;
    resolve(r, &entry, 1);
    assert_int_equal(gk_cpset_count(gk_charset_wanted(r->charset)), 96);
}

static const gk_file_chars *chars_for(fixture *r, gk_char_entry entry)
{
    gk_file_chars *chars;
    assert_ok(gk_string_cache_get(r->sources.cache, GODOT_CSV, &entry, &r->diag, &chars));
    return chars;
}

TEST(one_reading_serves_every_column_but_not_other_options)
{
    fixture *r = *state;
    const gk_located_text words[] = {{.text = "ja"}, {.text = "en"}, {.text = "jaen"}};
    const gk_file_chars *plain = chars_for(r, (gk_char_entry){0});
    assert_ptr_equal(plain, chars_for(r, (gk_char_entry){.columns = {words, 1}}));
    assert_ptr_equal(plain, chars_for(r, (gk_char_entry){.format.text = "csv"}));
    assert_ptr_not_equal(plain, chars_for(r, (gk_char_entry){.format.text = "text"}));
    assert_ptr_not_equal(plain, chars_for(r, (gk_char_entry){.encoding.text = "latin-1"}));
    const gk_file_chars *two_keys = chars_for(r, (gk_char_entry){.keys = {words, 2}});
    assert_ptr_not_equal(plain, two_keys);
    assert_ptr_not_equal(two_keys, chars_for(r, (gk_char_entry){.keys = {words + 2, 1}}));
}

TEST(a_warning_is_given_once_in_a_build_unless_it_is_an_error)
{
    fixture *r = *state;
    const gk_char_entry entry = ENTRY(TEXT, "مرحبا", 1, );
    resolve(r, &entry, 1);
    resolve(r, &entry, 1);
    assert_int_equal(r->last.count, 1);
    assert_string_equal(r->last.code, "needs-shaping");
    r->diag.strict = true;
    resolve(r, &entry, 1);
    assert_int_equal(r->diag.errors, 1);
}

#define WITH_FIXTURE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spelling_of_a_range_is_read),
        cmocka_unit_test(an_ambiguous_or_wrong_range_is_refused_with_how_to_fix_it),
        WITH_FIXTURE(the_widest_range_leaves_out_exactly_what_is_never_baked),
        WITH_FIXTURE(exclude_wins_over_everything_but_the_space),
        WITH_FIXTURE(the_origin_is_the_first_use_under_the_strictest_rule),
        WITH_FIXTURE(a_range_takes_what_there_is_and_counts_the_rest),
        WITH_FIXTURE(a_long_list_of_missing_characters_is_cut_short_with_a_count),
        WITH_FIXTURE(an_ignorable_character_in_text_is_blank_and_never_missing),
        WITH_FIXTURE(all_is_what_the_fonts_have),
        WITH_FIXTURE(one_reading_serves_every_column_but_not_other_options),
        WITH_FIXTURE(a_warning_is_given_once_in_a_build_unless_it_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
