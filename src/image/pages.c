/* Loading the pages that a descriptor names. */
#include "image/pages.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "image/image.h"

typedef struct source {
    const char *path;
    gk_mapping file;
    gk_storage stored;
    bool damaged;
} source;

typedef struct loader {
    const char *path; /* of the descriptor */
    gk_page_reach reach;
    gk_diag *diag;
    gk_arena arena;
    source *sources;
    gk_pages *pages;
    uint64_t texels;
} loader;

static bool is_within_reach(const char *name, gk_page_reach reach)
{
    return *name && gk_path_stays_below(name) &&
           (reach == GK_PAGES_BELOW || gk_path_name(name) == name);
}

static gk_status find_page(loader *load, const char *given, const char **path)
{
    char *name = gk_path_from_windows(&load->arena, given);
    const char *folder = gk_path_folder(&load->arena, load->path);
    if (!name || !folder)
        return GK_NO_MEMORY;
    if (!is_within_reach(name, load->reach))
        return gk_error(load->diag, GK_IN_FILE(load->path), "bad-page-name",
                        "the page \"%s\" is not a file in the descriptor's folder", given);
    *path = gk_path_join(&load->arena, folder, name);
    return *path ? GK_OK : GK_NO_MEMORY;
}

static gk_status open_page(loader *load, const char *name, source *page)
{
    GK_TRY(find_page(load, name, &page->path));
    GK_TRY(gk_file_map(page->path, false, load->diag, GK_IN_FILE(load->path), &page->file));
    gk_size size;
    if (gk_image_size(page->file.bytes, page->file.size, &size))
        load->texels +=
            (uint64_t)GK_MIN(size.width, GK_MAX_SIDE) * (uint64_t)GK_MIN(size.height, GK_MAX_SIDE);
    if (load->texels > GK_MAX_TEXELS)
        return gk_error(load->diag, GK_IN_FILE(load->path), "limit",
                        "the pages pass the limit of %d texels in one atlas", GK_MAX_TEXELS);
    return GK_OK;
}

static gk_status decode_page(const loader *load, size_t index, gk_diag *diag)
{
    source *page = &load->sources[index];
    gk_status status = gk_image_decode(page->file.bytes, page->file.size, page->path, diag,
                                       &load->pages->bitmaps[index], &page->stored);
    page->damaged = status == GK_BAD_INPUT;
    return status;
}

static gk_status decode_quietly(void *context, size_t index, int worker)
{
    (void)worker;
    return decode_page(context, index, &(gk_diag){0});
}

/* Rectangles may overlap, so a small file could ask its reader to visit texels without end. */
static gk_status check_area(const loader *load, const gk_descriptor *descriptor)
{
    uint64_t area = 0;
    for (size_t i = 0; i < descriptor->glyphs.count; i++) {
        const gk_glyph *glyph = &descriptor->glyphs.items[i];
        const gk_bitmap *page = &load->pages->bitmaps[glyph->page];
        area += (uint64_t)GK_MIN(glyph->width, page->width) *
                (uint64_t)GK_MIN(glyph->height, page->height);
    }
    if (area <= 4 * (uint64_t)GK_MAX_TEXELS) /* four, for packed channels */
        return GK_OK;
    return gk_error(load->diag, GK_IN_FILE(load->path), "limit",
                    "the rectangles cover more than the limit of %d texels in one atlas",
                    GK_MAX_TEXELS);
}

static gk_status load_all(loader *load, const gk_descriptor *descriptor, gk_pool *pool)
{
    for (size_t i = 0; i < load->pages->count; i++)
        GK_TRY(open_page(load, descriptor->pages.items[i].file, &load->sources[i]));
    gk_status status = gk_pool_run(pool, load->pages->count, decode_quietly, load);
    /* Tasks cannot report, so the first damaged page is read once more, with its report. */
    for (size_t i = 0; i < load->pages->count && status == GK_BAD_INPUT; i++)
        if (load->sources[i].damaged)
            return gk_worse(status, decode_page(load, i, load->diag));
    load->pages->stored = load->sources[0].stored;
    return status == GK_OK ? check_area(load, descriptor) : status;
}

gk_status gk_pages_load(const gk_descriptor *descriptor, const char *path, gk_page_reach reach,
                        gk_pool *pool, gk_diag *diag, gk_pages *out)
{
    size_t count = descriptor->pages.count;
    *out = (gk_pages){.bitmaps = gk_zeroed(count, sizeof(gk_bitmap)), .count = count};
    loader load = {.path = path, .reach = reach, .diag = diag, .pages = out};
    load.sources = gk_zeroed(count, sizeof(source));
    gk_status status =
        out->bitmaps && load.sources ? load_all(&load, descriptor, pool) : GK_NO_MEMORY;
    for (size_t i = 0; load.sources && i < count; i++)
        gk_file_unmap(&load.sources[i].file);
    free(load.sources);
    gk_arena_free(&load.arena);
    if (status != GK_OK)
        gk_pages_free(out);
    return status;
}

void gk_pages_free(gk_pages *pages)
{
    for (size_t i = 0; pages->bitmaps && i < pages->count; i++)
        gk_bitmap_free(&pages->bitmaps[i]);
    free(pages->bitmaps);
    *pages = (gk_pages){0};
}
