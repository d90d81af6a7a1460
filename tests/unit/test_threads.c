/* Two builds at once, each on several threads, give what one thread gives alone. Each config has
 * enough glyphs, strings or rows for several tasks, so ThreadSanitizer sees them side by side. */
#include <pthread.h>

#include "base/buffer.h"
#include "digest.h"
#include "scratch.h"

typedef struct job {
    const char *config;
    bool is_first; /* it has one thread, and finds no files to check */
    gk_status status;
    uint64_t digest;
} job;

static gk_status bake_each(gk_build *build, job *j)
{
    gk_status status = GK_OK;
    for (size_t i = 0; status == GK_OK && i < gk_build_atlas_count(build); i++) {
        gk_atlas *atlas;
        status = gk_build_bake(build, i, &atlas);
        if (status == GK_OK && !j->is_first)
            status = gk_build_check(build, atlas);
        if (status == GK_OK)
            status = gk_build_write(build, atlas);
        if (status == GK_OK)
            j->digest = j->digest * 31 + digest_of(atlas);
        gk_atlas_free(atlas);
    }
    return status;
}

static void *run_job(void *context)
{
    job *j = context;
    gk_build *build = gk_build_new();
    j->status = gk_build_set(build, GK_BUILD_THREADS, j->is_first ? 1 : 3);
    if (j->status == GK_OK)
        j->status = gk_build_load_file(build, j->config);
    if (j->status == GK_OK)
        j->status = bake_each(build, j);
    gk_build_free(build);
    return NULL;
}

static void write_inputs(scratch *s)
{
    scratch_link(s, "fonts", "fonts");
    scratch_link(s, "tests/e2e/released/1.1", "stored");
    gk_buffer table = {0};
    gk_buffer_add_text(&table, "key,ar,en\n");
    for (int i = 0; i < 600; i++)
        gk_buffer_printf(&table, "line.%d,لديك <b>%d</b> قطعة {name},Fine|<b>%d</b> coins {name}\n",
                         i, i, i);
    scratch_write(s, "shop.csv", table.bytes, table.size);
    gk_buffer_free(&table);
}

static void compare_threads(const char *yaml)
{
    scratch s = scratch_make();
    write_inputs(&s);
    const char *config = scratch_write(&s, "font.yaml", yaml, strlen(yaml));
    job alone = {.config = config, .is_first = true};
    run_job(&alone);
    assert_ok(alone.status);
    assert_int_not_equal(alone.digest, 0);

    job together[2] = {{.config = config}, {.config = config}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &together[i]), 0);
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < 2; i++) {
        assert_ok(together[i].status);
        assert_int_equal(together[i].digest, alone.digest);
    }
    scratch_remove(&s);
}

TEST(a_chain_of_fonts_with_an_outline)
{
    compare_threads("fonts: [fonts/NotoSans-Regular.ttf, fonts/NotoSansCJKjp-Subset.otf]\n"
                    "size: 20\nlanguage: zh-Hans\nchars: [latin-1, U+3000-U+50FF]\n"
                    "style: {outline: {width: 1}}\ntexture: {max: 256}\n");
}

TEST(strings_that_are_measured_broken_and_shaped)
{
    compare_threads(
        "fonts: [fonts/NotoSansArabic-Regular.ttf, fonts/NotoSans-Regular.ttf]\n"
        "size: 12\nhinting: none\nallow: [no-effect]\npacking: {by_use: true}\n"
        "locales: {ar: {}, en: {strings: {shape: all, wrap: unicode}}}\n"
        "chars: [{file: shop.csv, case: upper},\n"
        "        {file: stored/items.xlsx, sheet: Items, column: en, strings: false}]\n"
        "strings: {shape: needed, markup: \"<>\", placeholders: \"{}\", samples: {\"{name}\": F},\n"
        "  newline: \"|\", break_lines: true, overflow: ignore, dir: \"out/{locale}\",\n"
        "  boxes: [{keys: \"*0\", width: 90, case: upper}, {width: 50, lines: 3, size: 12}]}\n");
}

TEST(layers_and_images_at_two_scales)
{
    compare_threads(
        "fonts: [fonts/NotoSans-Regular.ttf]\nsize: 8\nscales: [1, 1.5]\nhinting: none\n"
        "images: [{file: stored/coin.png, char: U+E000, height: 1em},\n"
        "         {file: stored/coin.tga, char: U+E001, height: 20}]\n"
        "style: {fill: {gradient: [\"#fff\", \"#f80\"], angle: 30}, inner_shadow: {blur: 1},\n"
        "  bevel: {width: 1}, shadow: [{}, {spread: 1, blur: 1}],\n"
        "  outline: [{inside: true}, {color: {image: stored/coin.png}}],\n"
        "  depth: {offset: [0, 2], color: {gradient: [\"#000\", \"#00f\"]}}}\n"
        "texture: {max: 128, pixels: indexed, colors: 16}\n");
}

TEST(each_kind_of_page)
{
    compare_threads(
        "fonts: [fonts/NotoSans-Regular.ttf]\nsize: 12\nhinting: none\nkerning: false\n"
        "texture: {max: [32, 128]}\npacking: {stable: true}\natlases:\n"
        "- {name: bc3, texture: {format: dds, blocks: bc3, mipmaps: 1}, output: {preview: true}}\n"
        "- {name: bc4, texture: {format: dds, blocks: bc4}}\n"
        "- {name: etc2, texture: {format: ktx2, blocks: etc2}}\n"
        "- {name: eac, texture: {format: ktx2, blocks: eac}}\n"
        "- {name: runs, texture: {format: tga, compression: best}}\n"
        "- {name: levels, texture: {pixels: indexed, colors: 4}}\n");
}

TEST(a_field_with_icons_and_exact_metrics)
{
    compare_threads("fonts: [fonts/NotoSans-Regular.ttf]\nsize: 10\nmode: msdf\n"
                    "images: [{file: stored/coin.png, char: U+E000, height: 8, field: true},\n"
                    "         {file: stored/coin.tga, char: U+E001, field: true}]\n"
                    "texture: {pixels: rgb}\n"
                    "output: {formats: [msdf-atlas], endings: {msdf-atlas: .json}}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_fonts_with_an_outline),
        cmocka_unit_test(strings_that_are_measured_broken_and_shaped),
        cmocka_unit_test(layers_and_images_at_two_scales),
        cmocka_unit_test(each_kind_of_page),
        cmocka_unit_test(a_field_with_icons_and_exact_metrics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
