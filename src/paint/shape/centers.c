/* Finds which texels of a sprite have their centers in a shape's ink. */
#include "paint/shape/scan.h"

void gk_scan_centers(const gk_shape *shape, gk_sprite *sprite)
{
    const gk_bitmap bitmap = sprite->bitmap; /* a local, which no byte that is written can alias */
    gk_point origin = {(float)sprite->left + 0.5F, (float)sprite->top + 0.5F};
    int32_t channel = bitmap.channels - 1;
    /* The loops do not overlap, so each crossing goes into the ink or out of it. */
    for (size_t i = 0; i < shape->count; i++) {
        gk_point from = gk_minus(shape->items[i].from, origin);
        gk_point to = gk_minus(shape->items[i].to, origin);
        int32_t end = GK_MIN(gk_ceiling(GK_MAX(from.y, to.y)), bitmap.height);
        for (int32_t y = GK_MAX(gk_ceiling(GK_MIN(from.y, to.y)), 0); y < end; y++) {
            float share = ((float)y - from.y) / (to.y - from.y);
            int32_t x = gk_ceiling(from.x + (to.x - from.x) * share);
            if (x < bitmap.width)
                gk_bitmap_at(&bitmap, GK_MAX(x, 0), y)[channel] ^= 255;
        }
    }
    size_t step = (size_t)bitmap.channels, count = (size_t)bitmap.width;
    for (int32_t y = 0; y < bitmap.height; y++) {
        uint8_t *row = gk_bitmap_at(&bitmap, 0, y) + channel, inside = 0;
        for (size_t x = 0; x < count; x++)
            row[x * step] = inside ^= row[x * step];
    }
}
