/* The error for each kind of bad config: the place, the cause and how to fix it. */
#include "base/buffer.h"
#include "base/limits.h"
#include "config_fixture.h"

typedef struct fault {
    const char *text; /* follows FONT, so its first line is line 3 */
    const char *part; /* of the message */
} fault;

static void assert_refused(const char *text, const char *code, int line, const char *part)
{
    loaded result = load(text);
    assert_holds(result.first.message, part);
    assert_string_equal(result.first.code, code);
    assert_int_equal(result.status, GK_BAD_INPUT);
    assert_int_equal(result.first.line, line);
    assert_int_equal(result.recipes.count, 0);
    unload(&result);
}

static void assert_all_refused(const char *code, const fault *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char text[512];
        snprintf(text, sizeof text, FONT "%s", rows[i].text);
        assert_refused(text, code, 3, rows[i].part);
    }
}

static void assert_taken(const char *text)
{
    loaded result = load(text);
    assert_string_equal(result.first.message, "");
    assert_ok(result.status);
    unload(&result);
}

TEST(an_unknown_key_suggests_what_was_meant)
{
    static const fault rows[] = {
        {"kernning: true", "did you mean `kerning`?"},
        {"Padding: 1", "did you mean `padding`?"},
        {"lineHeight: 1", "did you mean `line_height`?"},
        {"output: {format: xml}", "did you mean `formats`?"},
        {"style: {outline: {colour: '#000'}}", "under `style.outline`; did you mean `color`?"},
        {"max_pages: 1", "`max_pages` belongs under `texture`"},
        {"outline: {width: 1}", "`outline` belongs under `style`"},
        {"engine: love", "`engine` belongs under `output`"},
        {"bold: true", "`bold` is a key of an entry of `fonts`"},
        {"texture: {padding: 1}", "`padding` is a key of an atlas"},
        {"\u3000max: 64", "type an ASCII space"},
        {"texture.max: 64", "indent the second key"},
        {"texture: {max:64}", "space after the colon"},
        {"chars: {text: hello, world}", "a comma ends a value"},
        {"packing: {zzzzzz: 1}",
         "algorithm, order, heuristic, discard_step, rotate, by_use, stable"},
        {"id: x", "under a tag in `locales`"},
        {"atlases: [{version: 1}]", "at the top level"},
        {"locales: {ja: {locales: [ko]}}", "not to a locale"},
    };
    assert_all_refused("unknown-key", rows, GK_COUNT(rows));
}

TEST(a_wrong_value_is_told_what_the_key_takes)
{
    static const fault rows[] = {
        {"version: 2\nnew_key: 1", "takes 1 in this release"},
        {"kerning: 1", "true or false, not \"1\""},
        {"hinting: lite", "one of light, none, full"},
        {"texture: {pixels: grey}", "did you mean `gray`?"},
        {"output: {engine: unreal}", "godot4, godot3, love"},
        {"base: 1.5", "a whole number"},
        {"gamma: 1,5", "a number from 0.1 to 10"},
        {"padding: [1, 2]", "[up, right, down, left], not a list of 2"},
        {"texture: {max: 512x512}", "[width, height]"},
        {"texture: 512", "a map such as"},
        {"style: {fill: red}", "#rrggbb"},
        {"style: {fill: ['#fff', '#000']}", "{gradient:"},
        {"style: {fill: {gradient: ['#fff']}}", "two or more"},
        {"style: {fill: {gradient: [{at: 1, color: '#fff'}, {at: 0, color: '#000'}]}}",
         "a smaller `at`"},
        {"style: {shadow: {offset: 2}}", "[right, down]"},
        {"features: [liga, kerning]", "four characters"},
        {"language: Japanese", "BCP 47"},
        {"language: jp", "write ja"},
        {"locales: [zh_CN]", "{id: zh_CN}"},
        {"locales: []", "no locale"},
        {"locales: {ja: joyo}", "a map of keys"},
        {"atlases: []", "a list of maps"},
        {"atlases: [a]", "a list of maps"},
        {"atlases: [{size: [8, 8]}]", "listed twice"},
        {"atlases: [{size: []}]", "at least one"},
        {"atlases: [{fonts: [{file: a, chars: []}]}]", "could draw nothing"},
        {"chars: [[a-z]]", "not a list"},
        {"chars: [{text: }]", "has no value"},
        {"aliases: {ab: c}", "one character"},
        {"aliases: {a: U+D800}", "cannot have a glyph"},
        {"images: {file: a.png, char: U+000A}", "cannot have a glyph"},
        {"name: a/b", "path separator"},
        {"name: 'a{lang}'", "contains {lang}"},
        {"output: {dir: 'a/{size}'}", "only {locale} is"},
        {"output: {dir: a\\b}", "write the path with /"},
    };
    assert_all_refused("bad-value", rows, GK_COUNT(rows));
}

TEST(the_mistakes_that_yaml_hides_each_have_a_hint)
{
    assert_refused(FONT "style:\n  fill: #fff", "bad-value", 4, "# starts a comment");
    assert_refused(FONT "style:\n  fill:\n    gradient:\n    - '#000'\n    - #fff", "bad-value", 7,
                   "# starts a comment");
    assert_refused("fonts: [\"C:\\fonts\\a.ttf\"]", "bad-value", 1, "starts an escape");
    assert_refused(FONT "name: {size}", "bad-value", 3, "in quotes, as \"{size}\"");
    assert_refused(FONT "chars:\n- text: Level #1", "bad-value", 4,
                   "the rest of this text is lost");
    assert_refused(FONT "chars: {text: Save, format}", "bad-value", 3, "has no value");
    assert_taken(FONT "gamma: 2 #darker\nchars:\n- text: a # note");
    assert_taken(FONT "style: #outline: {width: 2}");
}

TEST(keys_that_cannot_work_together_are_refused)
{
    static const fault rows[] = {
        {"{size: 8, fit: [8, 9]}", "keep one"},
        {"{fit: [9, 8]}", "the larger size first"},
        {"{fit: [8, 9], name: 'a{size}'}", "with `fit`"},
        {"{name: '{locale}'}", "no `locales`"},
        {"{chars: {file: '{locale}.po'}}", "no `locales`"},
        {"{chars: {text: a, file: b}}", "a separate entry"},
        {"{chars: {text: a, column: b}}", "only to an entry with `file`"},
        {"{aliases: {a: a}}", "back to itself"},
        {"{aliases: {a: b, b: c, c: b}}", "back to itself"},
        {"{images: {file: '{char}.png', char: a}}", "remove `char`"},
        {"{images: {file: a.png, advance: 3}}", "give the image a `char`"},
        {"{mode: sdf, style: {outline: {}}}", "the game's shader"},
        {"{mode: sdf, texture: {premultiply: true}}", "corrupt"},
        {"{mode: sdf, antialias: false}", "1-bit"},
        {"{mode: sdf, embedded_bitmaps: true}", "from outlines"},
        {"{mode: msdf, texture: {pixels: indexed}}", "every channel"},
        {"{mode: mtsdf, texture: {channel_packing: true}}", "every channel"},
        {"{texture: {channel_packing: true}, style: {fill: '#f00'}}", "cannot store a `style`"},
        {"{texture: {channel_packing: true}, images: a.png}", "cannot store `images`"},
        {"{texture: {channel_packing: true, pixels: gray}}", "four channels"},
        {"{texture: {channel_packing: true, premultiply: true}}", "has its own glyphs"},
        {"{texture: {pixels: gray}, style: {shadow: {}}}", "cannot store a `style`"},
        {"{texture: {pixels: gray}, images: a.png}", "cannot store `images`"},
        {"{texture: {pixels: gray-alpha}, style: {outline: {color: '#f00'}}}", "use only grays"},
        {"{packing: {rotate: true}, images: a.png}", "`frames`"},
        {"{output: {formats: [text, frames]}}", "no `images`"},
        {"{output: {formats: frames}, images: a.png}", "lists no glyphs"},
        {"{texture: {max: [1024, 1000]}}", "power_of_two: false"},
        {"{texture: {min: 8192}}", "4096x4096"},
        {"{texture: {min: [512, 1], max: [512, 64], square: true}}", "no square page"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        char text[512];
        snprintf(text, sizeof text, FONT "atlases: [%s]", rows[i].text);
        assert_refused(text, "conflict", 3, rows[i].part);
    }
    assert_taken(FONT "texture: {pixels: gray-alpha}\nstyle: {outline: {}}");
    assert_taken(FONT "texture: {pixels: gray}\nstyle: {fill: '#fff'}");
}

TEST(an_engine_refuses_what_it_would_misdraw)
{
    static const fault rows[] = {
        {"texture: {pixels: gray}\noutput: {engine: [raylib, love]}", "LÖVE"},
        {"texture: {pixels: gray-alpha}\noutput: {engine: godot4}", "Godot 4 rejects"},
        {"texture: {channel_packing: true}\noutput: {engine: godot3}", "does not unpack"},
        {"texture: {equal_pages: false}\noutput: {engine: three}", "the same size"},
        {"distance_range: 2.5\nmode: msdf\noutput: {engine: pixi}", "whole number"},
        {"texture: {premultiply: true}\noutput: {engine: pixi}", "too dark"},
        {"mode: mtsdf\noutput: {engine: pixi}", "use `mode: msdf`"},
    };
    assert_all_refused("engine-limit", rows, GK_COUNT(rows));
    assert_taken(FONT "texture: {channel_packing: true}\noutput: {engine: godot4}");
}

TEST(what_is_needed_or_repeated_is_named)
{
    assert_refused("", "bad-value", 0, "empty");
    assert_refused("- a", "bad-value", 1, "not a config");
    assert_refused("size: 8", "missing-key", 1, "neither `fonts` nor `images`");
    assert_refused("fonts: a.ttf", "missing-key", 1, "no `size`");
    assert_refused("fonts: [{face: 1}]", "missing-key", 1, "needs a `file`");
    assert_refused(FONT "output: {formats: []}", "missing-key", 3, "no descriptor");
    assert_refused(FONT "style: {fill: {span: line}}", "missing-key", 3, "no `gradient`");
    assert_refused(FONT "size: 8", "repeated-key", 3, "line 2");
    assert_refused(FONT "aliases:\n  A: x\n  U+41: y", "repeated-key", 5, "U+0041");
    assert_refused(FONT "locales:\n- ja\n- JA", "repeated-key", 5, "line 4");
}

TEST(a_config_in_shift_jis_is_told_to_be_utf8)
{
    loaded result = load(FONT "chars: {text: \x93\xFA\x96\x7B}");
    assert_holds(result.first.message, "save the config as UTF-8");
    assert_int_equal(result.first.line, 3);
    unload(&result);
}

TEST(a_key_with_no_effect_warns_unless_it_is_inherited)
{
    loaded result = load(FONT "distance_range: 8");
    assert_ok(result.status);
    assert_true(result.first.severity == GK_WARNING && result.first.line == 3);
    assert_string_equal(result.first.code, "no-effect");
    unload(&result);
    assert_taken(FONT "distance_range: 8\natlases: [{mode: sdf}, {name: plain}]");
}

TEST(numbers_are_taken_at_their_limit_and_refused_past_it)
{
    static const struct {
        const char *before, *after;
        int last, step;
    } rows[] = {
        {"size: ", "", 1024, 1},
        {"size: ", "", 1, -1},
        {"fit: [1, ", "]", 1024, 1},
        {"padding: ", "", 255, 1},
        {"padding: [0, 0, 0, ", "]", 0, -1},
        {"spacing: ", "", 255, 1},
        {"extrude: ", "", 255, 1},
        {"mode: sdf, distance_range: ", "", 255, 1},
        {"style: {outline: {width: ", "}}", 255, 1},
        {"style: {outline: {width: ", "}}", 0, -1},
        {"style: {shadow: {blur: ", "}}", 255, 1},
        {"style: {shadow: {offset: [0, ", "]}}", -255, -1},
        {"fonts: {file: a, scale: ", "}", 16, 1},
        {"texture: {max: ", "}", 16384, 1},
        {"texture: {max_pages: ", "}", 256, 1},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        char text[256];
        snprintf(text, sizeof text, FONT "atlases: [{%s%d%s}]", rows[i].before, rows[i].last,
                 rows[i].after);
        assert_taken(text);
        snprintf(text, sizeof text, FONT "atlases: [{%s%d%s}]", rows[i].before,
                 rows[i].last + rows[i].step, rows[i].after);
        assert_refused(text, "limit", 3, "limit");
    }
}

static void repeat(gk_buffer *text, const char *part, size_t times)
{
    while (times--)
        gk_buffer_add_text(text, part);
}

TEST(the_length_of_a_name_is_limited)
{
    char text[512];
    snprintf(text, sizeof text, FONT "name: %0200d", 0);
    assert_taken(text);
    snprintf(text, sizeof text, FONT "name: %0201d", 0);
    assert_refused(text, "limit", 3, "200 bytes");
}

TEST(the_size_of_a_config_is_limited)
{
    gk_buffer text = {0};
    gk_buffer_add_text(&text, FONT);
    repeat(&text, "#", GK_MAX_CONFIG_BYTES - text.size);
    assert_taken(text.bytes);
    repeat(&text, "#", 1);
    assert_refused(text.bytes, "limit", 0, "4 MiB");
    gk_buffer_free(&text);
}

TEST(the_depth_of_a_config_is_limited)
{
    for (size_t depth = GK_MAX_CONFIG_DEPTH; depth <= GK_MAX_CONFIG_DEPTH + 1; depth++) {
        gk_buffer text = {0};
        repeat(&text, "[", depth);
        repeat(&text, "]", depth);
        bool past = depth > GK_MAX_CONFIG_DEPTH;
        assert_refused(text.bytes, past ? "limit" : "bad-value", 1,
                       past ? "32 levels" : "not a config");
        gk_buffer_free(&text);
    }
}

TEST(the_nodes_of_a_config_are_limited_with_aliases_expanded)
{
    /* The root, 999 lists of 1,000 nodes each, and 999 or 1,000 scalars. */
    for (size_t past = 0; past <= 1; past++) {
        gk_buffer text = {0};
        gk_buffer_add_text(&text, "[&a [");
        repeat(&text, "'',", 999);
        gk_buffer_add_text(&text, "],");
        repeat(&text, "*a,", 998);
        repeat(&text, "x,", 999 + past);
        gk_buffer_add_text(&text, "]");
        assert_refused(text.bytes, past ? "limit" : "bad-value", 1,
                       past ? "1000000 nodes" : "not a config");
        gk_buffer_free(&text);
    }
}

TEST(the_atlases_of_a_config_are_limited)
{
    gk_buffer text = {0};
    gk_buffer_add_text(&text, FONT "atlases:\n");
    repeat(&text, "- {size: [1, 2], locales: [ja, ko]}\n", GK_MAX_ATLASES / 4);
    assert_taken(text.bytes);
    gk_buffer_add_text(&text, "- {}");
    assert_refused(text.bytes, "limit", 4 + GK_MAX_ATLASES / 4, "4096 atlases");
    gk_buffer_free(&text);
}

TEST(long_lists_cannot_be_multiplied_by_many_atlases)
{
    gk_buffer text = {0};
    gk_buffer_add_text(&text, FONT "chars: [");
    repeat(&text, "a,", 20000);
    gk_buffer_add_text(&text, "]\natlases:\n");
    repeat(&text, "- {extra_chars: b}\n", 4000);
    assert_refused(text.bytes, "limit", 0, "repeated for each atlas");
    gk_buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_key_suggests_what_was_meant),
        cmocka_unit_test(a_wrong_value_is_told_what_the_key_takes),
        cmocka_unit_test(the_mistakes_that_yaml_hides_each_have_a_hint),
        cmocka_unit_test(keys_that_cannot_work_together_are_refused),
        cmocka_unit_test(an_engine_refuses_what_it_would_misdraw),
        cmocka_unit_test(what_is_needed_or_repeated_is_named),
        cmocka_unit_test(a_config_in_shift_jis_is_told_to_be_utf8),
        cmocka_unit_test(a_key_with_no_effect_warns_unless_it_is_inherited),
        cmocka_unit_test(numbers_are_taken_at_their_limit_and_refused_past_it),
        cmocka_unit_test(the_length_of_a_name_is_limited),
        cmocka_unit_test(the_size_of_a_config_is_limited),
        cmocka_unit_test(the_depth_of_a_config_is_limited),
        cmocka_unit_test(the_nodes_of_a_config_are_limited_with_aliases_expanded),
        cmocka_unit_test(the_atlases_of_a_config_are_limited),
        cmocka_unit_test(long_lists_cannot_be_multiplied_by_many_atlases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
