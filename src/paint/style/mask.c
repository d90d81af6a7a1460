/* Copying, spreading and blurring masks. For the last two, the time for each texel does not depend
 * on the radius. */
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

/* ---- Blurring ---- */

/* A box filter of `radius` whose two outermost taps weigh `rim`, from 0 to 1. */
typedef struct box {
    int32_t radius;
    float rim;
} box;

/* Filters down the columns. `zeros` is a clear row, and `sums` has room for one row. */
static void filter_columns(const uint16_t *restrict in, uint16_t *restrict out, gk_size size,
                           box filter, const uint16_t *zeros, int32_t *restrict sums)
{
    size_t width = (size_t)size.width;
    float scale = 1 / ((float)(2 * filter.radius - 1) + 2 * filter.rim);
    memset(sums, 0, width * sizeof *sums);
    for (int32_t y = -filter.radius; y < size.height; y++) {
        int32_t above = y - filter.radius, below = y + filter.radius;
        const uint16_t *leaving = above >= 0 ? in + (size_t)above * width : zeros;
        const uint16_t *entering = below < size.height ? in + (size_t)below * width : zeros;
        /* For y < 0 the result is overwritten later. */
        uint16_t *row = out + (size_t)GK_MAX(y, 0) * width;
        for (size_t x = 0; x < width; x++) {
            int32_t inner = sums[x] - leaving[x];
            float rims = (float)(leaving[x] + entering[x]) * filter.rim;
            row[x] = (uint16_t)(int32_t)(((float)inner + rims) * scale + 0.5F);
            sums[x] = inner + entering[x];
        }
    }
}

static void transpose(const uint16_t *restrict in, uint16_t *restrict out, gk_size size)
{
    enum { BAND = 32 }; /* rows that stay in the cache together */
    size_t width = (size_t)size.width, height = (size_t)size.height;
    for (size_t top = 0; top < height; top += BAND)
        for (size_t x = 0; x < width; x++)
            for (size_t y = top; y < GK_MIN(top + BAND, height); y++)
                out[x * height + y] = in[y * width + x];
}

static gk_status blur_in_place(gk_painter *painter, gk_bitmap *mask, double reach)
{
    size_t count = gk_bitmap_bytes(mask), side = (size_t)GK_MAX(mask->width, mask->height);
    if (!GK_SCRATCH(&painter->plane, 2 * count + side) || !GK_SCRATCH(&painter->sums, side))
        return GK_NO_MEMORY;
    uint16_t *planes[2] = {painter->plane.items, painter->plane.items + count};
    const uint16_t *zeros = memset(planes[1] + count, 0, side * sizeof *zeros);
    for (size_t i = 0; i < count; i++)
        planes[0][i] = (uint16_t)(mask->texels[i] << 8);

    /* Three boxes in a row are close to a Gaussian. Their radii add up to the reach. */
    int32_t whole = (int32_t)ceil(reach);
    box filters[] = {
        {(whole + 2) / 3, (float)(1 + reach - whole)}, {(whole + 1) / 3, 1}, {whole / 3, 1}};
    gk_size size = {mask->width, mask->height};
    int now = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < GK_COUNT(filters) && filters[i].radius > 0; i++, now = !now)
            filter_columns(planes[now], planes[!now], size, filters[i], zeros, painter->sums.items);
        transpose(planes[now], planes[!now], size);
        now = !now;
        size = (gk_size){size.height, size.width};
    }
    for (size_t i = 0; i < count; i++)
        mask->texels[i] = (uint8_t)((planes[now][i] + 128) >> 8);
    return GK_OK;
}

gk_status gk_mask_blur(gk_painter *painter, const gk_sprite *mask, double reach, gk_sprite *out)
{
    GK_TRY(gk_mask_copy(mask, (int32_t)ceil(reach), out));
    return reach > 0 ? blur_in_place(painter, &out->bitmap, reach) : GK_OK;
}
