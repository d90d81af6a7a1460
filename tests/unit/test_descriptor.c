/* Descriptors and frames, written and read. The expected files are written out by hand. */
#include "unit.h"

#include "descriptor/formats.h"
#include "model/compare.h"

#define HEAD "common lineHeight=9 base=7 pages=1\npage id=0 file=\"p.png\"\n"
#define METRICS " x=1 y=2 width=3 height=4 xoffset=-5 yoffset=6 xadvance=7"

static const char text_form[] =
    "info face=\"Sans\" size=32 bold=1 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=1 aa=1 "
    "padding=1,2,3,4 spacing=5,6 outline=7\n"
    "common lineHeight=46 base=37 scaleW=256 scaleH=128 pages=2 packed=1 alphaChnl=0 redChnl=1 "
    "greenChnl=2 blueChnl=4\n"
    "page id=0 file=\"f_0.png\"\n"
    "page id=1 file=\"f_1.png\"\n"
    "chars count=2\n"
    "char id=65 x=15 y=0 width=20 height=24 xoffset=-1 yoffset=13 xadvance=19 page=0 chnl=4\n"
    "char id=134071 x=100 y=9 width=10 height=99 xoffset=0 yoffset=-300 xadvance=1000 page=1 "
    "chnl=8\n"
    "kernings count=1\n"
    "kerning first=65 second=134071 amount=-5\n";

static const char binary_form[] = "BMF\3"
                                  "\1\x13\0\0\0"
                                  "\x20\0\xD0\0\x64\0\1\1\2\3\4\5\6\7Sans\0"
                                  "\2\x0F\0\0\0"
                                  "\x2E\0\x25\0\0\1\x80\0\2\0\1\0\1\2\4"
                                  "\3\x10\0\0\0f_0.png\0f_1.png\0"
                                  "\4\x28\0\0\0"
                                  "\x41\0\0\0\x0F\0\0\0\x14\0\x18\0\xFF\xFF\x0D\0\x13\0\0\4"
                                  "\xB7\x0B\2\0\x64\0\x09\0\x0A\0\x63\0\0\0\xD4\xFE\xE8\3\1\x08"
                                  "\5\x0A\0\0\0"
                                  "\x41\0\0\0\xB7\x0B\2\0\xFB\xFF";

static gk_descriptor sample(void)
{
    gk_descriptor font = {.face = "Sans",
                          .size = 32,
                          .bold = true,
                          .smooth = true,
                          .padding = {1, 2, 3, 4},
                          .spacing_x = 5,
                          .spacing_y = 6,
                          .outline = 7,
                          .line_height = 46,
                          .base = 37,
                          .scale = {256, 128},
                          .packed = true,
                          .red_holds = 1,
                          .green_holds = 2,
                          .blue_holds = 4};
    assert_ok(GK_PUSH(&font.pages, (gk_page){"f_0.png", 256, 128}));
    assert_ok(GK_PUSH(&font.pages, (gk_page){"f_1.png", 64, 32}));
    assert_ok(GK_PUSH(&font.glyphs, (gk_glyph){65, 15, 0, 20, 24, -1, 13, 19, 0, 4}));
    assert_ok(GK_PUSH(&font.glyphs, (gk_glyph){0x20BB7, 100, 9, 10, 99, 0, -300, 1000, 1, 8}));
    assert_ok(GK_PUSH(&font.pairs, (gk_pair){65, 0x20BB7, -5}));
    return font;
}

static gk_buffer written(const gk_descriptor *font, gk_format format)
{
    gk_buffer out = {0};
    assert_ok(gk_descriptor_write(font, format, &(gk_diag){0}, GK_NOWHERE, &out));
    return out;
}

static gk_descriptor parsed(const char *text)
{
    gk_descriptor font;
    assert_ok(gk_descriptor_parse(text, strlen(text), "f.fnt", &(gk_diag){0}, &font, NULL));
    return font;
}

static heard refusal_to_read(const char *bytes, size_t size)
{
    heard last;
    gk_diag diag = listen_with(&last);
    gk_descriptor font;
    assert_int_equal(gk_descriptor_parse_own(bytes, size, "f.fnt", &diag, &font, NULL),
                     GK_BAD_INPUT);
    assert_int_equal(last.count, 1);
    gk_descriptor_free(&font);
    return last;
}

static void assert_not_written(const gk_descriptor *font, gk_format format, const char *cause)
{
    heard last;
    gk_diag diag = listen_with(&last);
    gk_buffer out = {0};
    assert_int_equal(gk_descriptor_write(font, format, &diag, GK_AT("a.yaml", 3, 1), &out),
                     GK_BAD_INPUT);
    assert_int_equal(last.line, 3);
    assert_holds(last.message, cause);
    gk_buffer_free(&out);
}

/* Returns the descriptor that was read back. */
static gk_descriptor assert_reads_back(const gk_descriptor *font, gk_format format)
{
    gk_buffer file = written(font, format);
    gk_descriptor again;
    gk_format found;
    assert_ok(gk_descriptor_parse(file.bytes, file.size, "f", &(gk_diag){0}, &again, &found));
    assert_int_equal(found, format);
    gk_comparison changes;
    assert_ok(gk_compare(&(gk_subject){.descriptor = font, .format = GK_FORMAT_JSON},
                         &(gk_subject){.descriptor = &again, .format = format}, GK_EXACT,
                         &changes));
    assert_false(gk_comparison_differs(&changes) || gk_comparison_repacked(&changes));
    gk_comparison_free(&changes);
    gk_buffer_free(&file);
    return again;
}

TEST(text_and_binary_are_laid_out_as_bmfont_specifies)
{
    gk_descriptor font = sample();
    gk_buffer text = written(&font, GK_FORMAT_TEXT), binary = written(&font, GK_FORMAT_BINARY);
    assert_string_equal(text.bytes, text_form);
    assert_int_equal(binary.size, sizeof binary_form - 1);
    assert_memory_equal(binary.bytes, binary_form, binary.size);
    gk_buffer_free(&text);
    gk_buffer_free(&binary);
    gk_descriptor_free(&font);
}

TEST(every_format_reads_back_with_and_without_pairs_and_glyphs)
{
    gk_descriptor font = sample();
    font.mode = GK_MODE_MTSDF;
    font.distance_range = 2.25;
    for (int round = 0; round < 3; round++) {
        for (gk_format format = GK_FORMAT_TEXT; format < GK_FORMAT_FRAMES; format++) {
            gk_descriptor again = assert_reads_back(&font, format);
            bool tells = format == GK_FORMAT_XML || format == GK_FORMAT_JSON;
            assert_int_equal(again.mode, tells ? GK_MODE_MTSDF : GK_MODE_BITMAP);
            gk_descriptor_free(&again);
        }
        font.pairs.count = 0;
        font.glyphs.count = round ? 0 : 2;
    }
    gk_descriptor_free(&font);
}

TEST(xml_names_wide_characters_only_when_asked)
{
    gk_descriptor font = sample();
    for (int asked = 0; asked < 2; asked++) {
        font.names_wide_chars = asked;
        gk_buffer xml = written(&font, GK_FORMAT_XML);
        assert_holds(xml.bytes, "chnl=\"4\"/>");
        assert_holds(xml.bytes, asked ? "chnl=\"8\" char=\"𠮷\"/>" : "chnl=\"8\"/>");
        gk_buffer_free(&xml);
    }
    gk_descriptor_free(&font);
}

TEST(a_face_name_stays_text_in_every_format)
{
    static const char *const expected[] = {
        [GK_FORMAT_TEXT] = "'/><a size-1 &amp;  char\\ 字",
        [GK_FORMAT_XML] = "\"/><a size=1 &amp;\n\uFFFDchar\\\uFFFD字",
        [GK_FORMAT_BINARY] = "\"/><a size=1 &amp;\n\1char\\\xFF字",
        [GK_FORMAT_JSON] = "\"/><a size=1 &amp;\n\1char\\\uFFFD字",
    };
    gk_descriptor font = sample();
    font.face = expected[GK_FORMAT_BINARY];
    for (gk_format format = GK_FORMAT_TEXT; format < GK_FORMAT_FRAMES; format++) {
        gk_descriptor again = assert_reads_back(&font, format);
        assert_string_equal(again.face, expected[format]);
        gk_descriptor_free(&again);
    }
    gk_descriptor_free(&font);
}

TEST(a_page_name_is_kept_exactly_or_refused)
{
    enum { TEXT = 1 << GK_FORMAT_TEXT, XML = 1 << GK_FORMAT_XML, JSON = 1 << GK_FORMAT_JSON };
    static const struct {
        const char *name;
        unsigned refused_by;
    } pages[] = {
        {"a&<b> '黑体'\\.png", 0}, {"a\"b.png", TEXT},       {"a=b.png", TEXT},
        {"a\r\n\tb.png", TEXT},    {"a\1b.png", TEXT | XML}, {"a\xFF.png", TEXT | XML | JSON},
    };
    gk_descriptor font = sample();
    for (size_t i = 0; i < GK_COUNT(pages); i++) {
        font.pages.items[1].file = pages[i].name;
        for (gk_format format = GK_FORMAT_TEXT; format < GK_FORMAT_FRAMES; format++) {
            if (pages[i].refused_by >> format & 1) {
                assert_not_written(&font, format, "another name");
                continue;
            }
            gk_descriptor again = assert_reads_back(&font, format);
            assert_string_equal(again.pages.items[1].file, pages[i].name);
            gk_descriptor_free(&again);
        }
    }
    gk_descriptor_free(&font);
}

TEST(binary_takes_each_value_up_to_its_limit_and_never_wraps)
{
    gk_descriptor font = sample();
    const struct {
        int32_t *field, last, step;
        const char *cause;
    } limits[] = {
        {&font.glyphs.items[0].xadvance, INT16_MAX, 1, "A (U+0041) has xadvance=32768"},
        {&font.glyphs.items[1].yoffset, INT16_MIN, -1, "yoffset=-32769"},
        {&font.glyphs.items[0].x, UINT16_MAX, 1, "x=65536"},
        {&font.pairs.items[0].amount, INT16_MIN, -1, "the pair A (U+0041), 𠮷"},
        {&font.padding.left, UINT8_MAX, 1, "padding=256"},
        {&font.base, 0, -1, "base=-1"},
    };
    for (size_t i = 0; i < GK_COUNT(limits); i++) {
        *limits[i].field = limits[i].last + limits[i].step;
        assert_not_written(&font, GK_FORMAT_BINARY, limits[i].cause);
        *limits[i].field = limits[i].last;
        gk_descriptor again = assert_reads_back(&font, GK_FORMAT_BINARY);
        gk_descriptor_free(&again);
    }
    gk_descriptor_free(&font);
}

TEST(the_habits_of_other_tools_are_read)
{
    static const char *const files[] = {
        HEAD "char id=65   x=1    y=2  width=3 height=4 xoffset=-5 yoffset=6 xadvance=7  page=0  "
             "chnl=15 \r\n",
        "\xEF\xBB\xBF" HEAD "char id=65" METRICS " page=0 chnl=0 \nkernings count=-1\n",
        "info face=\"Caf\xE9 \"Bold\"\" charset= unicode= spacing=-2,-2\n" HEAD
        "chars count=0\n\tchar letter=\"\"\" page=0" METRICS " id=65\nmetrics ascent=1.5",
        "<?xml version=\"1.0\"?>\r\n<font><common lineHeight='9' base='7'/><pages><page id='0' "
        "file='p.png' /></pages><!-- c --><chars count='1'><char id='65' index='3' x='1' y='2' "
        "width='3' height='4' xoffset='-5' yoffset='6' xadvance='7'/></chars></font>",
        " {\"info\":{\"bold\":false,\"charset\":[\"A\"],\"more\":{\"size\":[]}},\"other\":[1],"
        "\"chars\":[{\"id\":65,\"char\":\"A\",\"x\":1,\"y\":2,\"width\":3,\"height\":4.0,"
        "\"xoffset\":-5,\"yoffset\":6,\"xadvance\":7}],\"pages\":[\"p.png\"],"
        "\"common\":{\"lineHeight\":9,\"base\":7}}",
    };
    for (size_t i = 0; i < GK_COUNT(files); i++) {
        gk_descriptor font = parsed(files[i]);
        assert_int_equal(font.line_height, 9);
        assert_string_equal(font.pages.items[0].file, "p.png");
        assert_int_equal(font.glyphs.count, 1);
        assert_memory_equal(font.glyphs.items, (&(gk_glyph){65, 1, 2, 3, 4, -5, 6, 7, 0, 15}),
                            sizeof(gk_glyph));
        gk_descriptor_free(&font);
    }
}

/* Reads a file that has one flaw, which must be refused where the file should be our own. */
static gk_descriptor forgiven(const char *bytes, size_t size, const char *cause)
{
    assert_holds(refusal_to_read(bytes, size).message, cause);
    heard last;
    gk_diag diag = listen_with(&last);
    gk_descriptor font;
    assert_ok(gk_descriptor_parse(bytes, size, "f.fnt", &diag, &font, NULL));
    assert_int_equal(last.count, 1);
    assert_int_equal(last.severity, GK_WARNING);
    assert_holds(last.message, cause);
    return font;
}

TEST(flaws_that_engines_forgive_get_one_warning)
{
    static const struct {
        const char *text, *cause;
    } files[] = {
        {HEAD "char id=65 x=0.5 y=2.49 width=3.0 height=4 xoffset=-4.5 yoffset=6,25 xadvance=0.7E1",
         "x is \"0.5\""},
        {"{\"pages\":[\"p.png\"],\"common\":{\"lineHeight\":9.3,\"base\":7},\"info\":{\"outline\":"
         "-2.7755575615628914e-17},\"chars\":[{\"id\":65,\"x\":1,\"y\":2,\"width\":3,\"height\":4,"
         "\"xoffset\":-5.000000000000001,\"yoffset\":6,\"xadvance\":66e-1}]}",
         "lineHeight is \"9.3\""},
        {HEAD "chars count=95\nchar id=65" METRICS, "declares 95 characters but has 1"},
        {HEAD "char id=65" METRICS "\nkernings count=1\n", "declares 1 kerning pair but has 0"},
        {"common lineHeight=9 base=7 pages=3\npage id=0 file=p.png\nchar id=65" METRICS,
         "declares 3 pages but has 1"},
        {HEAD "char id=65 x=9 y=9 width=9 height=9 xoffset=9 yoffset=9 xadvance=9\n"
              "char id=65" METRICS,
         "A (U+0041) is listed twice"},
        {"page id=0 file=old.png\n" HEAD "char id=65" METRICS, "page 0 is listed twice"},
        {HEAD "char id=65 x=9" METRICS, "has x twice"},
        {"info bold=false padding=2 spacing=1,1,1\n" HEAD "char id=65" METRICS,
         "bold is \"false\""},
    };
    for (size_t i = 0; i < GK_COUNT(files); i++) {
        gk_descriptor font = forgiven(files[i].text, strlen(files[i].text), files[i].cause);
        assert_int_equal(font.line_height, 9);
        assert_int_equal(font.pages.count, 1);
        assert_string_equal(font.pages.items[0].file, "p.png");
        assert_int_equal(font.glyphs.count, 1);
        assert_memory_equal(font.glyphs.items, (&(gk_glyph){65, 1, 2, 3, 4, -5, 6, 7, 0, 15}),
                            sizeof(gk_glyph));
        gk_descriptor_free(&font);
    }
}

TEST(what_cannot_be_guessed_is_not_forgiven)
{
    static const char *const files[] = {
        HEAD "char id=65.5" METRICS,
        HEAD "char id=65 page=0.5" METRICS,
        HEAD "char id=65 x=1e999 y=2 width=3 height=4 xoffset=5 yoffset=6 xadvance=7",
        HEAD "char id=65 x=1e y=2 width=3 height=4 xoffset=5 yoffset=6 xadvance=7",
        HEAD "char id=65 x=1 y=2 wid",
    };
    for (size_t i = 0; i < GK_COUNT(files); i++) {
        gk_descriptor font;
        assert_int_equal(
            gk_descriptor_parse(files[i], strlen(files[i]), "f", &(gk_diag){0}, &font, NULL),
            GK_BAD_INPUT);
        gk_descriptor_free(&font);
    }
}

static void assert_forgiven_binary(const gk_buffer *file, const gk_buffer *sound, const char *cause)
{
    gk_descriptor font = forgiven(file->bytes, file->size, cause);
    gk_buffer again = written(&font, GK_FORMAT_BINARY);
    assert_int_equal(again.size, sound->size);
    assert_memory_equal(again.bytes, sound->bytes, sound->size);
    gk_buffer_free(&again);
    gk_descriptor_free(&font);
}

TEST(a_binary_block_with_a_wrong_size_is_read_by_its_content)
{
    gk_descriptor font = sample();
    gk_buffer sound = written(&font, GK_FORMAT_BINARY), file = written(&font, GK_FORMAT_BINARY);
    for (size_t at = 4; file.bytes[at] < 4; at += 5 + (size_t)sound.bytes[at + 1]) {
        for (int error = -1; error <= 1; error += 2) {
            file.bytes[at + 1] = (char)(sound.bytes[at + 1] + error);
            assert_forgiven_binary(&file, &sound, "gives its size as");
        }
        file.bytes[at + 1] = sound.bytes[at + 1];
    }
    gk_buffer_add_text(&file, "\r\n");
    assert_forgiven_binary(&file, &sound, "unknown type");
    gk_buffer_free(&file);
    gk_buffer_free(&sound);
    gk_descriptor_free(&font);
}

TEST(utf16_is_read)
{
    gk_buffer file = {0};
    gk_buffer_add_text(&file, "\xFF\xFE");
    for (const char *at = text_form; *at; at++)
        gk_buffer_add(&file, (char[]){*at, 0}, 2);
    gk_descriptor font;
    assert_ok(gk_descriptor_parse(file.bytes, file.size, "f.fnt", &(gk_diag){0}, &font, NULL));
    assert_int_equal(gk_descriptor_kerning(&font, 65, 0x20BB7), -5);
    gk_descriptor_free(&font);
    gk_buffer_free(&file);
}

TEST(records_come_sorted_and_the_last_of_a_repeated_pair_counts)
{
    static const char text[] = HEAD "char id=66" METRICS "\nchar id=-1" METRICS "\n"
                                    "char id=65" METRICS "\nchar id=0" METRICS "\n"
                                    "kerning first=66 second=65 amount=1\n"
                                    "kerning first=65 second=66 amount=2\n"
                                    "kerning first=66 second=65 amount=3\n";
    heard last;
    gk_diag diag = listen_with(&last);
    gk_descriptor font;
    assert_ok(gk_descriptor_parse(text, strlen(text), "f.fnt", &diag, &font, NULL));
    assert_string_equal(last.code, "repeated-pair");
    assert_int_equal(font.glyphs.count, 3);
    assert_int_equal(font.glyphs.items[0].id, 0);
    assert_int_equal(font.glyphs.items[2].id, 66);
    assert_int_equal(font.pairs.count, 2);
    assert_int_equal(font.pairs.items[0].amount, 2);
    assert_int_equal(font.pairs.items[1].amount, 3);
    gk_descriptor_free(&font);
}

TEST(damage_is_reported_with_its_place_and_cause)
{
    static const struct {
        const char *text;
        int line, column;
        const char *cause;
    } files[] = {
        {"", 0, 0, "not a BMFont descriptor"},
        {"version https://git-lfs.github.com/spec/v1\n", 0, 0, "git lfs pull"},
        {"\x89PNG\r\n", 0, 0, "a picture"},
        {HEAD "<<<<<<< ours\n", 3, 1, "not a line of"},
        {"info face=\"字 size=3\n", 1, 6, "no closing quote"},
        {"info face=\"字\" size\n", 1, 15, "key=value"},
        {"info padding=1,2,3\n", 1, 6, "must be 4 whole numbers"},
        {HEAD "char id=65 x=1.5\n", 3, 12, "x is \"1.5\""},
        {HEAD "char id=65 x=4294967297\n", 3, 12, "from 0 to 16777216"},
        {HEAD "char id=65 width=-1\n", 3, 12, "from 0 to"},
        {HEAD "char id=1114112" METRICS " page=0 chnl=15\n", 3, 6, "to 1114111"},
        {HEAD "char id=65 x=1 x=2\n", 3, 16, "x twice"},
        {HEAD "char id=65 x=1 y=2\n", 3, 1, "has no width"},
        {HEAD "char id=65" METRICS " page=1 chnl=15\n", 3, 1, "on page 1, which is not listed"},
        {HEAD "char id=65" METRICS "\nchar id=65" METRICS, 0, 0, "A (U+0041) is listed twice"},
        {HEAD "chars count=2\nchar id=65" METRICS, 3, 1, "declares 2 characters but has 1"},
        {HEAD "page id=0 file=q\n", 3, 1, "page 0 is listed twice"},
        {HEAD "page id=2 file=q\n", 0, 0, "page 1 is not listed"},
        {HEAD "page id=256 file=q\n", 3, 1, "limit of 256 pages"},
        {"<svg/>", 1, 1, "not <font>"},
        {"<font>\n <char id='x'/></font>", 2, 2, "id is \"x\""},
        {"<font><distanceField fieldType='a' distanceRange='1'/></font>", 1, 7, "sdf, msdf"},
        {"{\n\"chars\": 3}", 2, 10, "chars must be an array"},
        {"{\"pages\": [3]}", 1, 12, "a file name"},
        {"{\"frames\": {}}", 0, 0, "a sheet of frames"},
        {"{\"fonts\": {}}", 0, 0, "not a BMFont descriptor"},
        {"BMF\2", 0, 0, "version 3"},
        {"BMF\3\7abcd", 0, 0, "at byte 4, a block has an unknown type"},
    };
    for (size_t i = 0; i < GK_COUNT(files); i++) {
        heard last = refusal_to_read(files[i].text, strlen(files[i].text));
        assert_holds(last.message, files[i].cause);
        assert_int_equal(last.line, files[i].line);
        assert_int_equal(last.column, files[i].column);
    }
}

TEST(a_cut_file_is_refused_wherever_the_format_can_tell)
{
    gk_descriptor font = sample();
    font.pairs.count = 0; /* the binary reader cannot tell when a whole last block is missing */
    for (gk_format format = GK_FORMAT_XML; format < GK_FORMAT_FRAMES; format++) {
        gk_buffer file = written(&font, format);
        for (size_t size = 0; size + 1 < file.size; size++)
            refusal_to_read(file.bytes, size);
        gk_buffer_free(&file);
    }
    gk_descriptor_free(&font);
}

TEST(frames_read_back_sheet_by_sheet)
{
    static const char *const sheets[] = {"f.frames.json", "f_1.frames.json"};
    const gk_frame frames[] = {{"a \"b\"", 0, 1, 2, 3, 4, true, -1, 6, {7, 8}},
                               {"c", 1, 9, 10, 11, 12, false, 0, 0, {11, 12}}};
    gk_descriptor font = sample(), again = {0};
    assert_ok(GK_PUSH(&font.frames, frames[0]));
    assert_ok(GK_PUSH(&font.frames, frames[1]));
    for (size_t page = 0; page < 2; page++) {
        gk_buffer file = {0};
        assert_ok(gk_frames_write(&font, page, sheets, &file));
        assert_holds(file.bytes, page ? "\"trimmed\": false" : "\"trimmed\": true");
        assert_int_equal(strstr(file.bytes, "packs\": [\"f_1.frames.json\"]") != NULL, page == 0);
        assert_ok(gk_frames_parse(file.bytes, file.size, sheets[page], &(gk_diag){0}, &again));
        assert_int_equal(again.frames.count, page + 1);
        assert_int_equal(again.pages.items[page].width, font.pages.items[page].width);
        const gk_frame *found = &again.frames.items[page], *frame = &frames[page];
        assert_string_equal(found->name, frame->name);
        assert_true(found->page == frame->page && found->x == frame->x && found->y == frame->y);
        assert_true(found->width == frame->width && found->height == frame->height);
        assert_true(found->left == frame->left && found->top == frame->top);
        assert_true(found->rotated == frame->rotated &&
                    found->source.height == frame->source.height);
        gk_buffer_free(&file);
    }
    static const char *const others[] = {"{}", "[]", "{\"frames\": {\"a\": {}}}",
                                         "{\"meta\": {\"size\": {\"w\": 1e99}}}"};
    for (size_t i = 0; i < GK_COUNT(others); i++)
        assert_int_equal(gk_frames_parse(others[i], strlen(others[i]), "f", &(gk_diag){0}, &again),
                         GK_BAD_INPUT);
    gk_descriptor_free(&again);
    gk_descriptor_free(&font);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_and_binary_are_laid_out_as_bmfont_specifies),
        cmocka_unit_test(every_format_reads_back_with_and_without_pairs_and_glyphs),
        cmocka_unit_test(xml_names_wide_characters_only_when_asked),
        cmocka_unit_test(a_face_name_stays_text_in_every_format),
        cmocka_unit_test(a_page_name_is_kept_exactly_or_refused),
        cmocka_unit_test(binary_takes_each_value_up_to_its_limit_and_never_wraps),
        cmocka_unit_test(the_habits_of_other_tools_are_read),
        cmocka_unit_test(flaws_that_engines_forgive_get_one_warning),
        cmocka_unit_test(what_cannot_be_guessed_is_not_forgiven),
        cmocka_unit_test(a_binary_block_with_a_wrong_size_is_read_by_its_content),
        cmocka_unit_test(utf16_is_read),
        cmocka_unit_test(records_come_sorted_and_the_last_of_a_repeated_pair_counts),
        cmocka_unit_test(damage_is_reported_with_its_place_and_cause),
        cmocka_unit_test(a_cut_file_is_refused_wherever_the_format_can_tell),
        cmocka_unit_test(frames_read_back_sheet_by_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
