/* What a good config becomes: defaults, every key, merging, locales and names. */
#include "base/buffer.h"
#include "base/text.h"
#include "config_fixture.h"
#include "model/engine.h"

static loaded load_well(const char *text, size_t count)
{
    loaded result = load(text);
    assert_string_equal(result.first.message, "");
    assert_ok(result.status);
    assert_int_equal(result.recipes.count, count);
    return result;
}

static void assert_color(gk_color color, uint32_t rgba)
{
    assert_int_equal((uint32_t)color.red << 24 | color.green << 16 | color.blue << 8 | color.alpha,
                     rgba);
}

static void assert_entries(gk_char_entries entries, const char *expected)
{
    gk_buffer all = {0};
    for (size_t i = 0; i < entries.count; i++)
        gk_buffer_add_listed(&all, entries.items[i].value.text);
    assert_string_equal(gk_buffer_text(&all), expected);
    gk_buffer_free(&all);
}

TEST(keys_that_are_left_out_have_their_defaults)
{
    loaded result = load_well(FONT, 1);
    const gk_recipe *r = result.recipes.items;
    assert_string_equal(r->name, "ui");
    assert_string_equal(r->output_dir, "conf/out");
    assert_string_equal(r->fonts.items[0].file.text, "conf/a.ttf");
    assert_true(r->fonts.items[0].scale == 1 && r->gamma == 1 && r->distance_range == 4);
    assert_entries(r->chars, "ascii");
    assert_true(r->missing == GK_MISSING_ERROR && r->hinting == GK_HINTING_LIGHT);
    assert_true(r->kerning && r->antialias && !r->embedded_bitmaps && !r->language && !r->locale);
    assert_true(!r->has_base && !r->has_line_height && gk_style_is_plain(&r->style));
    assert_true(r->packing.max.width == 4096 && r->packing.max_pages == 256);
    assert_true(r->packing.spacing_x == 1 && r->packing.spacing_y == 1 && r->packing.layers == 1);
    assert_int_equal(r->formats, 1 << GK_FORMAT_TEXT);
    unload(&result);
}

TEST(glyph_keys_reach_their_fields)
{
    loaded result = load_well(FONT "version: 1\nsize_mode: cell\nmissing: warn\nlanguage: zh-Hant\n"
                                   "features: [tnum, ss01]\nkerning: no\nhinting: none\n"
                                   "antialias: False\nembedded_bitmaps: true\ngamma: 1.5\n"
                                   "metrics: typo\nline_height: 40\nbase: 0\nletter_spacing: -2\n"
                                   "padding: [1, 2, 3, 4]\nextrude: 5\nexclude: U+41",
                              1);
    const gk_recipe *r = result.recipes.items;
    assert_true(r->size == 32 && r->size_mode == GK_SIZE_CELL && r->missing == GK_MISSING_WARN);
    assert_string_equal(r->language, "zh-Hant");
    assert_string_equal(r->features.items[1].text, "ss01");
    assert_true(!r->kerning && !r->antialias && r->embedded_bitmaps && r->gamma == 1.5);
    assert_true(r->hinting == GK_HINTING_NONE && r->metrics == GK_METRICS_TYPO);
    assert_true(r->has_line_height && r->line_height == 40 && r->has_base && r->base == 0);
    assert_true(r->letter_spacing == -2 && r->extrude == 5);
    assert_memory_equal(&r->padding, (&(gk_sides){1, 2, 3, 4}), sizeof r->padding);
    assert_entries(r->exclude, "U+41");
    assert_int_equal(gk_recipe_place(r, "gamma").line, 12);
    assert_int_equal(gk_recipe_place(r, "gamma").column, 8);
    unload(&result);
}

TEST(page_keys_reach_their_fields)
{
    loaded result = load_well(
        FONT "images: a.png\nspacing: [2, 3]\nalign: 4\n"
             "texture: {max: [1500, 1200], min: 64, max_pages: 3, power_of_two: false,\n"
             "  square: true, equal_pages: false, pixels: gray-alpha, premultiply: true,\n"
             "  compression: best}\n"
             "packing: {algorithm: best, order: area, heuristic: baf, discard_step: 8,\n"
             "  rotate: true, stable: true}\n"
             "output: {dir: /abs, formats: [json, frames], preview: true}",
        1);
    const gk_recipe *r = result.recipes.items;
    const gk_pack_rules *p = &r->packing;
    assert_true(p->spacing_x == 2 && p->spacing_y == 3 && p->align == 4 && p->max_pages == 3);
    assert_true(p->max.width == 1500 && p->max.height == 1200);
    assert_true(p->min.width == 64 && p->min.height == 64);
    assert_true(!p->power_of_two && p->square && !p->equal_pages && p->discard_step == 8);
    assert_true(p->algorithm == GK_ALGORITHM_BEST && p->order == GK_ORDER_AREA);
    assert_true(p->heuristic == GK_HEURISTIC_BAF && r->rotate && r->stable && r->preview);
    assert_true(r->storage.pixels == GK_PIXELS_GRAY_ALPHA && r->storage.premultiply);
    assert_int_equal(r->storage.compression, GK_COMPRESSION_BEST);
    assert_int_equal(r->formats, 1 << GK_FORMAT_JSON | 1 << GK_FORMAT_FRAMES);
    assert_string_equal(r->output_dir, "/abs");
    unload(&result);
}

TEST(entries_of_lists_reach_their_fields)
{
    loaded result = load_well(
        "size: 9\n"
        "fonts: {file: a.ttc, face: 2, axes: {wght: 450.5}, instance: Bold, chars: a-z,\n"
        "  exclude: [q], scale: 0.5, shift_y: -3, bold: true, italic: true}\n"
        "chars: [7-9, {text: ~}, {set: joyo, missing: error}, {range: U+41, missing: ignore},\n"
        "  {file: a.csv, format: tsv, encoding: gbk, column: [no, 2], keys: 'menu.*'}]\n"
        "images: [{file: a.png, char: 7, offset: [1, -2], advance: 0, trim: false},\n"
        "  {file: b.png, char: U+E000}, {file: c.png, char: ~}, {file: d.png, char: null}]",
        1);
    const gk_recipe *r = result.recipes.items;
    const gk_font_entry *font = r->fonts.items;
    assert_true(gk_equal(font->face.text, "2") && gk_equal(font->instance.text, "Bold"));
    assert_true(gk_equal(font->axes.items[0].tag.text, "wght"));
    assert_true(font->axes.items[0].value == 450.5 && font->scale == 0.5 && font->shift_y == -3);
    assert_true(font->bold && font->italic);
    assert_entries(font->chars, "a-z");
    assert_entries(font->exclude, "q");

    const gk_char_entry *c = r->chars.items;
    assert_entries(r->chars, "7-9, ~, joyo, U+41, a.csv");
    assert_true(c[0].kind == GK_ENTRY_BARE && c[1].kind == GK_ENTRY_TEXT && !c[1].missing);
    assert_true(c[2].kind == GK_ENTRY_SET && c[2].missing == GK_MISSING_ERROR);
    assert_true(c[3].kind == GK_ENTRY_RANGE && c[3].missing == GK_MISSING_IGNORE);
    assert_true(c[4].kind == GK_ENTRY_FILE && gk_equal(c[4].format.text, "tsv"));
    assert_true(gk_equal(c[4].encoding.text, "gbk") && c[4].columns.count == 2);
    assert_true(gk_equal(c[4].columns.items[0].text, "no"));
    assert_true(gk_equal(c[4].keys.items[0].text, "menu.*"));

    const gk_image_entry *i = r->images.items;
    assert_true(i[0].codepoint == '7' && i[0].offset_x == 1 && i[0].offset_y == -2);
    assert_true(i[0].has_advance && !i[0].advance && !i[0].trim);
    assert_true(i[1].codepoint == 0xE000 && !i[1].has_advance && i[1].trim);
    assert_true(i[2].codepoint == '~' && i[3].codepoint == 0);
    unload(&result);
}

TEST(some_defaults_follow_other_keys)
{
    loaded result =
        load_well(FONT "atlases:\n"
                       "- {antialias: false}\n"
                       "- {fit: [8, 20]}\n"
                       "- {fit: [8, 20], texture: {max_pages: 2}}\n"
                       "- {fonts: null, images: a.png}\n"
                       "- {mode: sdf, distance_range: 6.5, texture: {channel_packing: on}}",
                  5);
    const gk_recipe *r = result.recipes.items;
    assert_int_equal(r[0].hinting, GK_HINTING_FULL);
    assert_true(!r[1].size && r[1].fit_min == 8 && r[1].fit_max == 20);
    assert_true(r[1].packing.max_pages == 1 && r[2].packing.max_pages == 2);
    assert_true(!r[3].size && !r[3].chars.count);
    assert_true(r[4].mode == GK_MODE_SDF && r[4].distance_range == 6.5);
    assert_true(r[4].hinting == GK_HINTING_NONE && r[4].packing.layers == 4);
    unload(&result);
}

TEST(maps_merge_and_null_restores_a_default)
{
    loaded result = load_well("fonts: a.ttf\nfit: [8, 9]\nchars: [a-z]\nextra_chars: [A]\n"
                              "texture: {max: 512, square: true}\nbase: 5\n"
                              "atlases:\n"
                              "- {size: 7, chars: [b-c], extra_chars: B, texture: {max: 256}}\n"
                              "- {chars: null, extra_chars: ~, texture: {max: null}, base: null}\n"
                              "- {texture: null}",
                              3);
    const gk_recipe *r = result.recipes.items;
    assert_true(r[0].size == 7 && !r[0].fit_max && r[0].packing.max_pages == 256);
    assert_true(r[0].packing.max.width == 256 && r[0].packing.square);
    assert_entries(r[0].chars, "b-c, A, B");
    assert_entries(r[1].chars, "ascii");
    assert_true(r[1].packing.max.height == 4096 && r[1].packing.square && !r[1].has_base);
    assert_entries(r[2].chars, "a-z, A");
    assert_true(r[2].packing.max.width == 4096 && !r[2].packing.square && r[2].has_base);
    unload(&result);
}

TEST(styles_merge_to_any_depth)
{
    loaded result = load_well(
        FONT "style:\n"
             "  fill: {gradient: ['#fff', '#f00', {at: 0.5, color: '#00ff0080'}, '#00f']}\n"
             "  outline: {width: 1.5, join: square}\n"
             "atlases:\n"
             "- style: {fill: {span: line}, outline: {color: '#123'}, shadow: {}}\n"
             "- style: {fill: '#abcdef', outline: null, shadow: {blur: 3, color: '#ff0'}}\n"
             "- style: {fill: null, outline: {width: null}, shadow: {offset: [-1, 2]}}",
        3);
    const gk_style *a = &result.recipes.items[0].style, *b = &result.recipes.items[1].style,
                   *c = &result.recipes.items[2].style;
    const gk_stop *stops = a->fill.stops.items;
    assert_true(a->fill.stops.count == 4 && a->fill.span == GK_SPAN_LINE);
    assert_true(stops[0].at == 0 && stops[1].at == 0.25 && stops[2].at == 0.5 && stops[3].at == 1);
    assert_color(stops[2].color, 0x00FF0080);
    assert_true(a->rings->width == 1.5 && a->rings->join == GK_JOIN_SQUARE);
    assert_color(a->rings->paint.stops.items[0].color, 0x112233FF);
    assert_true(a->shadow_count == 1 && a->shadows->offset.right == 1 &&
                a->shadows->offset.down == 1);
    assert_color(a->shadows->color, 0x000000FF);
    assert_true(b->fill.stops.count == 1 && b->ring_count == 0);
    assert_color(b->fill.stops.items[0].color, 0xABCDEFFF);
    assert_true(b->shadows->blur == 3 && b->shadows->offset.right == 0 &&
                b->shadows->offset.down == 0);
    assert_true(!c->fill.stops.count && c->rings->width == 1);
    assert_true(c->shadows->offset.right == -1 && c->shadows->offset.down == 2);
    unload(&result);
}

TEST(a_list_of_layers_and_a_map_replace_each_other_as_do_two_kinds_of_paint)
{
    loaded result =
        load_well(FONT "style:\n"
                       "  fill: {gradient: ['#fff', '#f00'], angle: 20}\n"
                       "  outline: [{width: 3, join: square}, {width: 0}, {color: '#f00'}]\n"
                       "  shadow: {blur: 5}\n"
                       "atlases:\n"
                       "- style: {fill: {image: a.png}, shadow: [{spread: 2}, {}]}\n"
                       "- style: {outline: {color: '#00f'}, fill: '#123'}\n"
                       "- style:\n"
                       "    outline: #{width: 2}\n"
                       "    fill: null\n",
                  3);
    const gk_style *a = &result.recipes.items[0].style, *b = &result.recipes.items[1].style;
    assert_true(a->fill.image.text && !a->fill.stops.count && gk_style_depends_on_position(a));
    assert_true(a->ring_count == 2 && a->rings[0].width == 3 && a->rings[1].width == 1);
    assert_true(a->shadow_count == 2 && a->shadows[0].blur == 0 && a->shadows[0].offset.down == 0);
    assert_true(a->shadows[1].offset.down == 1);
    assert_true(b->ring_count == 1 && b->rings->width == 1 && b->rings->join == GK_JOIN_ROUND);
    assert_false(gk_style_depends_on_position(b));
    assert_int_equal(result.recipes.items[2].style.ring_count, 0);
    unload(&result);
}

TEST(scales_multiply_lengths_and_round_halves_up)
{
    loaded result = load_well("fonts: [{file: a.ttf, shift_y: -3}]\nsize: [10]\nname: ui\n"
                              "scales: [1, 1.5, 1.15]\nletter_spacing: 3\nspacing: 3\n"
                              "style: {outline: {width: 20}, depth: {}}",
                              3);
    const gk_recipe *r = result.recipes.items;
    assert_string_equal(r[0].name, "ui-10");
    assert_string_equal(r[1].name, "ui-10@1.5x");
    assert_true(r[0].size == 10 && r[0].fonts.items[0].shift_y == -3 && r[0].scale == 1);
    assert_true(r[1].size == 15 && r[1].unscaled_size == 10 && r[1].group == r[0].group);
    assert_true(r[1].letter_spacing == 5 && r[1].fonts.items[0].shift_y == -4);
    assert_true(r[1].packing.spacing_x == 3 && r[1].style.depth.offset.down == 6);
    assert_true(r[2].size == 12 && r[2].style.rings->width == 23);
    unload(&result);
}

TEST(names_take_the_locale_then_the_size)
{
    static const char *const rows[][2] = {
        {"size: 8", "ui"},
        {"size: [8]", "ui-8"},
        {"size: 8\nname: 'a{size}{size}'", "a88"},
        {"size: [8, 9]\nlocales: [ja, ko]", "ui-ja-8, ui-ja-9, ui-ko-8, ui-ko-9"},
        {"size: [8]\nlocales: {zh-Hans: {id: zh_CN}}\nname: '{size}_{locale}'", "8_zh-Hans"},
        {"size: [8]\nlocales: ja\nname: 'a{size}'", "a8-ja"},
        {"size: [8]\nlocales: {ja: {size: 9}, ko: {name: k}}", "ui-ja, k-ko-8"},
        {"size: 8\nlocales: {ja: , ko: }\natlases: [{locales: {ko: null, no: , ja: }}]",
         "ui-ja, ui-no"},
        {"size: 8\nlocales: {ja: }\natlases: [{locales: [ko]}, {locales: null}]", "ui-ko, ui"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++) {
        gk_buffer text = {0}, names = {0};
        gk_buffer_printf(&text, "fonts: a.ttf\n%s", rows[i][0]);
        loaded result = load(text.bytes);
        for (size_t j = 0; j < result.recipes.count; j++)
            gk_buffer_add_listed(&names, result.recipes.items[j].name);
        assert_string_equal(gk_buffer_text(&names), rows[i][1]);
        gk_buffer_free(&text);
        gk_buffer_free(&names);
        unload(&result);
    }
}

TEST(inputs_take_the_locales_id_and_outputs_its_tag)
{
    loaded result = load_well("size: 8\nlanguage: en\noutput: {dir: 'o/{locale}'}\n"
                              "fonts: [{file: '{locale}.ttf', chars: {file: '{locale}.txt'}}]\n"
                              "chars: [{file: '{locale}/*.po'}, {text: '{locale}'}]\n"
                              "images: ['{locale}/{char}.png']\n"
                              "locales: {zh-Hans: {id: zh_CN, extra_chars: A}, ja: }\n"
                              "atlases:\n"
                              "- locales: {zh-Hans: {extra_chars: B}, ja: {language: ko}}\n"
                              "- extra_chars: C",
                              4);
    const gk_recipe *r = result.recipes.items;
    assert_string_equal(r[0].output_dir, "conf/o/zh-Hans");
    assert_string_equal(r[0].fonts.items[0].file.text, "conf/zh_CN.ttf");
    assert_entries(r[0].fonts.items[0].chars, "zh_CN.txt");
    assert_entries(r[0].chars, "zh_CN/*.po, {locale}, A, B");
    assert_string_equal(r[0].images.items[0].file.text, "zh_CN/{char}.png");
    assert_true(gk_equal(r[0].language, "zh-Hans") && gk_equal(r[0].locale_id, "zh_CN"));
    assert_true(gk_equal(r[1].language, "ko") && gk_equal(r[1].locale, "ja"));
    assert_entries(r[1].chars, "ja/*.po, {locale}");
    assert_entries(r[2].chars, "zh_CN/*.po, {locale}, C, A");
    assert_true(r[0].group == r[1].group && r[1].group != r[2].group);
    unload(&result);
}

TEST(aliases_merge_and_follow_their_chains)
{
    loaded result = load_well(FONT "aliases: {c: b, b: a, x: y, ～: ~}\n"
                                   "atlases: [{aliases: {U+0061: 7, x: null, d: c}}]",
                              1);
    static const uint32_t expected[][2] = {
        {'a', '7'}, {'b', '7'}, {'c', '7'}, {'d', '7'}, {0xFF5E, '~'}};
    const gk_recipe *r = result.recipes.items;
    assert_int_equal(r->aliases.count, GK_COUNT(expected));
    for (size_t i = 0; i < GK_COUNT(expected); i++) {
        assert_int_equal(r->aliases.items[i].codepoint, expected[i][0]);
        assert_int_equal(r->aliases.items[i].shows, expected[i][1]);
    }
    unload(&result);
}

TEST(an_engines_format_replaces_the_default_and_formats_add_to_it)
{
    loaded result = load_well(FONT "atlases:\n- output: {engine: pixi}\n"
                                   "- output: {engine: [love, three], formats: binary}",
                              2);
    const gk_recipe *r = result.recipes.items;
    assert_int_equal(r[0].formats, 1 << GK_FORMAT_XML);
    assert_string_equal(gk_engines[gk_lowest_bit(r[0].engines)].name, "pixi");
    assert_int_equal(r[1].formats,
                     1 << GK_FORMAT_TEXT | 1 << GK_FORMAT_JSON | 1 << GK_FORMAT_BINARY);
    unload(&result);
}

TEST(a_config_with_no_path_stands_in_the_working_folder)
{
    const char *text = "{\"fonts\": [\"a.ttf\"], \"size\": 8, \"locales\": [\"ja\"]}";
    loaded result = load_as(text, strlen(text), NULL, "to/{locale}");
    const gk_recipe *r = result.recipes.items;
    assert_string_equal(r->name, "font-ja");
    assert_string_equal(r->output_dir, "to/ja");
    assert_string_equal(r->fonts.items[0].file.text, "a.ttf");
    assert_true(!r->config && !r->place.file && !r->fonts.items[0].file.place.line);
    unload(&result);
}

TEST(a_config_saved_as_utf16_with_crlf_reads_the_same)
{
    const char *text = "fonts: a.ttf\r\nsize: 12\r\n";
    char wide[128] = "\xFF\xFE";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    loaded result = load_as(wide, 2 + 2 * strlen(text), "a.yaml", NULL);
    assert_ok(result.status);
    assert_int_equal(result.recipes.items[0].size, 12);
    unload(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_that_are_left_out_have_their_defaults),
        cmocka_unit_test(glyph_keys_reach_their_fields),
        cmocka_unit_test(page_keys_reach_their_fields),
        cmocka_unit_test(entries_of_lists_reach_their_fields),
        cmocka_unit_test(some_defaults_follow_other_keys),
        cmocka_unit_test(maps_merge_and_null_restores_a_default),
        cmocka_unit_test(styles_merge_to_any_depth),
        cmocka_unit_test(a_list_of_layers_and_a_map_replace_each_other_as_do_two_kinds_of_paint),
        cmocka_unit_test(scales_multiply_lengths_and_round_halves_up),
        cmocka_unit_test(names_take_the_locale_then_the_size),
        cmocka_unit_test(inputs_take_the_locales_id_and_outputs_its_tag),
        cmocka_unit_test(aliases_merge_and_follow_their_chains),
        cmocka_unit_test(an_engines_format_replaces_the_default_and_formats_add_to_it),
        cmocka_unit_test(a_config_with_no_path_stands_in_the_working_folder),
        cmocka_unit_test(a_config_saved_as_utf16_with_crlf_reads_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
