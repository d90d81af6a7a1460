/* The sizes of a surface's levels, and what the containers' headers share. */
#include "image/surface/surface.h"

#include "image/bytes.h"

const char gk_cut_short[] = "it is cut short";

size_t gk_surface_row_bytes(const gk_surface *surface, int level)
{
    int32_t width = gk_level_size(surface->size, level).width;
    gk_blocks blocks = surface->storage.blocks;
    return blocks ? (size_t)gk_blocks_along(width) * gk_block_bytes(blocks)
                  : (size_t)width * surface->layout.bytes;
}

size_t gk_surface_level_bytes(const gk_surface *surface, int level)
{
    int32_t height = gk_level_size(surface->size, level).height;
    return gk_surface_row_bytes(surface, level) *
           (size_t)(surface->storage.blocks ? gk_blocks_along(height) : height);
}

void gk_add_fields(gk_buffer *file, const uint32_t *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        gk_store_number(bytes, sizeof bytes, fields[i]);
        gk_buffer_add(file, bytes, sizeof bytes);
    }
}

gk_size gk_load_size(const uint8_t *width, const uint8_t *height)
{
    uint32_t across = gk_load_number(width, 4), down = gk_load_number(height, 4);
    return (gk_size){(int32_t)GK_MIN(across, INT32_MAX), (int32_t)GK_MIN(down, INT32_MAX)};
}

const char *gk_surface_take_levels(gk_surface *surface, uint32_t count)
{
    if (count > (uint32_t)gk_level_count(surface->size))
        return "it claims more mipmaps than its size allows";
    surface->level_count = GK_MAX((int)count, 1);
    surface->storage.mipmaps = surface->level_count - 1;
    return NULL;
}

void gk_surface_lay_out(gk_surface *surface, uint64_t start)
{
    for (int level = 0; level < surface->level_count; level++) {
        surface->offsets[level] = start;
        start += gk_surface_level_bytes(surface, level);
    }
}
