/* Baked pages as their files decode. */
#include <stdlib.h>

#include "image/blocks/blocks.h"
#include "image/pages.h"

/* The caller frees `decoded`, also on failure. */
static gk_status pass_through_blocks(const gk_bitmap *texels, gk_storage storage,
                                     gk_bitmap *decoded)
{
    /* Premultiplied white comes back with colors that are only near its alpha. */
    bool gains_colors = storage.blocks == GK_BLOCKS_BC3 && storage.premultiply;
    GK_TRY(gk_bitmap_init(decoded, texels->width, texels->height,
                          gains_colors ? 4 : texels->channels));
    uint8_t *row = malloc((size_t)gk_blocks_along(texels->width) * gk_block_bytes(storage.blocks));
    if (!row)
        return GK_NO_MEMORY;
    for (int32_t y = 0; y < texels->height; y += GK_BLOCK_SIDE) {
        gk_blocks_encode_row(storage, texels, y, row);
        gk_blocks_decode_row(storage.blocks, row, decoded, y);
    }
    free(row);
    return GK_OK;
}

gk_status gk_band_as_decoded(const gk_bitmap *band, gk_storage storage, uint8_t *rgba)
{
    gk_bitmap decoded = {0};
    gk_status status = storage.blocks ? pass_through_blocks(band, storage, &decoded) : GK_OK;
    for (int32_t y = 0; status == GK_OK && y < band->height; y++)
        gk_storage_expand_row(storage, storage.blocks ? &decoded : band, y,
                              rgba + (size_t)y * (size_t)band->width * 4);
    gk_bitmap_free(&decoded);
    return status;
}

typedef struct whole_pages {
    const gk_page_source *baked;
    gk_pages *out;
} whole_pages;

static gk_status draw_as_decoded(void *context, size_t index, int worker)
{
    (void)worker;
    const whole_pages *all = context;
    const gk_page_source *page = &all->baked[index];
    gk_bitmap *out = &all->out->bitmaps[index];
    GK_TRY(gk_draw_band(page, 0, page->size.height, out));
    if (!all->out->stored.blocks)
        return GK_OK;
    gk_bitmap drawn = *out;
    gk_status status = pass_through_blocks(&drawn, all->out->stored, out);
    gk_bitmap_free(&drawn);
    return status;
}

gk_status gk_pages_as_decoded(const gk_page_source *baked, size_t count, gk_storage storage,
                              gk_pool *pool, gk_pages *out)
{
    *out = (gk_pages){gk_zeroed(count, sizeof(gk_bitmap)), count, storage};
    return out->bitmaps ? gk_pool_run(pool, count, draw_as_decoded, &(whole_pages){baked, out})
                        : GK_NO_MEMORY;
}
