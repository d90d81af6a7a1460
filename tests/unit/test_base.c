/* Text, paths, globs and the thread pool. */
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/glob.h"
#include "base/path.h"
#include "base/pool.h"
#include "base/text.h"
#include "base/utf8.h"
#include "scratch.h"

TEST(utf8_refuses_what_unicode_calls_ill_formed)
{
    static const char *const bad[] = {"\x80",
                                      "\xC0\xAF",
                                      "\xE0\x9F\xBF",
                                      "\xED\xA0\x80",
                                      "\xF0\x8F\xBF\xBF",
                                      "\xF4\x90\x80\x80",
                                      "\xE8\xB5",
                                      "\xE8 x"};
    for (size_t i = 0; i < GK_COUNT(bad); i++)
        assert_int_equal(gk_utf8_check(bad[i], strlen(bad[i])), 0);
    assert_int_equal(gk_utf8_check("aé走𠮷\xFF", 11), 10);
    assert_string_equal(gk_char_label(0x20BB7).text, "𠮷 (U+20BB7)");
    assert_string_equal(gk_char_label(0x200D).text, "U+200D");
}

TEST(patterns_match_whole_characters)
{
    static const struct {
        const char *pattern, *text;
        bool matches;
    } rows[] = {
        {"*.po", "ja.po", true},   {"*.po", "ja.pot", false}, {"?.png", "円.png", true},
        {"a*b*c", "abxbxc", true}, {"[a-c]x", "bx", true},    {"[!a-c]x", "bx", false},
        {"[あ-ん]", "の", true},   {"a[", "a[", true},        {"[]]", "]", true},
        {"*", "", true},           {"?", "", false},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++)
        if (gk_match(rows[i].pattern, rows[i].text) != rows[i].matches)
            fail_msg("%s against %s", rows[i].pattern, rows[i].text);
}

TEST(numbers_are_read_whole_and_written_without_spare_zeros)
{
    int64_t whole;
    double decimal;
    assert_true(gk_parse_int("-42", &whole) && whole == -42);
    assert_false(gk_parse_int("4x", &whole) || gk_parse_int("-", &whole));
    assert_false(gk_parse_int("9223372036854775808", &whole));
    assert_true(gk_parse_decimal("-.25", &decimal) && decimal == -0.25);
    assert_false(gk_parse_decimal("1,5", &decimal) || gk_parse_decimal("nan", &decimal));
    gk_buffer text = {0};
    static const double values[] = {1.5, -0.0001, 0.05, 2.9999};
    for (size_t i = 0; i < GK_COUNT(values); i++) {
        gk_buffer_add_decimal(&text, values[i], 3);
        gk_buffer_add_byte(&text, ' ');
    }
    gk_buffer_add_int(&text, INT64_MIN);
    assert_string_equal(text.bytes, "1.5 0 0.05 3 -9223372036854775808");
    gk_buffer_free(&text);
}

TEST(paths_join_tidy_and_fold)
{
    gk_arena arena = {0};
    assert_string_equal(gk_path_join(&arena, "a", "./b"), "a/b");
    assert_string_equal(gk_path_join(&arena, "a", "/b"), "/b");
    assert_string_equal(gk_path_join(&arena, "", "b"), "b");
    assert_string_equal(gk_path_folder(&arena, "/a"), "/");
    assert_string_equal(gk_path_stem(&arena, "a.b/.c.d.e"), ".c.d");
    assert_string_equal(gk_path_tidy(&arena, "../a/./b//../../c"), "../c");
    assert_string_equal(gk_path_fold(&arena, "AÉŁЖΩＡ×走\xFF"), "aéłжωａ×走\xFF");
    gk_arena_free(&arena);
}

static void assert_finds(const scratch *s, const char *pattern, const char *expected)
{
    gk_inputs inputs = {0};
    gk_paths found = {0};
    gk_buffer names = {0};
    gk_status status = gk_glob(&(gk_finder){.inputs = &inputs, .diag = &(gk_diag){0}}, s->folder,
                               pattern, GK_NOWHERE, &found);
    assert_int_equal(status, *expected ? GK_OK : GK_BAD_INPUT);
    for (size_t i = 0; i < found.count; i++)
        gk_buffer_add_listed(&names, found.items[i] + strlen(s->folder) + 1);
    assert_string_equal(gk_buffer_text(&names), expected);
    gk_buffer_free(&names);
    free(found.items);
    gk_inputs_free(&inputs);
}

TEST(globs_sort_bytewise_and_skip_dotfiles_and_loops)
{
    static const char *const folders[] = {"a", "a/b", ".git", "[x]"};
    static const char *const files[] = {"b.po",     "B.po",      ".c.po",    "a/d.po",
                                        "a/b/e.po", ".git/f.po", "[x]/g.txt"};
    scratch s = scratch_make();
    for (size_t i = 0; i < GK_COUNT(folders); i++)
        assert_int_equal(mkdir(scratch_path(&s, folders[i]), 0777), 0);
    for (size_t i = 0; i < GK_COUNT(files); i++)
        scratch_write(&s, files[i], "", 0);
    assert_int_equal(symlink("..", scratch_path(&s, "a/up")), 0);
    assert_finds(&s, "*.po", "B.po, b.po");
    assert_finds(&s, "**/*.po", "B.po, a/b/e.po, a/d.po, b.po");
    assert_finds(&s, "a/**", "a/b/e.po, a/d.po");
    assert_finds(&s, "**/**/e.po", "a/b/e.po");
    assert_finds(&s, "[x]/*", "[x]/g.txt");
    assert_finds(&s, "absent.po", "absent.po");
    assert_finds(&s, "*.csv", "");
    scratch_remove(&s);
}

static gk_status count_or_fail(void *runs, size_t index, int worker)
{
    (void)worker;
    ((atomic_int *)runs)[index]++;
    return index == 700 ? GK_BAD_INPUT : index > 700 ? GK_NO_MEMORY : GK_OK;
}

TEST(a_pool_runs_each_task_once_and_gives_the_first_failure)
{
    gk_pool *pool = gk_pool_new(5);
    for (int round = 0; round < 50; round++) {
        atomic_int runs[1000] = {0};
        assert_ok(gk_pool_run(pool, 700, count_or_fail, runs));
        assert_int_equal(gk_pool_run(pool, 1000, count_or_fail, runs), GK_BAD_INPUT);
        for (size_t i = 0; i < 700; i++)
            assert_int_equal(runs[i], 2);
        assert_int_equal(runs[999], 0);
    }
    gk_pool_free(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_refuses_what_unicode_calls_ill_formed),
        cmocka_unit_test(patterns_match_whole_characters),
        cmocka_unit_test(numbers_are_read_whole_and_written_without_spare_zeros),
        cmocka_unit_test(paths_join_tidy_and_fold),
        cmocka_unit_test(globs_sort_bytewise_and_skip_dotfiles_and_loops),
        cmocka_unit_test(a_pool_runs_each_task_once_and_gives_the_first_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
