/* Fuzzes whole fonts. That covers the table directory, the names and COLR, which we read ourselves,
 * and whatever FreeType and HarfBuzz return for a damaged file. Every input is examined, and its
 * size picks one of the slower jobs, so that a byte at its end can pick another. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "font/facts.h"
#include "tools/inspect.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* With `inspect` they make an odd number of jobs, since most fonts have an even size. */
static const struct {
    const char *font_keys, *keys;
} bakes[] = {
    {"", "size: 10\nlanguage: ja"},
    {"", "size: 10\nmode: msdf\noutput: {formats: msdf-atlas}"},
    {"bold: true, italic: true", "size: 10\nstyle: {outline: {width: 1}}"},
    {"", "size: 10\nstrings: {shape: all}\nextra_chars: {file: tests/fuzz/font_strings.json}"},
    {"axes: {wght: 700}", "size: 10\nfeatures: tnum"},
    {"", "fit: [8, 24]\nembedded_bitmaps: true"},
};

static void bake(const char *path, size_t index)
{
    char yaml[256];
    snprintf(yaml, sizeof yaml,
             "fonts: {file: %s, %s}\nchars: [A-H]\nmissing: warn\ntexture: {max: 64}\n%s", path,
             bakes[index].font_keys, bakes[index].keys);
    gk_build *build = gk_build_new();
    gk_atlas *atlas = NULL;
    if (!build || gk_build_set(build, GK_BUILD_THREADS, 1) != GK_OK ||
        gk_build_load_memory(build, yaml, strlen(yaml), NULL) != GK_OK ||
        gk_build_bake(build, 0, &atlas) > GK_BAD_INPUT)
        abort();
    gk_atlas_free(atlas);
    gk_build_free(build);
}

static void inspect(const char *path)
{
    gk_buffer text = {0};
    (void)gk_inspect(path, "Made", true, &(gk_diag){0}, &text);
    gk_buffer_free(&text);
}

static void examine(const char *path)
{
    gk_font_facts facts;
    (void)gk_font_examine(path, NULL, &(gk_diag){0}, &facts);
    gk_font_facts_free(&facts);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[] = "/tmp/glyphkiln-XXXXXX";
    int file = mkstemp(path);
    if (file < 0 || write(file, data, size) != (ssize_t)size || close(file) != 0)
        abort();
    examine(path);
    size_t job = size % (GK_COUNT(bakes) + 1);
    if (job < GK_COUNT(bakes))
        bake(path, job);
    else
        inspect(path);
    unlink(path);
    return 0;
}
