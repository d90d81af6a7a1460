/* Writing a page as a surface: the header, then each level, a band of rows at a time. */
#include <stdlib.h>

#include "base/limits.h"
#include "image/blocks/blocks.h"
#include "image/surface/mipmap.h"
#include "image/surface/runs.h"
#include "image/surface/surface.h"

typedef struct level_writer {
    const gk_surface *surface;
    const gk_page_source *texels;
    size_t row_bytes;
    gk_bitmap bands[GK_MAX_THREADS];
} level_writer;

static gk_status add_runs(const level_writer *w, const gk_bitmap *band, gk_buffer *piece)
{
    uint8_t *row = malloc(w->row_bytes);
    if (!row)
        return GK_NO_MEMORY;
    for (int32_t y = 0; y < band->height; y++) {
        gk_texels_write_row(w->surface->layout, w->surface->storage, band, y, row);
        gk_runs_add_row(piece, row, (size_t)band->width, w->surface->layout.bytes);
    }
    free(row);
    return GK_OK;
}

static gk_status write_band(void *context, size_t index, int worker, gk_buffer *piece)
{
    level_writer *w = context;
    gk_storage storage = w->surface->storage;
    gk_bitmap *band = &w->bands[worker];
    int32_t rows = gk_band_rows(w->texels->size.width);
    GK_TRY(gk_draw_band(w->texels, (int32_t)index * rows, rows, band));
    if (gk_storage_has_runs(storage))
        return add_runs(w, band, piece);
    for (int32_t y = 0; y < band->height; y += storage.blocks ? GK_BLOCK_SIDE : 1) {
        uint8_t *out = (uint8_t *)gk_buffer_room(piece, w->row_bytes);
        if (!out)
            return GK_NO_MEMORY;
        if (storage.blocks)
            gk_blocks_encode_row(storage, band, y, out);
        else
            gk_texels_write_row(w->surface->layout, storage, band, y, out);
        gk_buffer_resize(piece, piece->size + w->row_bytes);
    }
    return GK_OK;
}

gk_status gk_surface_send_level(const gk_surface *surface, int level, const gk_page_source *texels,
                                gk_pool *pool, gk_sink sink)
{
    level_writer w = {surface, texels, .row_bytes = gk_surface_row_bytes(surface, level)};
    gk_status status = gk_send_pieces(pool, gk_band_count(texels->size), write_band, &w, sink);
    for (size_t i = 0; i < GK_COUNT(w.bands); i++)
        gk_bitmap_free(&w.bands[i]);
    return status;
}

gk_surface gk_surface_plan(const gk_container *container, gk_size size, gk_storage storage,
                           gk_buffer *header)
{
    gk_surface surface = {storage, size, gk_texel_layout_of(storage.pixels, container->blue_first),
                          .level_count =
                              gk_storage_holds_mipmaps(storage) ? gk_level_count(size) : 1};
    container->write_header(&surface, header);
    return surface;
}

/* `at` is the size of the header. Any gap before a level is filled with zeros. */
static gk_status send_levels(const gk_surface *surface, uint64_t at, const gk_page_source *page,
                             const gk_mipmaps *smaller, gk_pool *pool, gk_sink sink)
{
    int last = surface->level_count - 1;
    for (int i = 0; i <= last; i++) {
        int level = surface->offsets[0] > surface->offsets[last] ? last - i : i;
        for (; at < surface->offsets[level]; at++)
            GK_TRY(gk_sink_add(sink, "", 1));
        gk_page_source texels = level ? gk_source_of(&smaller->levels[level]) : *page;
        GK_TRY(gk_surface_send_level(surface, level, &texels, pool, sink));
        at += gk_surface_level_bytes(surface, level);
    }
    return GK_OK;
}

gk_status gk_surface_write(const gk_container *container, const gk_page_source *page,
                           gk_storage storage, gk_pool *pool, gk_sink sink)
{
    gk_buffer header = {0};
    gk_surface surface = gk_surface_plan(container, page->size, storage, &header);
    gk_mipmaps smaller = {0};
    gk_status status = gk_buffer_status(&header);
    if (status == GK_OK)
        status = gk_sink_add(sink, header.bytes, header.size);
    if (status == GK_OK)
        status = gk_mipmaps_make(page, storage, surface.level_count, pool, &smaller);
    if (status == GK_OK)
        status = send_levels(&surface, header.size, page, &smaller, pool, sink);
    gk_mipmaps_free(&smaller);
    gk_buffer_free(&header);
    return status;
}
