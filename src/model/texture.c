/* How pages are stored, and what they look like once decoded. */
#include "model/texture.h"

#include <string.h>

const char *const gk_pixels_names[] = {"rgba", "indexed", "gray", "gray-alpha", "rgb", NULL};
const char *const gk_image_format_names[] = {"png", "tga", "dds", "ktx2", NULL};
const char *const gk_blocks_names[] = {"none", "bc3", "bc4", "etc2", "eac", NULL};

void gk_storage_expand_row(gk_storage storage, const gk_bitmap *page, int32_t y, uint8_t *rgba)
{
    const uint8_t *row = gk_bitmap_at(page, 0, y);
    if (page->channels == 4) {
        memcpy(rgba, row, (size_t)page->width * 4);
        return;
    }
    for (size_t x = 0; x < (size_t)page->width; x++) {
        gk_color color = gk_storage_color(storage, row[x]);
        memcpy(rgba + x * 4, &color, 4);
    }
}

bool gk_is_stored_as(gk_storage stored, gk_storage wanted)
{
    return stored.format == wanted.format && stored.pixels == wanted.pixels &&
           stored.blocks == wanted.blocks &&
           gk_storage_has_runs(stored) == gk_storage_has_runs(wanted) &&
           gk_storage_holds_mipmaps(stored) == gk_storage_holds_mipmaps(wanted);
}

int gk_level_count(gk_size page)
{
    int count = 1;
    for (int32_t side = GK_MAX(page.width, page.height); side > 1; side /= 2)
        count++;
    return count;
}

gk_size gk_level_size(gk_size page, int level)
{
    return (gk_size){GK_MAX(page.width >> level, 1), GK_MAX(page.height >> level, 1)};
}

static uint64_t level_bytes(gk_storage storage, gk_size size)
{
    if (storage.blocks)
        return (uint64_t)gk_blocks_along(size.width) * (uint64_t)gk_blocks_along(size.height) *
               gk_block_bytes(storage.blocks);
    /* Engines expand a palette as they load it, and GPUs pad three channels to four. */
    gk_pixels pixels = storage.pixels;
    unsigned texel_bytes = pixels == GK_PIXELS_GRAY ? 1 : pixels == GK_PIXELS_GRAY_ALPHA ? 2 : 4;
    return (uint64_t)size.width * (uint64_t)size.height * texel_bytes;
}

uint64_t gk_texture_bytes(gk_storage storage, const gk_size *pages, size_t count)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        for (int level = storage.mipmaps ? gk_level_count(pages[i]) : 1; level-- > 0;)
            bytes += level_bytes(storage, gk_level_size(pages[i], level));
    return bytes;
}
