/* A build that lives long, while its font and its other inputs change. */
#include <malloc.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "scratch.h"

typedef struct project {
    scratch files;
    gk_build *build;
    heard last;
    gk_buffer font;
} project;

static void save_font(project *p)
{
    scratch_write(&p->files, "a.ttf", p->font.bytes, p->font.size);
}

/* A file that has only just changed is never trusted, which would hide a stale cache. */
static void let_the_files_age(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

static void read_font(project *p, const char *path)
{
    gk_buffer_free(&p->font);
    assert_ok(gk_file_read(path, INT32_MAX, &(gk_diag){0}, GK_NOWHERE, &p->font));
    save_font(p);
}

static void open_project(project *p, const char *yaml)
{
    *p = (project){.files = scratch_make(), .build = gk_build_new()};
    read_font(p, "fonts/NotoSans-Regular.ttf");
    gk_build_on_diagnostic(p->build, hear, &p->last);
    assert_ok(
        gk_build_load_memory(p->build, yaml, strlen(yaml), scratch_path(&p->files, "ui.yaml")));
}

static void close_project(project *p)
{
    gk_build_free(p->build);
    gk_buffer_free(&p->font);
    scratch_remove(&p->files);
}

static gk_info bake(project *p, size_t index, const char *face)
{
    gk_atlas *atlas;
    assert_ok(gk_build_bake(p->build, index, &atlas));
    gk_info info = *gk_atlas_info(atlas);
    assert_holds(info.face, face);
    gk_atlas_free(atlas);
    return info;
}

static void cut_the_font(void *user, const char *stage, size_t done, size_t total)
{
    (void)done, (void)total;
    if (strcmp(stage, "drawing") == 0)
        assert_int_equal(truncate(scratch_path(user, "a.ttf"), 100), 0);
}

TEST(a_font_that_is_cut_short_during_a_bake_is_an_error)
{
    project p;
    open_project(&p, "{fonts: a.ttf, size: 32, chars: all}");
    assert_ok(gk_build_set(p.build, GK_BUILD_THREADS, 1));
    gk_build_on_progress(p.build, cut_the_font, &p.files);
    gk_atlas *atlas;
    assert_int_equal(gk_build_bake(p.build, 0, &atlas), GK_SYSTEM_ERROR);
    assert_null(atlas);
    assert_holds(p.last.message, "changed while it was being read");

    gk_build_on_progress(p.build, NULL, NULL);
    assert_ok(gk_build_set(p.build, GK_BUILD_THREADS, 0));
    save_font(&p);
    bake(&p, 0, "Noto Sans");
    close_project(&p);
}

TEST(the_next_bake_has_the_new_font)
{
    project p;
    open_project(&p, "{fonts: a.ttf, size: 16}");
    let_the_files_age();
    bake(&p, 0, "Noto Sans");
    read_font(&p, "tests/support/fonts/Inter.var.ttf");
    bake(&p, 0, "Inter");
    close_project(&p);
}

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
static size_t bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

TEST(memory_stays_flat_while_a_font_is_saved_again_and_again)
{
    project p;
    open_project(&p, "{fonts: a.ttf, size: 16, chars: a-c}");
    assert_ok(gk_build_set(p.build, GK_BUILD_THREADS, 1));
    size_t early = 0;
    for (int round = 0; round < 200; round++) {
        save_font(&p);
        if (round % 50 == 1)
            let_the_files_age();
        bake(&p, 0, "Noto Sans");
        early = round == 1 ? bytes_in_use() : early;
    }
    assert_in_range(bytes_in_use(), 0, early + p.font.size / 4);
    close_project(&p);
}
#else
TEST(memory_stays_flat_while_a_font_is_saved_again_and_again)
{
    skip(); /* only glibc's own allocator tells how much is in use */
}
#endif

TEST(fit_searches_again_when_another_locales_text_changes)
{
    project p;
    open_project(&p, "{fonts: a.ttf, fit: [8, 200], texture: {max: 128}, locales: [de, fr],"
                     " chars: {file: '{locale}.txt'}}");
    scratch_write(&p.files, "de.txt", "a", 1);
    scratch_write(&p.files, "fr.txt", "b", 1);
    let_the_files_age();
    int32_t before = bake(&p, 0, "Noto Sans").size;
    assert_int_equal(bake(&p, 1, "Noto Sans").size, before);
    scratch_write(&p.files, "fr.txt", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 26);
    int32_t after = bake(&p, 0, "Noto Sans").size;
    assert_in_range(after, 8, before / 2);
    assert_int_equal(bake(&p, 1, "Noto Sans").size, after);
    close_project(&p);
}

TEST(an_input_that_appears_later_is_never_overwritten)
{
    project p;
    open_project(&p, "{fonts: a.ttf, size: 16, chars: {file: '*.json'},"
                     " output: {dir: ., formats: json}}");
    scratch_write(&p.files, "a.json", "[\"a\"]", 5);
    for (int round = 0; round < 2; round++) {
        gk_atlas *atlas;
        assert_ok(gk_build_bake(p.build, 0, &atlas));
        assert_int_equal(gk_build_write(p.build, atlas), round ? GK_BAD_INPUT : GK_OK);
        gk_atlas_free(atlas);
        scratch_write(&p.files, "ui.json", "[\"b\"]", 5);
    }
    assert_string_equal(p.last.code, "output-is-input");
    close_project(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_font_that_is_cut_short_during_a_bake_is_an_error),
        cmocka_unit_test(the_next_bake_has_the_new_font),
        cmocka_unit_test(memory_stays_flat_while_a_font_is_saved_again_and_again),
        cmocka_unit_test(fit_searches_again_when_another_locales_text_changes),
        cmocka_unit_test(an_input_that_appears_later_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
