/* The public API, as a program uses it. */
#include <png.h>

#include "base/file.h"
#include "image/image.h"
#include "scratch.h"

static const char latin[] = "fonts: [fonts/NotoSans-Regular.ttf]\nsize: [32, 16]\nname: ui\n";

static gk_build *load(const char *yaml, heard *last)
{
    gk_build *build = gk_build_new();
    *last = (heard){0};
    gk_build_on_diagnostic(build, hear, last);
    assert_ok(gk_build_load_memory(build, yaml, strlen(yaml), NULL));
    return build;
}

TEST(a_config_in_memory_bakes_without_touching_the_disk)
{
    heard last;
    gk_build *build = load(latin, &last);
    assert_int_equal(gk_build_atlas_count(build), 2);
    assert_string_equal(gk_build_atlas_name(build, 0), "ui-32");
    assert_null(gk_build_atlas_name(build, 2));
    gk_atlas *atlas;
    assert_ok(gk_build_bake(build, 0, &atlas));

    /* Noto Sans has an ascent of 1069, a descent of 293, and an H of 741 units in 1000. */
    const gk_info *info = gk_atlas_info(atlas);
    assert_string_equal(info->face, "Noto Sans");
    assert_int_equal(info->base, 34);
    assert_int_equal(info->line_height, 44);
    assert_int_equal(info->glyph_count, 95);
    assert_int_equal(gk_atlas_find_glyph(atlas, 'H')->xadvance, 24);
    assert_int_equal(gk_atlas_glyph(atlas, 0)->id, ' ');
    assert_null(gk_atlas_glyph(atlas, 95));
    assert_null(gk_atlas_find_glyph(atlas, 0x3042));
    assert_null(gk_atlas_pair(atlas, info->pair_count));
    assert_null(gk_atlas_page(atlas, 1));
    assert_int_equal(gk_atlas_copy_pixels(atlas, 0, (uint8_t[4]){0}, 4), GK_BAD_INPUT);
    assert_int_equal(last.count, 0);
    gk_atlas_free(atlas);
    gk_build_free(build);
}

static void assert_page_decodes_to_its_pixels(const gk_atlas *atlas, const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGBA;
    size_t size = (size_t)image.width * image.height * 4;
    uint8_t *decoded = malloc(size), *copied = malloc(size);
    assert_true(png_image_finish_read(&image, NULL, decoded, 0, NULL));
    assert_ok(gk_atlas_copy_pixels(atlas, 0, copied, size));
    assert_memory_equal(decoded, copied, size);
    free(decoded);
    free(copied);
}

TEST(the_pixels_of_a_page_in_blocks_are_those_of_its_file)
{
    static const char *const textures[] = {"blocks: bc3, premultiply: true", "blocks: eac"};
    for (size_t i = 0; i < GK_COUNT(textures); i++) {
        char yaml[128];
        snprintf(
            yaml, sizeof yaml,
            "{name: a, fonts: [fonts/NotoSans-Regular.ttf], size: 20, texture: {format: ktx2, %s}}",
            textures[i]);
        scratch out = scratch_make();
        gk_build *build = gk_build_new();
        gk_atlas *atlas;
        assert_ok(gk_build_set_output_dir(build, out.folder));
        assert_ok(gk_build_load_memory(build, yaml, strlen(yaml), NULL));
        assert_ok(gk_build_bake(build, 0, &atlas));
        assert_ok(gk_build_write(build, atlas));

        gk_buffer file = {0};
        gk_bitmap decoded;
        assert_ok(
            gk_plain_file_try(scratch_path(&out, gk_atlas_page(atlas, 0)->file), 1 << 20, &file));
        assert_ok(
            gk_image_decode((uint8_t *)file.bytes, file.size, "a", &(gk_diag){0}, &decoded, NULL));
        uint8_t *copied = malloc(gk_bitmap_bytes(&decoded));
        assert_ok(gk_atlas_copy_pixels(atlas, 0, copied, gk_bitmap_bytes(&decoded)));
        assert_memory_equal(copied, decoded.texels, gk_bitmap_bytes(&decoded));
        free(copied);
        gk_bitmap_free(&decoded);
        gk_buffer_free(&file);
        gk_atlas_free(atlas);
        gk_build_free(build);
        scratch_remove(&out);
    }
}

TEST(what_is_written_passes_a_check_and_reads_back)
{
    scratch out = scratch_make();
    gk_build *build = gk_build_new();
    gk_atlas *baked, *read;
    assert_ok(gk_build_set_output_dir(build, out.folder));
    assert_ok(gk_build_load_file(build, "config/latin.yaml"));
    assert_ok(gk_build_bake(build, 0, &baked));
    assert_int_equal(gk_build_check(build, baked), GK_DIFFERENT);
    assert_ok(gk_build_write(build, baked));
    assert_ok(gk_build_check(build, baked));
    assert_page_decodes_to_its_pixels(baked, scratch_path(&out, gk_atlas_page(baked, 0)->file));

    assert_ok(gk_build_read(build, scratch_path(&out, "latin.fnt"), &read));
    const gk_info *info = gk_atlas_info(baked);
    assert_float_equal(gk_atlas_info(read)->fill, info->fill, 1e-6);
    for (size_t i = 0; i < info->glyph_count; i++)
        assert_memory_equal(gk_atlas_glyph(read, i), gk_atlas_glyph(baked, i), sizeof(gk_glyph));
    for (size_t i = 0; i < info->pair_count; i++)
        assert_memory_equal(gk_atlas_pair(read, i), gk_atlas_pair(baked, i), sizeof(gk_pair));
    assert_int_equal(gk_build_write(build, read), GK_BAD_INPUT);
    assert_int_equal(gk_build_check(build, read), GK_BAD_INPUT);
    gk_atlas_free(read);
    gk_atlas_free(baked);
    gk_build_free(build);
    scratch_remove(&out);
}

TEST(a_failure_has_a_place_and_leaves_the_build_usable)
{
    static const char wrong[] = "fonts: [a.ttf]\nsize: big\n";
    heard last;
    gk_build *build = load(latin, &last);
    assert_int_equal(gk_build_load_memory(build, wrong, strlen(wrong), "wrong.yaml"), GK_BAD_INPUT);
    assert_int_equal(last.line, 2);
    assert_int_equal(last.column, 7);
    assert_int_equal(gk_build_load_memory(build, latin, strlen(latin), NULL), GK_BAD_INPUT);
    assert_string_equal(last.code, "output-clash");
    assert_int_equal(gk_build_set(build, GK_BUILD_THREADS, -1), GK_BAD_INPUT);
    assert_int_equal(gk_build_atlas_count(build), 2);

    gk_atlas *atlas;
    assert_int_equal(gk_build_bake(build, 2, &atlas), GK_BAD_INPUT);
    assert_null(atlas);
    assert_ok(gk_build_bake(build, 1, &atlas));
    gk_atlas_free(atlas);
    gk_build_free(build);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_in_memory_bakes_without_touching_the_disk),
        cmocka_unit_test(the_pixels_of_a_page_in_blocks_are_those_of_its_file),
        cmocka_unit_test(what_is_written_passes_a_check_and_reads_back),
        cmocka_unit_test(a_failure_has_a_place_and_leaves_the_build_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
