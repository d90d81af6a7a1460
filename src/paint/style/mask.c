/* Copying masks, and growing or shrinking them by whole texels. */
#include "paint/style/mask.h"

#include <stdlib.h>

#include "paint/painter.h"

gk_status gk_mask_around(const gk_sprite *sprite, int32_t margin, gk_offset sweep, gk_sprite *out)
{
    out->left = sprite->left - margin + GK_MIN(sweep.right, 0);
    out->top = sprite->top - margin + GK_MIN(sweep.down, 0);
    return gk_bitmap_init(&out->bitmap, sprite->bitmap.width + 2 * margin + abs(sweep.right),
                          sprite->bitmap.height + 2 * margin + abs(sweep.down), 1);
}

gk_status gk_mask_copy(const gk_sprite *sprite, int32_t margin, gk_sprite *out)
{
    const gk_bitmap *from = &sprite->bitmap;
    GK_TRY(gk_mask_around(sprite, margin, (gk_offset){0}, out));
    size_t width = (size_t)from->width;
    for (int32_t y = 0; y < from->height; y++) {
        const uint8_t *texels = gk_bitmap_at(from, 0, y);
        uint8_t *row = gk_bitmap_at(&out->bitmap, margin, margin + y);
        if (from->channels == 1)
            memcpy(row, texels, width);
        else
            for (size_t x = 0; x < width; x++)
                row[x] = texels[4 * x + 3];
    }
    return GK_OK;
}

void gk_mask_add(const gk_sprite *mask, gk_offset moved, gk_sprite *to)
{
    int32_t left = mask->left + moved.right - to->left, top = mask->top + moved.down - to->top;
    int32_t first = GK_MAX(left, 0), end = GK_MIN(left + mask->bitmap.width, to->bitmap.width);
    int32_t bottom = GK_MIN(top + mask->bitmap.height, to->bitmap.height);
    for (int32_t y = GK_MAX(top, 0); y < bottom && first < end; y++) {
        const uint8_t *restrict from = gk_bitmap_at(&mask->bitmap, first - left, y - top);
        uint8_t *restrict row = gk_bitmap_at(&to->bitmap, first, y);
        for (int32_t x = 0; x < end - first; x++)
            row[x] = GK_MAX(row[x], from[x]);
    }
}

/* ---- In whole texels ---- */

/* Sets `gaps` to how far each texel is from ink in its own column, up to `most`. */
static void measure_columns(const gk_bitmap *mask, uint16_t most, uint16_t *gaps)
{
    size_t width = (size_t)mask->width, count = gk_bitmap_bytes(mask);
    for (size_t i = 0; i < count; i++) {
        int above = i < width ? most : gaps[i - width] + 1;
        gaps[i] = (uint16_t)(mask->texels[i] >= 128 ? 0 : GK_MIN(above, most));
    }
    for (size_t i = count - width; i-- > 0;)
        gaps[i] = (uint16_t)GK_MIN(gaps[i], gaps[i + width] + 1);
}

static gk_status spread_in_place(gk_painter *painter, gk_bitmap *mask, double width, gk_join join)
{
    if (!GK_SCRATCH(&painter->plane, gk_bitmap_bytes(mask)))
        return GK_NO_MEMORY;
    /* Texels whose centres lie this near to that of a full one become full. The extra quarter keeps
     * small discs from having a single texel stick out at the top, the bottom and each side. */
    double radius = GK_MAX(width, 1) + 0.25;
    int32_t reach = gk_whole_width(width);
    /* Indexed by the vertical distance to the ink in a column: how many texels of the row that ink
     * fills, starting at that column. */
    int32_t spans[GK_MAX_MARGIN + 2] = {0};
    for (int32_t gap = 0; gap <= reach; gap++)
        spans[gap] =
            1 + (join == GK_JOIN_SQUARE ? reach : (int32_t)sqrt(radius * radius - gap * gap));
    measure_columns(mask, (uint16_t)(reach + 1), painter->plane.items);

    for (int32_t y = 0; y < mask->height; y++) {
        const uint16_t *gaps = painter->plane.items + (size_t)y * (size_t)mask->width;
        uint8_t *row = gk_bitmap_at(mask, 0, y);
        for (int32_t x = 0, left = 0; x < mask->width; x++) {
            left = GK_MAX(left - 1, spans[gaps[x]]);
            row[x] = left > 0 ? 255 : 0;
        }
        for (int32_t x = mask->width - 1, left = 0; x >= 0; x--) {
            left = GK_MAX(left - 1, spans[gaps[x]]);
            row[x] |= left > 0 ? 255 : 0;
        }
    }
    return GK_OK;
}

gk_status gk_mask_spread(gk_painter *painter, const gk_sprite *mask, double width, gk_join join,
                         gk_sprite *out)
{
    GK_TRY(gk_mask_copy(mask, gk_whole_width(width), out));
    return spread_in_place(painter, &out->bitmap, width, join);
}

static void invert(gk_bitmap *mask)
{
    for (size_t i = 0, count = gk_bitmap_bytes(mask); i < count; i++)
        mask->texels[i] = (uint8_t)(255 - mask->texels[i]);
}

gk_status gk_mask_shrink(gk_painter *painter, const gk_sprite *mask, double width, gk_join join,
                         gk_sprite *out)
{
    GK_TRY(gk_mask_around(mask, 0, (gk_offset){0}, out));
    gk_sprite outside;
    GK_TRY(gk_mask_copy(mask, 1, &outside));
    invert(&outside.bitmap);
    gk_status status = spread_in_place(painter, &outside.bitmap, width, join);
    invert(&outside.bitmap);
    gk_mask_add(&outside, (gk_offset){0}, out);
    gk_bitmap_free(&outside.bitmap);
    return status;
}

gk_status gk_mask_sweep(const gk_sprite *mask, gk_offset offset, gk_sprite *out)
{
    GK_TRY(gk_mask_around(mask, 0, offset, out));
    int32_t steps = GK_MAX(GK_MAX(abs(offset.right), abs(offset.down)), 1);
    for (int32_t step = 0; step <= steps; step++) {
        gk_offset moved = {(int32_t)lround((double)(offset.right * step) / steps),
                           (int32_t)lround((double)(offset.down * step) / steps)};
        gk_mask_add(mask, moved, out);
    }
    return GK_OK;
}
