/* Fuzzes whole fonts, through a bake and through `inspect`. That covers the table directory, the
 * names and COLR, which we read ourselves, and whatever FreeType and HarfBuzz return for a damaged
 * file. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/inspect.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void bake(const char *path, size_t variant)
{
    static const char *const settings[] = {"language: ja", "mode: msdf",
                                           "style: {outline: {width: 1}}"};
    char yaml[256];
    snprintf(yaml, sizeof yaml, "fonts: [%s]\nsize: 10\nchars: [A-H]\ntexture: {max: 128}\n%s",
             path, settings[variant % GK_COUNT(settings)]);
    gk_build *build = gk_build_new();
    gk_atlas *atlas = NULL;
    if (!build || gk_build_set(build, GK_BUILD_THREADS, 1) != GK_OK ||
        gk_build_load_memory(build, yaml, strlen(yaml), NULL) != GK_OK ||
        gk_build_bake(build, 0, &atlas) > GK_BAD_INPUT)
        abort();
    gk_atlas_free(atlas);
    gk_build_free(build);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[] = "/tmp/glyphkiln-XXXXXX";
    int file = mkstemp(path);
    if (file < 0 || write(file, data, size) != (ssize_t)size || close(file) != 0)
        abort();
    bake(path, size);
    gk_buffer text = {0};
    (void)gk_inspect(path, "Made", true, &(gk_diag){0}, &text);
    gk_buffer_free(&text);
    unlink(path);
    return 0;
}
