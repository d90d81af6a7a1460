/* The entries that each format of string file gives. */
#include "unit.h"

#include "strings/entries.h"

/* One entry as a row below expects it. `span` holds the bytes that the span covers. `places` has
 * the line and column of each character; it may stop early. `notes` lists all else. */
typedef struct expected {
    const char *key, *text, *span, *places, *notes;
} expected;

typedef struct row {
    const char *format, *content;
    expected entries[6];
} row;

static const row rows[] = {
    {"text",
     "\xEF\xBB\xBF"
     "aé\r\n\r\n b\\u00E9\\u{41}",
     {{"", "aé", "aé", "1:1 1:2", ""},
      {"", " b\\u00E9\\u{41}", " b\\u00E9\\u{41}", "3:1 3:2 3:3",
       "guess E9 at 2; guess 41 at 8; "}}},
    {"po",
     "msgid \"\"\nmsgstr \"Language: fr\\n\"\n"
     "msgctxt \"menu\"\nmsgid \"a\" \"b\"\nmsgstr \"\"\n\"x\\n\"\n\"\\303\\251y\"\n",
     {{"ab", "x\néy", "\"\"\n\"x\\n\"\n\"\\303\\251y\"", "6:2 6:3 7:2 7:10", "or menu; "}}},
    {"po",
     "msgid \"a\"\nmsgid_plural \"as\"\nmsgstr[0] \"x\"\nmsgstr[1] \"xs\"\n"
     "#, fuzzy\nmsgid \"b\"\nmsgstr \"y\"\n",
     {{"a", "x", "\"x\"", "3:12", ""},
      {"a", "xs", "\"xs\"", "4:12", ""},
      {"b", "b", "", "6:8", ""}}},
    {"csv",
     "Title\nkey,en\nk,\"a\"\"b\nc\",,\\u0041\n",
     {{"Title", "Title", "Title", "1:1", "head; "},
      {"key", "key", "key", "2:1", "head; "},
      {"key", "en", "en", "2:5", "column 1; head; "},
      {"k", "k", "k", "3:1", ""},
      {"k", "a\"b\nc", "\"a\"\"b\nc\"", "3:4 3:5 3:7 3:8 4:1", "column 1; "},
      {"k", "\\u0041", "\\u0041", "4:5", "column 3; guess 41 at 0; "}}},
    {"tsv",
     "key\ten\nk\t\"a\"\" b\n",
     {{"key", "key", "key", "1:1", "head; "},
      {"key", "en", "en", "1:5", "column 1; head; "},
      {"k", "k", "k", "2:1", ""},
      {"k", "\"a\"\" b", "\"a\"\" b", "2:3 2:4 2:5 2:6", "column 1; "}}},
    {"json",
     "{\"a\": {\"b\": [1, \"\", \"x\\ud842\\udfb7y\"]},\n\"c\": \"z\"}",
     {{"a.b.2", "x𠮷y", "\"x\\ud842\\udfb7y\"", "1:22 1:23 1:35", ""},
      {"c", "z", "\"z\"", "2:7", ""}}},
    {"arb", "{\"@a\": {\"d\": \"n\"},\n\"a\": \"{n}\"}", {{"a", "{n}", "\"{n}\"", "2:7", ""}}},
    {"yaml",
     "a:\n  - \"x\\u00e9y\"\nb: >-\n  p\n  q\nc: ~\n",
     {{"a.0", "xéy", "", "2:6 2:7 2:13", ""}, {"b", "p q", "", "4:3 4:4 5:3", ""}}},
    {"unity",
     "MonoBehaviour:\n  m_TableData:\n  - m_Id: 7\n    m_Localized: \"\\xE9&lt;\"\n",
     {{"7", "é&lt;", "", "4:19 4:23", "guess 3C at 2; "}}},
    {"xcstrings",
     "{\"sourceLanguage\": \"en\", \"strings\": {\n"
     "\"a\": {\"localizations\": {\"fr\": {\"stringUnit\": {\n\"value\": \"x\"}}}},\n\"b\": {}}}",
     {{"a", "x", "\"x\"", "3:11", "column 2; "},
      {"a", "a", "", "2:2", "column 1; "},
      {"b", "b", "", "4:2", "column 1; "},
      {"b", "b", "", "4:2", "column 2; "}}},
    {"strings",
     "\"a\" = \"x\\U00e9\\\"\";\n\"b\";\nc = d;",
     {{"a", "xé\"", "\"x\\U00e9\\\"\"", "1:8 1:9 1:15", ""},
      {"b", "b", "", "2:2", ""},
      {"c", "d", "d", "3:5", ""}}},
    {"properties",
     "# n\na = x\\\n   \\u00e9y\nb:z",
     {{"a", "xéy", "x\\\n   \\u00e9y", "2:5 3:4 3:10", ""}, {"b", "z", "z", "4:3", ""}}},
    {"fluent",
     "a =\n  x\n  y { $n } z\n  .b = {\"{\"}c\n",
     {{"a", "x\ny { $n } z", "", "2:3 2:4 3:3", "placeholder <{ $n }>; "},
      {"a.b", "{c", "", "4:10 4:13", "placeholder <>; placeholder <>; "}}},
    {"fluent",
     "a = { $n ->\n [one] x\n *[other] y\n}z\n",
     {{"a", "{ $n ->\n [one] x\n *[other] y\n}z", "", "1:5",
       "placeholder <{ $n ->\n [one] >; placeholder <\n *[other] >; placeholder <\n}>; "}}},
    {"android",
     "<resources>\n<string name='a'>\"x\"<b>&amp;</b>\\u00e9</string>\n<plurals name='p'>\n"
     "<item>y</item> <item><![CDATA[<z]]></item></plurals></resources>",
     {{"a", "x&é", "\"x\"<b>&amp;</b>\\u00e9", "2:19 2:24 2:33", ""},
      {"p", "y", "y", "4:7", ""},
      {"p", "<z", "<![CDATA[<z]]>", "4:31 4:32", ""}}},
    {"resx",
     "<root><data name='a'>\n <value>x y</value>\n <comment>n</comment></data>\n"
     "<data name='b'>z</data></root>",
     {{"a", "x y", "x y", "2:9", ""}, {"b", "z", "z", "4:16", ""}}},
    {"xliff",
     "<xliff><trans-unit id='1' resname='a'><source>s</source>\n"
     "<target>x<cp hex='E9'/>y</target></trans-unit><trans-unit id='2'>\n"
     "<source>t&lt;</source><target state='new'>z</target></trans-unit></xliff>",
     {{"a", "xéy", "x<cp hex='E9'/>y", "2:9 2:10 2:24", "or 1; "},
      {"2", "z", "z", "3:43", "or 2; "},
      {"2", "t<", "", "3:9 3:10", "or 2; "}}},
    {"qt",
     "<TS><context><name>C</name><message><source>s</source><translation>\n"
     "<numerusform>x</numerusform>\n<numerusform>xs</numerusform>\n</translation></message>\n"
     "<message><source>t</source><translation/></message></context></TS>",
     {{"s", "x", "x", "2:14", "or C; "},
      {"s", "xs", "xs", "3:14", "or C; "},
      {"t", "t", "", "5:18", "or C; "}}},
    {"xml",
     "<!DOCTYPE r [<!ENTITY e 'pq'>]><r>\n <l id='a'>x<b>&e;</b>y</l>\n <m>z</m>\n</r>",
     {{"a", "a", "", "2:2", "or l; "},
      {"a", "xpqy", "x<b>&e;</b>y", "2:12 2:16 2:16 2:23", "or l; "},
      {"m", "z", "z", "3:5", "or m; "}}},
    {"xml",
     "<r><i key='k'>\n<n>x</n>\n<d>y</d>\n</i></r>",
     {{"k", "k", "", "1:4", "or i; "},
      {"k", "x", "x", "2:4", "or i; "},
      {"k", "y", "y", "3:4", "or i; "}}},
};

/* The sink's context. */
typedef struct comparison {
    const row *row;
    gk_buffer bytes;
    size_t count;
    gk_status answer;
} comparison;

static void assert_slice_is(const char *text, size_t size, const char *wanted)
{
    char copy[200];
    snprintf(copy, sizeof copy, "%.*s", (int)size, size ? text : "");
    assert_string_equal(copy, wanted);
}

static void list_places(const gk_string_entry *entry, gk_buffer *out)
{
    for (size_t i = 0; i < entry->text.size; i++) {
        if ((entry->text.text[i] & 0xC0) == 0x80)
            continue;
        gk_place place = gk_string_place(entry, i);
        assert_string_equal(place.file, "file");
        gk_buffer_printf(out, "%d:%d ", place.line, place.column);
    }
}

static void list_notes(const gk_string_entry *entry, gk_buffer *out)
{
    if (entry->other_key.size)
        gk_buffer_printf(out, "or %.*s; ", (int)entry->other_key.size, entry->other_key.text);
    if (entry->column)
        gk_buffer_printf(out, "column %zu; ", entry->column);
    gk_buffer_add_text(out, entry->in_head ? "head; " : "");
    for (size_t i = 0; i < entry->guesses.count; i++)
        gk_buffer_printf(out, "guess %X at %u; ", (unsigned)entry->guesses.items[i].codepoint,
                         (unsigned)entry->guesses.items[i].offset);
    for (size_t i = 0; i < entry->placeholders.count; i++) {
        gk_byte_range range = entry->placeholders.items[i];
        gk_buffer_printf(out, "placeholder <%.*s>; ", (int)(range.end - range.start),
                         entry->text.text + range.start);
    }
}

static gk_status compare(void *context, const gk_string_entry *entry)
{
    comparison *c = context;
    assert_true(c->count < GK_COUNT(c->row->entries));
    expected wanted = c->row->entries[c->count++];
    assert_non_null(wanted.text);
    assert_slice_is(entry->text.text, entry->text.size, wanted.text);
    assert_slice_is(entry->key.text, entry->key.size, wanted.key);
    assert_slice_is(c->bytes.bytes + entry->span.start, entry->span.end - entry->span.start,
                    wanted.span);
    gk_buffer places = {0}, notes = {0};
    list_places(entry, &places);
    assert_slice_is(gk_buffer_text(&places), strlen(wanted.places), wanted.places);
    assert_int_equal(gk_buffer_text(&places)[strlen(wanted.places)], ' ');
    list_notes(entry, &notes);
    assert_string_equal(gk_buffer_text(&notes), wanted.notes);
    gk_buffer_free(&places);
    gk_buffer_free(&notes);
    return c->answer;
}

/* Reads a row's content with a sink that gives `answer`, and expects just the row's entries. */
static void check_row(const row *r, gk_located_texts keys, gk_status answer)
{
    gk_diag diag = {0};
    gk_char_entry options = {.format.text = r->format, .keys = keys};
    const gk_string_format *format;
    assert_ok(gk_string_format_choose(&options, "file", &diag, &format));
    comparison c = {.row = r, .answer = answer};
    gk_buffer_add_text(&c.bytes, r->content);
    gk_string_file file = {.path = "file"};
    gk_string_sink sink = {compare, &c};
    assert_int_equal(gk_strings_read(format, &options, &c.bytes, sink, &diag, &file), answer);
    if (c.count < GK_COUNT(r->entries) && r->entries[c.count].text)
        fail_msg("%s: no entry \"%s\"", r->format, r->entries[c.count].text);
    gk_arena_free(&file.arena);
    gk_buffer_free(&c.bytes);
}

TEST(each_format_gives_whole_strings_with_their_keys_places_and_spans)
{
    for (size_t i = 0; i < GK_COUNT(rows); i++)
        check_row(&rows[i], (gk_located_texts){0}, GK_OK);
}

TEST(the_sink_gets_only_what_keys_select)
{
    static const row r = {"properties", "a=x\nb.c=y\nbc=z", {{"b.c", "y", "y", "2:5", ""}}};
    check_row(&r, (gk_located_texts){&(gk_located_text){.text = "b"}, 1}, GK_OK);
}

TEST(a_sink_that_fails_gets_nothing_more)
{
    static const row r = {"text", "a\nb\n", {{"", "a", "a", "1:1", ""}}};
    check_row(&r, (gk_located_texts){0}, GK_SYSTEM_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_whole_strings_with_their_keys_places_and_spans),
        cmocka_unit_test(the_sink_gets_only_what_keys_select),
        cmocka_unit_test(a_sink_that_fails_gets_nothing_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
