/* Finds which points of a grid lie in a shape's ink, by the non-zero winding rule.
 *
 * Summing areas, as a glyph rasterizer does, counts a texel twice where two edges overlap in it,
 * and a grown shape is all overlaps. So each texel is sampled at 64 points instead: four on each
 * of 16 lines, staggered so that no two have the same x. */
#include "paint/painter.h"

enum {
    LINES = GK_SAMPLE_LINES,
    COLUMNS = GK_SAMPLE_COLUMNS,
    /* Rows of texels scanned at one time. At usual sizes their marks fit the first-level cache. */
    STRIP_ROWS = 7,
    STRIP_LINES = STRIP_ROWS * LINES,
    FRACTION_BITS = 24,
};

/* Marks are the changes of winding number along each line of a strip. They are stored by columns
 * of samples, with one more column for those that fall past the right. */
typedef struct strip {
    gk_point origin;
    int32_t columns;
    int16_t *marks;
    int64_t offsets[LINES]; /* turn an x on each line into the first column to its right */
} strip;

/* Adds a piece's direction to the first sample on its right, in each line that it crosses. */
static inline void mark_piece(const strip *s, const gk_piece *piece)
{
    float from_y = (piece->from.y - s->origin.y) * LINES - 0.5F;
    float to_y = (piece->to.y - s->origin.y) * LINES - 0.5F;
    int32_t first = GK_MAX(gk_ceiling(GK_MIN(from_y, to_y)), 0);
    int32_t last = GK_MIN(gk_ceiling(GK_MAX(from_y, to_y)), STRIP_LINES) - 1;
    if (first > last)
        return;
    const double unit = (double)COLUMNS * (1 << FRACTION_BITS);
    double slope = ((double)piece->to.x - piece->from.x) / ((double)to_y - from_y);
    double start = (double)piece->from.x - s->origin.x + ((double)first - from_y) * slope;
    int64_t x = (int64_t)(start * unit), step = last > first ? (int64_t)(slope * unit) : 0;
    int direction = to_y > from_y ? 1 : -1;
    uint64_t right = (uint64_t)s->columns << FRACTION_BITS;
    bool within = (uint64_t)x < right && (uint64_t)(x + step * (last - first)) < right;
    for (size_t line = (size_t)first; line <= (size_t)last; line++, x += step) {
        int64_t column = (x + s->offsets[line % LINES]) >> FRACTION_BITS;
        if (!within)
            column = GK_CLAMP(column, 0, s->columns);
        int16_t *mark = &s->marks[(size_t)column * STRIP_LINES + line];
        *mark = (int16_t)(*mark + direction);
    }
}

/* Sets the painter's `marks` for STRIP_ROWS rows of a grid. */
static gk_status mark_strip(gk_painter *painter, const gk_shape *shape, gk_point origin,
                            int32_t width)
{
    size_t vectors = ((size_t)width * COLUMNS + 1) * STRIP_LINES / 8;
    if (!GK_SCRATCH(&painter->marks, vectors))
        return GK_NO_MEMORY;
    strip s = {origin, width * COLUMNS, NULL, {0}};
    s.marks = memset(painter->marks.items, 0, vectors * sizeof(gk_s8));
    for (int line = 0; line < LINES; line++)
        s.offsets[line] = (32 - gk_sample_stagger(line)) << (FRACTION_BITS - 5);
    float bottom = origin.y + STRIP_ROWS;
    for (size_t i = 0; i < shape->count; i++) {
        const gk_piece *piece = &shape->items[i];
        if ((GK_MAX(piece->from.y, piece->to.y) >= origin.y) &
            (GK_MIN(piece->from.y, piece->to.y) <= bottom))
            mark_piece(&s, piece);
    }
    return GK_OK;
}

/* Carries the winding numbers of a row's lines across one square. */
static inline gk_samples cross_square(const gk_s8 *marks, int32_t x, int32_t y, gk_s8 winding[2])
{
    gk_samples outside;
    marks += ((size_t)x * COLUMNS * STRIP_LINES + (size_t)(y % STRIP_ROWS * LINES)) / 8;
    for (int i = 0; i < GK_SAMPLE_VECTORS; i++) {
        winding[i % 2] += marks[i / 2 * STRIP_LINES / 8 + i % 2];
        outside.vectors[i] = winding[i % 2] == 0;
    }
    return outside;
}

gk_status gk_scan_samples(gk_painter *painter, const gk_shape *shape, gk_point origin, gk_size size)
{
    if (!GK_SCRATCH(&painter->samples, ((size_t)size.width + 1) * (size_t)size.height))
        return GK_NO_MEMORY;
    gk_samples *square = painter->samples.items;
    for (int32_t y = 0; y < size.height; y++, square++) {
        if (y % STRIP_ROWS == 0)
            GK_TRY(
                mark_strip(painter, shape, (gk_point){origin.x, origin.y + (float)y}, size.width));
        const gk_s8 *marks = painter->marks.items;
        gk_s8 winding[2] = {{0}};
        for (int32_t x = 0; x < size.width; x++)
            *square++ = cross_square(marks, x, y, winding);
    }
    return GK_OK;
}

gk_status gk_scan_coverage(gk_painter *painter, const gk_shape *shape, gk_sprite *coverage)
{
    int32_t width = coverage->bitmap.width;
    uint8_t *texel = coverage->bitmap.texels;
    for (int32_t y = 0; y < coverage->bitmap.height; y++) {
        gk_point origin = {(float)coverage->left, (float)(coverage->top + y)};
        if (y % STRIP_ROWS == 0)
            GK_TRY(mark_strip(painter, shape, origin, width));
        const gk_s8 *marks = painter->marks.items;
        gk_s8 winding[2] = {{0}};
        for (int32_t x = 0; x < width; x++) {
            gk_samples outside = cross_square(marks, x, y, winding);
            gk_s8 missed = {0};
            for (int i = 0; i < GK_SAMPLE_VECTORS; i++)
                missed += outside.vectors[i];
            uint32_t hits = (uint32_t)(GK_SAMPLES + gk_s8_sum(missed));
            *texel++ = (uint8_t)((hits * 255 + GK_SAMPLES / 2) / GK_SAMPLES);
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
