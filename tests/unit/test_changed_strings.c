/* String files that change between two bakes with one build, through the public API. */
#include <malloc.h>
#include <time.h>
#include <unistd.h>

#include "scratch.h"

typedef struct project {
    scratch folder;
    gk_build *build;
    heard last;
} project;

static int set_up(void **state)
{
    project *p = *state = calloc(1, sizeof *p);
    p->folder = scratch_make();
    p->build = gk_build_new();
    gk_build_on_diagnostic(p->build, hear, &p->last);
    return 0;
}

static int tear_down(void **state)
{
    project *p = *state;
    gk_build_free(p->build);
    scratch_remove(&p->folder);
    free(p);
    return 0;
}

static const char *write_text(project *p, const char *name, const char *text)
{
    return scratch_write(&p->folder, name, text, strlen(text));
}

static void load(project *p, const char *path, const char *more)
{
    char yaml[300];
    snprintf(yaml, sizeof yaml,
             "fonts: [fonts/NotoSans-Regular.ttf]\nsize: 12\nname: ui\nchars: [{file: %s}]\n%s",
             path, more);
    assert_ok(gk_build_set_output_dir(p->build, p->folder.folder));
    assert_ok(gk_build_load_memory(p->build, yaml, strlen(yaml), NULL));
}

/* The count includes the space. */
static gk_atlas *bake(project *p, size_t glyph_count)
{
    gk_atlas *atlas;
    assert_ok(gk_build_bake(p->build, 0, &atlas));
    assert_int_equal(gk_atlas_info(atlas)->glyph_count, glyph_count);
    return atlas;
}

/* Waits until a file's time of change is clearly in the past. */
static void let_the_clock_move(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

TEST(a_second_bake_sees_the_new_text)
{
    project *p = *state;
    load(p, write_text(p, "a.txt", "abc"), "");
    let_the_clock_move();
    gk_atlas *first = bake(p, 4);
    assert_ok(gk_build_write(p->build, first));
    gk_atlas_free(first);

    write_text(p, "a.txt", "abcdef");
    gk_atlas *second = bake(p, 7);
    assert_int_equal(gk_build_check(p->build, second), GK_DIFFERENT);
    gk_atlas_free(second);
}

TEST(quick_changes_that_keep_the_size_are_seen)
{
    project *p = *state;
    load(p, write_text(p, "a.txt", ""), "");
    for (int letter = 'a'; letter <= 'z'; letter++) {
        write_text(p, "a.txt", (char[]){(char)letter, '\0'});
        gk_atlas *atlas = bake(p, 2);
        assert_non_null(gk_atlas_find_glyph(atlas, (uint32_t)letter));
        gk_atlas_free(atlas);
    }
}

static void hear_of_z(void *user, const gk_diagnostic *diagnostic)
{
    if (strstr(diagnostic->message, "U+007A"))
        hear(user, diagnostic);
}

TEST(an_earlier_atlas_still_knows_where_its_characters_were)
{
    project *p = *state;
    load(p, write_text(p, "a.properties", "one=a\ntwo=z\n"), "");
    gk_atlas *earlier = bake(p, 3);
    write_text(p, "a.properties", "three=a\n");
    gk_atlas *later = bake(p, 2);
    assert_ok(gk_build_write(p->build, later));
    gk_atlas_free(later);

    gk_build_on_diagnostic(p->build, hear_of_z, &p->last);
    assert_int_equal(gk_build_check(p->build, earlier), GK_DIFFERENT);
    assert_int_equal(p->last.line, 2);
    assert_int_equal(p->last.column, 5);
    gk_atlas_free(earlier);
}

TEST(a_file_that_is_broken_or_gone_fails_until_it_is_back)
{
    project *p = *state;
    load(p, write_text(p, "a.json", "[\"a\"]"), "");
    gk_atlas_free(bake(p, 2));
    gk_atlas *atlas;
    write_text(p, "a.json", "[\"a\"");
    assert_int_equal(gk_build_bake(p->build, 0, &atlas), GK_BAD_INPUT);
    assert_string_equal(p->last.code, "bad-json");
    assert_int_equal(remove(scratch_path(&p->folder, "a.json")), 0);
    assert_int_equal(gk_build_bake(p->build, 0, &atlas), GK_BAD_INPUT);
    write_text(p, "a.json", "[\"ab\"]");
    gk_atlas_free(bake(p, 3));
}

TEST(a_warning_comes_once_for_each_version_of_a_file)
{
    project *p = *state;
    load(p, write_text(p, "a.txt", "e\u0301"), "");
    gk_atlas_free(bake(p, 4));
    gk_atlas_free(bake(p, 4));
    assert_int_equal(p->last.count, 1);
    write_text(p, "a.txt", "e\u0301x");
    gk_atlas_free(bake(p, 5));
    assert_int_equal(p->last.count, 2);
    assert_string_equal(p->last.code, "decomposed-text");
}

TEST(a_pipe_is_read_once)
{
    project *p = *state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "abc", 3), 3);
    close(ends[1]);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    load(p, path, "");
    gk_atlas_free(bake(p, 4));
    gk_atlas_free(bake(p, 4));
    close(ends[0]);
}

/* Under a sanitizer, which has its own allocator, this is always 0. */
static size_t bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

TEST(memory_stays_flat_while_a_file_keeps_changing)
{
    enum { ROUNDS = 200, WARM_UP = 20, HAN_COUNT = 4000 };
    project *p = *state;
    assert_ok(gk_build_set(p->build, GK_BUILD_THREADS, 1));
    load(p, scratch_path(&p->folder, "a.txt"), "exclude: [U+4E00-U+9FFF]\n");
    size_t before = 0;
    for (int round = 0; round < WARM_UP + ROUNDS; round++) {
        if (round == WARM_UP)
            before = bytes_in_use();
        FILE *file = fopen(scratch_path(&p->folder, "a.txt"), "w");
        assert_non_null(file);
        fprintf(file, "%*sabc", round, "");
        for (int c = 0x4E00; c < 0x4E00 + HAN_COUNT; c++)
            fprintf(file, "%c%c%c", 0xE0 | c >> 12, 0x80 | (c >> 6 & 0x3F), 0x80 | (c & 0x3F));
        assert_int_equal(fclose(file), 0);
        gk_atlas_free(bake(p, 4));
    }
    /* One version takes 16 bytes for each character, so not even one more has been kept. */
    assert_in_range(bytes_in_use(), 0, before + 16 * HAN_COUNT);
}

#define WITH_PROJECT(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_PROJECT(a_second_bake_sees_the_new_text),
        WITH_PROJECT(quick_changes_that_keep_the_size_are_seen),
        WITH_PROJECT(an_earlier_atlas_still_knows_where_its_characters_were),
        WITH_PROJECT(a_file_that_is_broken_or_gone_fails_until_it_is_back),
        WITH_PROJECT(a_warning_comes_once_for_each_version_of_a_file),
        WITH_PROJECT(a_pipe_is_read_once),
        WITH_PROJECT(memory_stays_flat_while_a_file_keeps_changing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
