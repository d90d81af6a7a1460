/* Writing pages as surfaces. Every row has its place in the file from the start, so bands of rows
 * are written in any order, and each needs only its own texels. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "image/blocks/blocks.h"
#include "image/surface/mipmap.h"
#include "image/surface/runs.h"
#include "image/surface/surface.h"

enum { BAND_ROWS = 64 }; /* a whole number of blocks */

typedef struct page_writer {
    gk_surface surface;
    gk_bitmap level; /* the one that is being written; owned from level 1 on */
    gk_bitmap above; /* the one before it, likewise */
    gk_buffer *file;
} page_writer;

typedef struct writer {
    page_writer *pages;
    size_t page_count, bands_in_a_page;
    int level;
} writer;

/* Writes the header, and makes room for the levels, with zeros in any gaps between them. */
static gk_status start_file(const gk_container *container, page_writer *page)
{
    gk_surface *surface = &page->surface;
    container->write_header(surface, page->file);
    bool is_smallest_first = surface->offsets[0] > surface->offsets[surface->level_count - 1];
    int last = is_smallest_first ? 0 : surface->level_count - 1;
    size_t at = page->file->size;
    size_t size = (size_t)surface->offsets[last] + gk_surface_level_bytes(surface, last);
    if (!gk_buffer_room(page->file, size - at))
        return GK_NO_MEMORY;
    gk_buffer_resize(page->file, size);
    for (int i = 0; i < surface->level_count; i++) {
        int level = is_smallest_first ? surface->level_count - 1 - i : i;
        memset(page->file->bytes + at, 0, (size_t)surface->offsets[level] - at);
        at = (size_t)surface->offsets[level] + gk_surface_level_bytes(surface, level);
    }
    return GK_OK;
}

static gk_status write_band(void *context, size_t task, int worker)
{
    (void)worker;
    const writer *all = context;
    page_writer *page = &all->pages[task / all->bands_in_a_page];
    const gk_surface *surface = &page->surface;
    gk_storage storage = surface->storage;
    int32_t top = (int32_t)(task % all->bands_in_a_page) * BAND_ROWS;
    int32_t bottom = GK_MIN(top + BAND_ROWS, page->level.height);
    for (int32_t y = top; all->level && y < bottom; y++)
        gk_mipmap_row(storage, &page->above, &page->level, y);

    size_t row_bytes = gk_surface_row_bytes(surface, all->level);
    int32_t step = storage.blocks ? GK_BLOCK_SIDE : 1;
    for (int32_t y = top; y < bottom; y += step) {
        uint8_t *out = (uint8_t *)page->file->bytes + surface->offsets[all->level] +
                       (size_t)(y / step) * row_bytes;
        if (storage.blocks)
            gk_blocks_encode_row(storage, &page->level, y, out);
        else if (!gk_texels_write_row(surface->layout, storage, &page->level, y, out))
            return GK_BAD_INPUT;
    }
    return GK_OK;
}

/* Moves on to the next level. A page that has no such level gets an empty one. */
static gk_status step_down(writer *all)
{
    all->level++;
    gk_status status = GK_OK;
    for (page_writer *page = all->pages; page < all->pages + all->page_count; page++) {
        if (all->level > 2)
            gk_bitmap_free(&page->above);
        page->above = page->level;
        gk_size size = all->level < page->surface.level_count
                           ? gk_level_size(page->surface.size, all->level)
                           : (gk_size){0};
        status = gk_worse(
            status, gk_bitmap_init(&page->level, size.width, size.height, page->above.channels));
    }
    return status;
}

static gk_status write_levels(writer *all, gk_pool *pool)
{
    for (;;) {
        int32_t height = 0;
        for (size_t i = 0; i < all->page_count; i++)
            height = GK_MAX(height, all->pages[i].level.height);
        if (!height)
            return GK_OK;
        all->bands_in_a_page = (size_t)(height - 1) / BAND_ROWS + 1;
        GK_TRY(gk_pool_run(pool, all->page_count * all->bands_in_a_page, write_band, all));
        GK_TRY(step_down(all));
    }
}

/* Replaces a file's rows with their runs. */
static gk_status write_runs(void *context, size_t index, int worker)
{
    (void)worker;
    const page_writer *page = &((writer *)context)->pages[index];
    const gk_surface *surface = &page->surface;
    const uint8_t *rows = (const uint8_t *)page->file->bytes + surface->offsets[0];
    gk_buffer file = {0};
    gk_buffer_add(&file, page->file->bytes, (size_t)surface->offsets[0]);
    for (int32_t y = 0; y < surface->size.height; y++, rows += gk_surface_row_bytes(surface, 0))
        gk_runs_add_row(&file, rows, (size_t)surface->size.width, surface->layout.bytes);
    gk_buffer_free(page->file);
    *page->file = file;
    return gk_buffer_status(&file);
}

gk_status gk_surface_encode(const gk_container *container, const gk_bitmap *pages, size_t count,
                            gk_storage storage, gk_pool *pool, gk_diag *diag, gk_place place,
                            gk_buffer *files)
{
    writer all = {.pages = gk_zeroed(count, sizeof *all.pages), .page_count = count};
    if (!all.pages)
        return GK_NO_MEMORY;
    gk_status status = GK_OK;
    for (size_t i = 0; i < count && status == GK_OK; i++) {
        gk_size size = {pages[i].width, pages[i].height};
        gk_surface surface = {
            storage, size, gk_texel_layout_of(storage.pixels, container->blue_first),
            .level_count = gk_storage_holds_mipmaps(storage) ? gk_level_count(size) : 1};
        all.pages[i] = (page_writer){surface, pages[i], .file = &files[i]};
        status = start_file(container, &all.pages[i]);
    }
    if (status == GK_OK)
        status = write_levels(&all, pool);
    if (status == GK_OK && gk_storage_has_runs(storage))
        status = gk_pool_run(pool, count, write_runs, &all);

    for (size_t i = 0; i < count && all.level; i++) {
        gk_bitmap_free(&all.pages[i].level);
        if (all.level > 1)
            gk_bitmap_free(&all.pages[i].above);
    }
    free(all.pages);
    return status == GK_BAD_INPUT ? gk_texels_refuse(storage, diag, place) : status;
}
