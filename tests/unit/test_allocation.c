/* Fails each allocation of some small bakes in turn. The linker sends the library's calls here, and
 * with them FreeType's, which allocates through us. The sanitizers' run looks for leaks. */
#include "digest.h"
#include "image/png/png.h"
#include "scratch.h"

/* Before the one that fails; never, when negative. Atomic, since the `best` packer has threads. */
static _Atomic long allocations_to_go = -1;

static bool must_fail(void)
{
    return allocations_to_go >= 0 && allocations_to_go-- == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size)
{
    return must_fail() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return must_fail() ? NULL : __real_realloc(old, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* Loads, bakes, writes and checks with one allocation failing. Returns whether that was reached. */
static bool attempt(const char *config, long failing, uint64_t *digest, gk_status *status)
{
    allocations_to_go = failing;
    gk_build *build = gk_build_new();
    gk_atlas *atlas = NULL;
    *status = build ? gk_build_set(build, GK_BUILD_THREADS, 1) : GK_NO_MEMORY;
    if (*status == GK_OK)
        *status = gk_build_load_file(build, config);
    if (*status == GK_OK)
        *status = gk_build_bake(build, 0, &atlas);
    if (*status == GK_OK)
        *status = gk_build_write(build, atlas);
    if (*status == GK_OK)
        *status = gk_build_check(build, atlas);
    bool reached = allocations_to_go < 0;
    allocations_to_go = -1;
    *digest = *status == GK_OK ? digest_of(atlas) : 0;
    gk_atlas_free(atlas);
    gk_build_free(build);
    return reached;
}

static void write_inputs(scratch *s)
{
    static const char po[] = "msgid \"a\"\nmsgstr \"AV\"\n", csv[] = "id,ja\na,直\n";
    static const char xml[] = "<resources><string name=\"a\">T</string></resources>";
    scratch_write(s, "a.po", po, sizeof po - 1);
    scratch_write(s, "a.csv", csv, sizeof csv - 1);
    scratch_write(s, "strings.xml", xml, sizeof xml - 1);
    static const char shop[] = "key,ar,th\r\na,لا <b>لا</b> {x} لا,ที่ ที่ ที่\r\n";
    scratch_write(s, "shop.csv", shop, sizeof shop - 1);
    scratch_write(s, "a.json", "[\"o\"]", 5);
    gk_buffer icon = {0};
    gk_bitmap texels = {2, 1, 4, (uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0}};
    assert_ok(gk_image_encode(&texels, (gk_storage){0}, &icon));
    scratch_write(s, "icon_$.png", icon.bytes, icon.size);
    gk_buffer_free(&icon);
    scratch_link(s, "fonts", "fonts");
    scratch_link(s, "tests/fuzz/corpus", "corpus");
}

/* A failure that loses nothing, such as that of shrinking a block, may be passed over. */
static void walk(const char *yaml, bool from_nothing)
{
    scratch s = scratch_make(), config = s;
    write_inputs(&s);
    scratch_write(&config, "font.yaml", yaml, strlen(yaml));
    uint64_t expected, digest;
    gk_status status;
    attempt(config.path, -1, &expected, &status);
    assert_ok(status);
    long failing = 0, refused = 0;
    for (bool reached = true; reached; failing++) {
        if (from_nothing)
            (void)nftw(scratch_path(&s, "out"), remove_entry, 8, FTW_DEPTH | FTW_PHYS);
        reached = attempt(config.path, failing, &digest, &status);
        if (status == GK_OK ? digest != expected : status != GK_NO_MEMORY)
            fail_msg("allocation %ld failed, and the status is %d", failing, (int)status);
        refused += status == GK_NO_MEMORY;
    }
    print_message("%ld allocations, of which %ld ended the bake\n", failing - 1, refused);
    assert_true(refused > 100 && refused > failing * 9 / 10);
    scratch_remove(&s);
}

TEST(a_localized_bake_in_every_form)
{
    walk("fonts: [fonts/NotoSans-Regular.ttf, fonts/NotoSansCJKjp-Subset.otf]\n"
         "size: 12\nhinting: none\nlocales: [ja]\naliases: {B: A}\n"
         "chars: [{file: a.*}, {file: strings.xml}]\n"
         "output: {formats: [text, xml, binary, json], preview: true}\n",
         true);
}

TEST(a_styled_stable_bake_with_an_icon)
{
    walk("fonts: [fonts/NotoSansCJKjp-Subset.otf]\nsize: 12\nchars: [A-B]\n"
         "style: {outline: {width: 1}, shadow: {offset: [1, 1], blur: 1}}\n"
         "images: [{file: \"icon_{char}.png\"}]\npacking: {stable: true}\n"
         "output: {formats: [xml, frames]}\n",
         false);
}

TEST(a_bake_from_a_workbook_and_catalogues)
{
    walk("fonts: [fonts/NotoSans-Regular.ttf]\nsize: 12\nhinting: none\nmissing: ignore\n"
         "locales: [ja]\nallow: [no-effect]\ntexture: {format: ktx2, blocks: etc2}\nchars:\n"
         "- {file: corpus/strings_xlsx/libreoffice.xlsx, sheet: [Menu]}\n"
         "- {file: corpus/strings_mo/ja.mo, case: [upper, lower]}\n"
         "- {file: corpus/strings_unity/Menu_ja.asset, strings: false}\n"
         "- {file: corpus/strings_xcstrings/menu.xcstrings}\n",
         true);
}

TEST(strings_that_are_shaped_broken_and_copied_by_two_atlases)
{
    walk("fonts: [fonts/NotoSansArabic-Regular.ttf, fonts/NotoSansThai-Regular.ttf]\n"
         "size: 12\nhinting: none\nkerning: false\nmissing: ignore\nlocales: [ar, th]\n"
         "chars: [{file: shop.csv}]\noutput: {preview: true}\n"
         "strings: {shape: needed, break_lines: true, markup: \"<>\", dir: out/text,\n"
         "  placeholders: [\"{}\"], samples: {\"{x}\": لا}, newline: \"|\", wrap: unicode,\n"
         "  overflow: warn, boxes: [{width: 20, lines: 2, size: 12, case: upper},\n"
         "                          {keys: b, width: 9}]}\n",
         true);
}

TEST(a_layered_style_at_a_scale)
{
    walk("fonts: [fonts/NotoSansCJKjp-Subset.otf]\nsize: 6\nchars: [A]\nscales: 2\n"
         "style: {fill: {image: icon_$.png}, shadow: [{spread: 1, blur: 1}],\n"
         "  bevel: {width: 1, angle: 20, highlight: \"#fff\", shade: \"#000\"},\n"
         "  inner_shadow: {offset: [1, 0], blur: 1, color: \"#00f\"},\n"
         "  depth: {offset: [1, 2], color: {gradient: [\"#f00\", \"#00f\"], angle: 30}},\n"
         "  outline: [{inside: true}, {color: {image: icon_$.png}},\n"
         "            {color: {gradient: [\"#fff\", {at: 1, color: \"#000\"}], span: line}}]}\n"
         "images: [{file: \"icon_{char}.png\", height: 1em}]\n",
         false);
}

TEST(bakes_of_each_kind_of_page)
{
    static const char *const textures[] = {
        "{format: ktx2, blocks: bc3, mipmaps: 1}",
        "{format: tga, compression: best, max: [16, 32], min: 16}",
        "{pixels: indexed, colors: 4}",
    };
    for (size_t i = 0; i < GK_COUNT(textures); i++) {
        char yaml[256];
        snprintf(yaml, sizeof yaml,
                 "fonts: [fonts/NotoSansCJKjp-Subset.otf]\nsize: 16\nchars: [A-C]\nkerning: false\n"
                 "style: {outline: {width: 1}}\noutput: {preview: true}\ntexture: %s\n",
                 textures[i]);
        walk(yaml, true);
    }
}

TEST(a_fitted_distance_field)
{
    walk("fonts: [fonts/NotoSans-Regular.ttf]\nfit: [8, 40]\nchars: [A-B]\nmode: msdf\n"
         "images: [{file: \"icon_{char}.png\", height: 2, field: true}]\n"
         "texture: {max: 32, compression: best, pixels: rgb}\npacking: {algorithm: best}\n",
         true);
}

TEST(a_refusal_with_its_advice)
{
    static const char yaml[] = "fonts: [fonts/NotoSans-Regular.ttf]\nsize: 40\nchars: [A-Z]\n"
                               "mode: sdf\npadding: 3\ntexture: {max: 128, max_pages: 1}\n";
    scratch s = scratch_make(), config = s;
    write_inputs(&s);
    scratch_write(&config, "font.yaml", yaml, sizeof yaml - 1);
    uint64_t digest;
    gk_status status;
    for (long failing = 0; attempt(config.path, failing, &digest, &status); failing++)
        assert_true(status == GK_NO_MEMORY || status == GK_BAD_INPUT);
    assert_int_equal(status, GK_BAD_INPUT);
    scratch_remove(&s);
}

TEST(a_bake_by_use_with_an_ending)
{
    walk("fonts: [fonts/NotoSans-Regular.ttf]\nsize: 12\nhinting: none\n"
         "chars: [{file: a.po}, B-E]\ntexture: {max: 16}\npacking: {by_use: true}\n"
         "output: {engine: osu, formats: [text], endings: {text: .txt}}\n",
         true);
}

TEST(a_stable_bake_with_exact_metrics)
{
    walk("fonts: [fonts/NotoSans-Regular.ttf]\nsize: 12\nchars: [A, V]\nmode: sdf\n"
         "packing: {stable: true}\noutput: {formats: [msdf-atlas]}\n"
         "texture: {format: dds, blocks: bc4}\n",
         false);
}

TEST(an_autohinted_bake)
{
    walk("fonts: [fonts/NotoSans-Regular.ttf]\nsize: 12\nchars: [A]\ntexture: {pixels: indexed}\n",
         true);
}

/* Packs more than a page of rectangles with one allocation failing, as `attempt` bakes. */
static bool attempt_packing(gk_algorithm algorithm, long failing, uint64_t *digest,
                            gk_status *status)
{
    const int options[][2] = {{GK_PACKER_ALGORITHM, (int)algorithm},
                              {GK_PACKER_ROTATE, 1},
                              {GK_PACKER_ANY_SIZE, 1},
                              {GK_PACKER_MAX_WIDTH, 12},
                              {GK_PACKER_MAX_HEIGHT, 10}};
    allocations_to_go = failing;
    gk_packer *packer = gk_packer_new();
    *status = packer ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; i < GK_COUNT(options) && *status == GK_OK; i++)
        *status = gk_packer_set(packer, (gk_packer_option)options[i][0], options[i][1]);
    for (int32_t i = 0; i < 7 && *status == GK_OK; i++)
        *status = gk_packer_add(packer, 3 + i % 4, 4 + i % 3);
    if (*status == GK_OK)
        *status = gk_packer_run(packer);
    bool reached = allocations_to_go < 0;
    allocations_to_go = -1;

    *digest = 0;
    const gk_placement *at;
    for (size_t i = 0; packer && (at = gk_packer_placement(packer, i)); i++) {
        const int32_t numbers[] = {at->page, at->x, at->y, at->rotated};
        *digest = digest_with(*digest, numbers, sizeof numbers);
    }
    gk_packer_free(packer);
    return reached;
}

TEST(a_packing_by_each_algorithm_is_whole_or_has_no_placements)
{
    for (gk_algorithm algorithm = 0; algorithm <= GK_ALGORITHM_BEST; algorithm++) {
        uint64_t expected, digest;
        gk_status status;
        attempt_packing(algorithm, -1, &expected, &status);
        assert_ok(status);
        long failing = 0, refused = 0;
        for (bool reached = true; reached; failing++) {
            reached = attempt_packing(algorithm, failing, &digest, &status);
            if (status == GK_OK ? digest != expected : status != GK_NO_MEMORY || digest != 0)
                fail_msg("allocation %ld failed, and the status is %d", failing, (int)status);
            refused += status == GK_NO_MEMORY;
        }
        print_message("%ld allocations, of which %ld ended the packing\n", failing - 1, refused);
        assert_true(refused > 10 && refused > failing * 9 / 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_localized_bake_in_every_form),
        cmocka_unit_test(a_styled_stable_bake_with_an_icon),
        cmocka_unit_test(a_bake_from_a_workbook_and_catalogues),
        cmocka_unit_test(strings_that_are_shaped_broken_and_copied_by_two_atlases),
        cmocka_unit_test(a_layered_style_at_a_scale),
        cmocka_unit_test(bakes_of_each_kind_of_page),
        cmocka_unit_test(a_fitted_distance_field),
        cmocka_unit_test(a_refusal_with_its_advice),
        cmocka_unit_test(a_bake_by_use_with_an_ending),
        cmocka_unit_test(a_stable_bake_with_exact_metrics),
        cmocka_unit_test(an_autohinted_bake),
        cmocka_unit_test(a_packing_by_each_algorithm_is_whole_or_has_no_placements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
