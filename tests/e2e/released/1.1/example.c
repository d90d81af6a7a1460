#include <stdio.h>
#include <stdlib.h>

#include <glyphkiln/glyphkiln.h>

static void print_diagnostic(void *user, const gk_diagnostic *diagnostic)
{
    fprintf(user, "%s:%d: %s\n", diagnostic->file ? diagnostic->file : "example", diagnostic->line,
            diagnostic->message);
}

static gk_status show(const gk_atlas *atlas)
{
    const gk_glyph *glyph = gk_atlas_find_glyph(atlas, 'A');
    if (glyph)
        printf("%zu glyphs; A is %dx%d\n", gk_atlas_info(atlas)->glyph_count, glyph->width,
               glyph->height);

    const gk_page *page = gk_atlas_page(atlas, 0);
    size_t size = (size_t)page->width * page->height * 4;
    uint8_t *rgba = malloc(size);
    gk_status status = rgba ? gk_atlas_copy_pixels(atlas, 0, rgba, size) : GK_NO_MEMORY;
    free(rgba);
    return status;
}

int main(int argc, char **argv)
{
    gk_build *build = argc == 2 ? gk_build_new() : NULL;
    if (!build)
        return EXIT_FAILURE;
    gk_build_on_diagnostic(build, print_diagnostic, stderr);

    gk_status status = gk_build_load_file(build, argv[1]);
    for (size_t i = 0; status == GK_OK && i < gk_build_atlas_count(build); i++) {
        gk_atlas *atlas;
        status = gk_build_bake(build, i, &atlas);
        if (status == GK_OK)
            status = show(atlas);
        if (status == GK_OK)
            status = gk_build_write(build, atlas);
        gk_atlas_free(atlas);
    }
    gk_build_free(build);
    return status == GK_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
