/* The YAML tree, its limits and hints, and the scalar writer. */
#include "syntax/yaml.h"

#include "unit.h"

typedef struct parsed {
    gk_arena arena;
    gk_yaml_node documents;
    heard last;
    gk_status status;
} parsed;

static const gk_yaml_rules strict = {"a.yaml", 8, 100, .strict = true};
static const gk_yaml_rules lenient = {"a.yaml", 8, 100, .advice = "try format: text"};

static parsed parse(const char *text, const gk_yaml_rules *rules)
{
    parsed result = {0};
    gk_diag diag = listen_with(&result.last);
    result.status =
        gk_yaml_parse(text, strlen(text), rules, &result.arena, &diag, &result.documents);
    return result;
}

static void add_tree(gk_buffer *out, const gk_yaml_node *node)
{
    bool is_map = node->kind == GK_YAML_MAP;
    if (node->kind == GK_YAML_SCALAR) {
        gk_buffer_add_text(out, node->text);
        return;
    }
    gk_buffer_add_byte(out, is_map ? '{' : '[');
    for (size_t i = 0; i < node->count * (is_map ? 2 : 1); i++) {
        if (i)
            gk_buffer_add_byte(out, is_map && i % 2 ? '=' : ' ');
        add_tree(out, &node->items[i]);
    }
    gk_buffer_add_byte(out, is_map ? '}' : ']');
}

TEST(documents_become_trees)
{
    static const struct {
        const gk_yaml_rules *rules;
        const char *text, *tree;
    } rows[] = {
        {&strict, "", "[]"},
        {&strict, "# nothing\n", "[]"},
        {&strict, "---\na: [1, no]\n---\n", "[{a=[1 no]}]"},
        {&strict, "a: &x [1]\nb: *x", "[{a=[1] b=[1]}]"},
        {&strict, "[&x 1, *x, &x 2, *x]", "[[1 1 2 2]]"},
        {&strict, "[&x [&x 1], *x]", "[[[1] 1]]"},
        {&strict, "- &x {a: 1, b: 2}\n- {<<: *x, a: 3}", "[[{a=1 b=2} {a=3 b=2}]]"},
        {&strict, "{<<: [{a: 1}, {a: 2, b: 2}]}", "[{a=1 b=2}]"},
        {&strict, "{\"<<\": {a: 1}}", "[{<<={a=1}}]"},
        {&strict, "[U+4E??, block:Cyrillic, !!str 1]", "[[U+4E?? block:Cyrillic 1]]"},
        {&lenient, "a: 1\na: 2\n---\n!thing b", "[{a=1 a=2} b]"},
        {&lenient, "{[a]: 1, <<: text}", "[{[a]=1 <<=text}]"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        parsed result = parse(rows[i].text, rows[i].rules);
        assert_string_equal(result.last.message, "");
        gk_buffer tree = {0};
        add_tree(&tree, &result.documents);
        assert_string_equal(gk_buffer_text(&tree), rows[i].tree);
        gk_buffer_free(&tree);
        gk_arena_free(&result.arena);
    }
}

TEST(places_count_characters_from_one)
{
    parsed result = parse("# 字\n日本: [語, x]", &strict);
    const gk_yaml_node *list = gk_yaml_find(&result.documents.items[0], "日本");
    assert_int_equal(list->items[1].line, 2);
    assert_int_equal(list->items[1].column, 9);
    gk_arena_free(&result.arena);
}

TEST(scalars_remember_the_mistakes_that_yaml_hides)
{
    parsed result =
        parse("字: #fff\nb: # note\nc: \"字\\fonts\"\nd: \"a\\\\fonts\"\ne: 'null'", &strict);
    const gk_yaml_node *map = &result.documents.items[0];
    assert_true(gk_yaml_find(map, "字")->meets_hash);
    assert_false(gk_yaml_find(map, "b")->meets_hash);
    assert_true(gk_yaml_is_null(gk_yaml_find(map, "b")));
    assert_true(gk_yaml_find(map, "c")->letter_escape);
    assert_false(gk_yaml_find(map, "d")->letter_escape);
    assert_false(gk_yaml_is_null(gk_yaml_find(map, "e")));
    gk_arena_free(&result.arena);
}

TEST(faults_have_a_place_and_advice)
{
    static const struct {
        const char *text, *code;
        int line;
        const char *part;
    } rows[] = {
        {"a: 1\nb: 2\na: 3", "repeated-key", 3, "line 1"},
        {"a: 1\n---\nb: 2", "extra-document", 3, "only one"},
        {"a: &x [*x]", "yaml-syntax", 1, "inside the value"},
        {"a: *x", "yaml-syntax", 1, "no anchor &x"},
        {"a: *.po", "yaml-syntax", 1, "starts an alias"},
        {"a: !wow", "yaml-syntax", 1, "starts a tag"},
        {"{[a]: 1}", "yaml-syntax", 1, "a key cannot be"},
        {"a:\n\tb: 1", "yaml-syntax", 2, "not tabs"},
        {"a:\n  b: 1\n\tc: 2", "yaml-syntax", 3, "not tabs"},
        {"x: 1\na: \"C:\\Users\"", "yaml-syntax", 2, "backslash"},
        {"a: \"fonts\\01.ttf\"", "yaml-syntax", 1, "NUL"},
        {"a: {color: #fff}\nb: 1\nc: 2", "yaml-syntax", 2, "put a color in quotes"},
        {"name: {locale}-{size}", "yaml-syntax", 1, "contains braces in quotes"},
        {"a: [{file: x/{locale}.po}]", "yaml-syntax", 1, "contains braces in quotes"},
        {"a: [1,\n  2\n", "yaml-syntax", 1, "close the bracket"},
        {"a: \"open\nb: 1\n", "yaml-syntax", 1, "quoted scalar"},
        {"a: 1\nb:2\nc: 3", "yaml-syntax", 2, "space after the colon"},
        {"a: 1\nb：2\nc: 3", "yaml-syntax", 2, "full-width"},
        {"a:\u00A0x\nb: 2", "yaml-syntax", 2, "not the ASCII one"},
        {"```yaml\na: 1\n```", "yaml-syntax", 1, "Markdown"},
        {"a: 1\n<<<<<<< HEAD\nb: 2", "yaml-syntax", 2, "merge conflict"},
        {"a: 1\nb: \x01", "yaml-syntax", 2, "U+0001"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        parsed result = parse(rows[i].text, &strict);
        assert_holds(result.last.message, rows[i].part);
        assert_int_equal(result.status, GK_BAD_INPUT);
        assert_string_equal(result.last.code, rows[i].code);
        assert_int_equal(result.last.line, rows[i].line);
        gk_arena_free(&result.arena);
    }
}

TEST(a_syntax_error_ends_with_the_callers_advice)
{
    parsed result = parse("key:0 \"text\"\nb: c: d", &lenient);
    assert_holds(result.last.message, "; try format: text");
    gk_arena_free(&result.arena);
}

TEST(limits_hold_exactly_and_with_aliases_expanded)
{
    static const struct {
        const char *text;
        size_t depth, nodes;
    } rows[] = {
        {"[[[a]]]", 3, 4},
        {"[&x [[a]], [*x]]", 4, 8},
        {"[&x [a, b], &y [*x, *x], *y]", 3, 18},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        for (size_t short_of = 0; short_of < 3; short_of++) {
            gk_yaml_rules rules = {.max_depth = rows[i].depth - (short_of == 1),
                                   .max_nodes = rows[i].nodes - (short_of == 2)};
            parsed result = parse(rows[i].text, &rules);
            assert_string_equal(result.last.code, short_of ? "limit" : "");
            gk_arena_free(&result.arena);
        }
    }
}

TEST(many_anchors_each_keep_their_own_node)
{
    enum { COUNT = 500 };
    gk_buffer text = {0};
    for (int i = 0; i < 2 * COUNT; i++)
        gk_buffer_printf(&text, i < COUNT ? "- &a%d %d\n" : "- *a%d # %d\n", i % COUNT, i);
    parsed result = parse(text.bytes, &(gk_yaml_rules){.max_depth = 1, .max_nodes = 2000});
    const gk_yaml_node *items = result.documents.items[0].items;
    for (int i = 0; i < COUNT; i++)
        assert_string_equal(items[COUNT + i].text, items[i].text);
    gk_buffer_free(&text);
    gk_arena_free(&result.arena);
}

TEST(written_scalars_read_back_inside_brackets)
{
    static const char *const texts[] = {
        "",     "../a.ttf", "null", "No",  "12",     "a, b", "a: b", "#x",           "{size}",
        "a\nb", "C:\\f",    "\"'",  " a ", "黑体 1", "*a",   "- a",  "\xE2\x80\xA8", "\xC2\x85",
    };
    for (size_t i = 0; i < GK_COUNT(texts); i++) {
        gk_buffer text = {0};
        gk_buffer_add_text(&text, "{k: [");
        gk_yaml_add_scalar(&text, texts[i]);
        gk_buffer_add_text(&text, "]}");
        parsed result = parse(text.bytes, &strict);
        assert_ok(result.status);
        const gk_yaml_node *node = &gk_yaml_find(&result.documents.items[0], "k")->items[0];
        assert_string_equal(node->text, texts[i]);
        assert_int_equal(node->plain, i == 1);
        assert_false(node->letter_escape);
        gk_buffer_free(&text);
        gk_arena_free(&result.arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents_become_trees),
        cmocka_unit_test(places_count_characters_from_one),
        cmocka_unit_test(scalars_remember_the_mistakes_that_yaml_hides),
        cmocka_unit_test(faults_have_a_place_and_advice),
        cmocka_unit_test(a_syntax_error_ends_with_the_callers_advice),
        cmocka_unit_test(limits_hold_exactly_and_with_aliases_expanded),
        cmocka_unit_test(many_anchors_each_keep_their_own_node),
        cmocka_unit_test(written_scalars_read_back_inside_brackets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
