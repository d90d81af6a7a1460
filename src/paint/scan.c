/* Finds which points of a grid lie in a shape's ink, by the non-zero winding rule.
 *
 * Summing areas, as a glyph rasterizer does, counts a texel twice where two edges overlap in it,
 * and a grown shape is all overlaps. So each texel is sampled at 64 points instead: four on each
 * of 16 lines, staggered so that no two have the same x. */
#include "paint/painter.h"

enum {
    LINES = 16,
    COLUMNS = GK_SAMPLES / LINES,
    STRIP_SQUARES = 256, /* so many squares' samples fit the first-level cache */
    FRACTION_BITS = 24,
};

/* How far right of their columns' starts a line's samples lie, in 32nds of a column. Steps of
 * 7/16 spread them almost like a honeycomb. */
static inline int stagger(int line)
{
    return 2 * (line * 7 % LINES) + 1;
}

gk_point gk_sample_place(int index)
{
    int column = index / LINES, line = index % LINES;
    return (gk_point){((float)column + (float)stagger(line) / 32) / COLUMNS,
                      ((float)line + 0.5F) / LINES};
}

/* Adds a piece's direction to the first sample on its right, in each line that it crosses. */
static inline void mark_piece(const gk_piece *piece, gk_point origin, gk_size size, int16_t *marks)
{
    float from_y = (piece->from.y - origin.y) * LINES - 0.5F;
    float to_y = (piece->to.y - origin.y) * LINES - 0.5F;
    int32_t line = GK_MAX(gk_ceiling(GK_MIN(from_y, to_y)), 0);
    int32_t end = GK_MIN(gk_ceiling(GK_MAX(from_y, to_y)), size.height * LINES);
    if (line >= end)
        return;
    const double unit = (double)COLUMNS * (1 << FRACTION_BITS);
    double slope = ((double)piece->to.x - piece->from.x) / ((double)to_y - from_y);
    double start = (double)piece->from.x - origin.x + ((double)line - from_y) * slope;
    int64_t x = (int64_t)(start * unit) + (1 << FRACTION_BITS);
    int64_t step = end - line > 1 ? (int64_t)(slope * unit) : 0;
    int64_t last = (int64_t)size.width * COLUMNS, stride = last + COLUMNS;
    int direction = to_y > from_y ? 1 : -1;
    for (uint32_t at = (uint32_t)line; at < (uint32_t)end; at++, x += step) {
        int64_t column = (x - (stagger((int)(at % LINES)) << (FRACTION_BITS - 5))) >> FRACTION_BITS;
        int16_t *mark =
            &marks[(at / LINES * stride + GK_CLAMP(column, 0, last)) * LINES + at % LINES];
        *mark = (int16_t)(*mark + direction);
    }
}

/* Fills the painter's `samples` with the changes of winding number along each line. */
static gk_status mark_shape(gk_painter *painter, const gk_shape *shape, gk_point origin,
                            gk_size size)
{
    size_t count = ((size_t)size.width + 1) * (size_t)size.height;
    if (!GK_SCRATCH(&painter->samples, count))
        return GK_NO_MEMORY;
    int16_t *marks = memset(painter->samples.items, 0, count * sizeof(gk_samples));
    float bottom = origin.y + (float)size.height;
    for (const gk_piece *piece = shape->items; piece < shape->items + shape->count; piece++)
        if ((GK_MAX(piece->from.y, piece->to.y) >= origin.y) &
            (GK_MIN(piece->from.y, piece->to.y) <= bottom))
            mark_piece(piece, origin, size, marks);
    return GK_OK;
}

gk_status gk_scan_samples(gk_painter *painter, const gk_shape *shape, gk_point origin, gk_size size)
{
    GK_TRY(mark_shape(painter, shape, origin, size));
    gk_samples *square = painter->samples.items;
    for (int32_t y = 0; y < size.height; y++, square++) {
        gk_s8 winding[2] = {{0}};
        for (int32_t x = 0; x < size.width; x++, square++)
            for (int i = 0; i < GK_SAMPLE_VECTORS; i++) {
                winding[i % 2] += square->vectors[i];
                square->vectors[i] = winding[i % 2] != 0;
            }
    }
    return GK_OK;
}

gk_status gk_scan_coverage(gk_painter *painter, const gk_shape *shape, gk_sprite *coverage)
{
    const gk_bitmap *bitmap = &coverage->bitmap;
    int32_t strip = GK_MAX(STRIP_SQUARES / bitmap->width, 4);
    uint8_t *texel = bitmap->texels;
    for (int32_t top = 0; top < bitmap->height; top += strip) {
        gk_size size = {bitmap->width, GK_MIN(strip, bitmap->height - top)};
        gk_point origin = {(float)coverage->left, (float)(coverage->top + top)};
        GK_TRY(mark_shape(painter, shape, origin, size));
        const gk_samples *square = painter->samples.items;
        for (int32_t y = 0; y < size.height; y++, square++) {
            gk_s8 winding[2] = {{0}};
            for (int32_t x = 0; x < size.width; x++, square++) {
                gk_s8 missed = {0};
                for (int i = 0; i < GK_SAMPLE_VECTORS; i++) {
                    winding[i % 2] += square->vectors[i];
                    missed += winding[i % 2] == 0;
                }
                uint32_t hits = (uint32_t)(GK_SAMPLES + gk_s8_sum(missed));
                *texel++ = (uint8_t)((hits * 255 + GK_SAMPLES / 2) / GK_SAMPLES);
            }
        }
    }
    return GK_OK;
}

void gk_scan_centres(const gk_shape *shape, gk_sprite *sprite)
{
    const gk_bitmap *bitmap = &sprite->bitmap;
    gk_point origin = {(float)sprite->left + 0.5F, (float)sprite->top + 0.5F};
    int32_t channel = bitmap->channels - 1;
    /* The loops do not overlap, so each crossing goes into the ink or out of it. */
    for (size_t i = 0; i < shape->count; i++) {
        gk_point from = gk_minus(shape->items[i].from, origin);
        gk_point to = gk_minus(shape->items[i].to, origin);
        int32_t end = GK_MIN(gk_ceiling(GK_MAX(from.y, to.y)), bitmap->height);
        for (int32_t y = GK_MAX(gk_ceiling(GK_MIN(from.y, to.y)), 0); y < end; y++) {
            float share = ((float)y - from.y) / (to.y - from.y);
            int32_t x = gk_ceiling(from.x + (to.x - from.x) * share);
            if (x < bitmap->width)
                gk_bitmap_at(bitmap, GK_MAX(x, 0), y)[channel] ^= 255;
        }
    }
    size_t step = (size_t)bitmap->channels, count = (size_t)bitmap->width;
    for (int32_t y = 0; y < bitmap->height; y++) {
        uint8_t *row = gk_bitmap_at(bitmap, 0, y) + channel, inside = 0;
        for (size_t x = 0; x < count; x++)
            row[x * step] = inside ^= row[x * step];
    }
}
