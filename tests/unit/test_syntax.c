/* Decoding text, and reading JSON and XML. */
#include "unit.h"

#include "syntax/json.h"
#include "syntax/xml.h"

#define BYTES(literal) literal, sizeof(literal) - 1

TEST(every_encoding_and_line_ending_gives_the_same_text)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *encoding, *text;
    } rows[] = {
        {BYTES(""), NULL, ""},
        {BYTES("\xEF\xBB\xBF\xEF\xBB\xBF日\r\n\r\r\n"), NULL, "日\n\n\n"},
        {BYTES("\xFF\xFE\xE5\x65\r\0\n\0"), "gbk", "日\n"},
        {BYTES("\xFE\xFF\xD8\x42\xDF\xB7"), NULL, "𠮷"},
        {BYTES("\xFF\xFE\0\0\xE5\x65\0\0"), NULL, "日"},
        {BYTES("\0\0\xFE\xFF\0\0\x65\xE5"), NULL, "日"},
        {BYTES("\xE5\x65"), "UTF-16", "日"},
        {BYTES("\x95\x5C\\~\x81\x60\x87\x40"), "Shift_JIS", "表\\~\u301C①"},
        {BYTES("\x81\x60"), "cp932", "\uFF5E"},
        {BYTES("\xC6\xFC\xAD\xA1"), "euc-jp", "日①"},
        {BYTES("\xC8\xD5\x81\x40"), "gb2312", "日丂"},
        {BYTES("\xA4\xE9"), "big5", "日"},
        {BYTES("\xC7\xD1\x8C\x63"), "euc-kr", "한똠"},
        {BYTES("\xE9\x80"), "latin-1", "é€"},
        {BYTES("\xE2"), "cp1258", "â"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        gk_buffer text = {0};
        gk_buffer_add(&text, rows[i].bytes, rows[i].size);
        assert_ok(gk_text_decode(&text, rows[i].encoding, "f", NULL, &(gk_diag){0}));
        assert_string_equal(gk_buffer_text(&text), rows[i].text);
        assert_int_equal(text.size, strlen(rows[i].text));
        gk_buffer_free(&text);
    }
}

TEST(bad_bytes_are_refused_with_their_place)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *encoding, *message;
        int line, column;
    } rows[] = {
        {BYTES("a\r\n日\x93\xFA"), NULL, "byte 0x93 at offset 6 is not valid UTF-8; advice", 2, 2},
        {BYTES("\xED\xA1\x82"), NULL, "offset 0", 1, 1},
        {BYTES("a\0b\0"), NULL, "UTF-16 with no byte order mark", 1, 2},
        {BYTES("\xFF\xFE\n\0\x42\xD8\n\0"), NULL, "offset 4 is not valid UTF-16LE", 2, 1},
        {BYTES("ab\x93"), "sjis", "offset 2 is not valid sjis", 1, 3},
        {BYTES("a"), "klingon", "unknown encoding", 0, 0},
        {BYTES("\xFF"), "UTF-8//IGNORE", "unknown encoding", 0, 0},
        {BYTES("a"), "", "unknown encoding", 0, 0},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        heard last;
        gk_diag diag = listen_with(&last);
        gk_buffer text = {0};
        gk_buffer_add(&text, rows[i].bytes, rows[i].size);
        assert_int_equal(gk_text_decode(&text, rows[i].encoding, "f", "advice", &diag),
                         GK_BAD_INPUT);
        assert_holds(last.message, rows[i].message);
        assert_int_equal(last.line, rows[i].line);
        assert_int_equal(last.column, rows[i].column);
        gk_buffer_free(&text);
    }
}

TEST(the_locator_agrees_with_counting_from_the_top_in_any_order)
{
    const char *text = "ab\n\n日本 c\n𠮷\nd";
    gk_locator locator = {.text = text};
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        int offset = random_in(&seed, 0, (int)strlen(text)), line = 1, column = 1;
        while ((text[offset] & 0xC0) == 0x80)
            offset--;
        for (int i = 0; i < offset; i++) {
            line += text[i] == '\n';
            column = text[i] == '\n' ? 1 : column + ((text[i] & 0xC0) != 0x80);
        }
        gk_place place = gk_locate(&locator, text + offset);
        assert_int_equal(place.line, line);
        assert_int_equal(place.column, column);
    }
}

/* Writes each event as depth, key, and a mark or the text. Members called "skip" are skipped. */
static gk_status trace_json(const char *text, gk_diag *diag, gk_buffer *out)
{
    static const char *const marks[GK_JSON_NULL + 1] = {"", "{", "[", ")"};
    gk_json json = gk_json_open(text, "f", diag);
    gk_status status;
    while ((status = gk_json_next(&json)) == GK_OK && json.kind != GK_JSON_END) {
        gk_buffer_printf(out, "%d%s%s ", json.depth, json.key ? json.key : "",
                         marks[json.kind] ? marks[json.kind] : json.text);
        if (json.key && !strcmp(json.key, "skip"))
            assert_ok(gk_json_skip(&json));
    }
    gk_json_close(&json);
    return status;
}

TEST(json_takes_comments_trailing_commas_and_escapes)
{
    gk_buffer out = {0};
    assert_ok(trace_json("// a\n{\"\\u0061\": [-1.5e+3, /* , */ true, null,], \"skip\": [{}, [1]],"
                         "\"b\": \"\\ud842\\udfb7\\\"//\",} // end",
                         &(gk_diag){0}, &out));
    assert_string_equal(out.bytes, "0{ 1a[ 2-1.5e+3 2true 2null 1) 1skip[ 1b𠮷\"// 0) ");
    gk_buffer_free(&out);
}

TEST(broken_json_is_refused_where_it_breaks)
{
    char deep[GK_MAX_FILE_DEPTH + 2] = {0};
    memset(deep, '[', GK_MAX_FILE_DEPTH + 1);
    const struct {
        const char *text, *message;
        int column;
    } rows[] = {
        {"", "the end of the file", 1},  {"[1 2]", "a comma or ]", 4},
        {"[,]", "a JSON value", 2},      {"{\"日\" 1}", "a colon", 6},
        {"{a: 1}", "double quotes", 2},  {"[1}", "a comma or ]", 3},
        {"[\"a\n\"]", "no closing", 2},  {"\"\\q\"", "unknown escape", 2},
        {"\"\\ud842\"", "surrogate", 2}, {"1 /*/", "no closing */", 3},
        {"{} {}", "end of the file", 4}, {"[1.]", "a JSON value", 2},
        {deep, "limit of 256", 257},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        heard last;
        gk_diag diag = listen_with(&last);
        gk_buffer out = {0};
        assert_int_equal(trace_json(rows[i].text, &diag, &out), GK_BAD_INPUT);
        assert_holds(last.message, rows[i].message);
        assert_int_equal(last.column, rows[i].column);
        gk_buffer_free(&out);
    }
}

static gk_status trace_open(void *out, gk_xml *xml, const char *name, const char **attributes)
{
    const char *id = gk_xml_attribute(attributes, "id");
    gk_place place = gk_xml_place(xml);
    gk_buffer_printf(out, "<%d%s%s@%d:%d>", gk_xml_depth(xml), name, id ? id : "", place.line,
                     place.column);
    return GK_OK;
}

static gk_status trace_text(void *out, gk_xml *xml, const char *text, size_t size)
{
    (void)xml;
    gk_buffer_add(out, text, size);
    return GK_OK;
}

static gk_status trace_xml(const char *bytes, gk_diag *diag, gk_buffer *out)
{
    gk_buffer text = {0};
    gk_buffer_add_text(&text, bytes);
    gk_xml_handlers handlers = {.open = trace_open, .text = trace_text};
    gk_status status = gk_xml_decode(&text, NULL, "f", NULL, diag);
    if (status == GK_OK)
        status = gk_xml_read(&text, "f", &handlers, out, diag);
    gk_buffer_free(&text);
    return status;
}

TEST(xml_is_read_in_the_encoding_that_it_declares)
{
    static const char *const rows[] = {
        "\n<?xml version='1.0' encoding = 'Shift_JIS'?>\n<a>\x93\xFA<b id='&#x672C;'/></a>",
        "\n<?xml version=\"1.0\" encoding=\"utf-16\"?>\n<a>日<b id='本'/></a>",
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        gk_buffer out = {0};
        assert_ok(trace_xml(rows[i], &(gk_diag){0}, &out));
        assert_string_equal(out.bytes, "<0a@3:1>日<1b本@3:5>");
        gk_buffer_free(&out);
    }
}

TEST(xml_that_is_broken_too_deep_or_reaches_outside_is_refused)
{
    gk_buffer deep = {0};
    for (int i = 0; i <= GK_MAX_FILE_DEPTH; i++)
        gk_buffer_add_text(&deep, "<a>");
    const char *const rows[][2] = {
        {"<a>\nR & D</a>", "write & as &amp;"},
        {"<a><b>\n</a>", "close each inner element"},
        {"<a>\ntext", "ends too early"},
        {"<a>\n&nbsp;</a>", "&#160;"},
        {"<!DOCTYPE a [<!ENTITY e SYSTEM 'LICENSE'>]>\n<a>&e;</a>", "outside this file"},
        {"<!DOCTYPE a SYSTEM 'a.dtd'>\n<a>&e;</a>", "outside this file"},
        {"<?xml version='1.0' encoding='klingon'?><a/>", "unknown encoding"},
        {deep.bytes, "limit of 256"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        heard last;
        gk_diag diag = listen_with(&last);
        gk_buffer out = {0};
        assert_int_equal(trace_xml(rows[i][0], &diag, &out), GK_BAD_INPUT);
        assert_holds(last.message, rows[i][1]);
        assert_int_equal(last.line, strchr(rows[i][0], '\n') ? 2 : 1);
        assert_int_equal(last.count, 1);
        gk_buffer_free(&out);
    }
    gk_buffer_free(&deep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_ending_gives_the_same_text),
        cmocka_unit_test(bad_bytes_are_refused_with_their_place),
        cmocka_unit_test(the_locator_agrees_with_counting_from_the_top_in_any_order),
        cmocka_unit_test(json_takes_comments_trailing_commas_and_escapes),
        cmocka_unit_test(broken_json_is_refused_where_it_breaks),
        cmocka_unit_test(xml_is_read_in_the_encoding_that_it_declares),
        cmocka_unit_test(xml_that_is_broken_too_deep_or_reaches_outside_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
