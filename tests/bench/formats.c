/* Times the file formats on a baked atlas, on one thread, and prints one `name ms bytes` a line.
 *
 *     bench_formats pages|forms DESCRIPTOR */
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/text.h"
#include "descriptor/formats.h"
#include "image/pages.h"
#include "image/png/png.h"

static void require(bool condition)
{
    if (!condition) {
        fputs("bench_formats: a step failed\n", stderr);
        exit(1);
    }
}

static void print_since(clock_t start, const char *verb, const char *noun, size_t bytes)
{
    printf("%s-%s %.3f %zu\n", verb, noun, (double)(clock() - start) * 1000 / CLOCKS_PER_SEC,
           bytes);
}

static void time_forms(const gk_descriptor *font)
{
    for (gk_format format = GK_FORMAT_TEXT; format < GK_FORMAT_FRAMES; format++) {
        gk_buffer file = {0};
        clock_t start = clock();
        require(gk_descriptor_write(font, format, &(gk_diag){0}, GK_NOWHERE, &file) == GK_OK);
        print_since(start, "write", gk_format_names[format], file.size);
        gk_descriptor again;
        start = clock();
        require(gk_descriptor_parse(file.bytes, file.size, "", &(gk_diag){0}, &again, NULL) ==
                GK_OK);
        print_since(start, "read", gk_format_names[format], file.size);
        gk_descriptor_free(&again);
        gk_buffer_free(&file);
    }
}

/* The peer gets the texels ready as RGBA, with no filter, and writes no PNG around them. */
static void time_libdeflate(const gk_pages *pages)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    require(compressor);
    size_t bytes = 0;
    clock_t start = clock();
    for (size_t i = 0; i < pages->count; i++) {
        size_t size = gk_bitmap_bytes(&pages->bitmaps[i]);
        size_t bound = libdeflate_zlib_compress_bound(compressor, size);
        void *out = malloc(bound);
        require(out);
        bytes += libdeflate_zlib_compress(compressor, pages->bitmaps[i].texels, size, out, bound);
        free(out);
    }
    print_since(start, "pages", "libdeflate", bytes);
    libdeflate_free_compressor(compressor);
}

static void keep_only_alpha(gk_bitmap *page)
{
    page->channels = 1;
    for (size_t i = 0; i < gk_bitmap_bytes(page); i++)
        page->texels[i] = page->texels[i * 4 + 3];
}

static void time_pages(const gk_descriptor *font, const char *path)
{
    gk_pages pages;
    require(gk_pages_load(font, path, GK_PAGES_BESIDE, NULL, &(gk_diag){0}, &pages) == GK_OK);
    time_libdeflate(&pages);
    for (size_t i = 0; i < pages.count && font->red_holds == GK_HOLDS_ONE; i++)
        keep_only_alpha(&pages.bitmaps[i]); /* as a bake holds white glyphs */

    clock_t start = clock();
    size_t bytes = 0;
    for (size_t i = 0; i < pages.count; i++) {
        gk_buffer file = {0};
        require(gk_image_encode(&pages.bitmaps[i], (gk_storage){0}, &file) == GK_OK);
        bytes += file.size;
        gk_buffer_free(&file);
    }
    print_since(start, "pages", "glyphkiln", bytes);
    gk_pages_free(&pages);
}

int main(int count, char **arguments)
{
    gk_descriptor font;
    require(count == 3 && gk_descriptor_load(arguments[2], &(gk_diag){0}, &font, NULL) == GK_OK);
    if (gk_equal(arguments[1], "pages"))
        time_pages(&font, arguments[2]);
    else
        time_forms(&font);
    gk_descriptor_free(&font);
    return 0;
}
