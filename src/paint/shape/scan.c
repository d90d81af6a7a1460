/* Finds which points of a grid lie in a shape's ink, by the non-zero winding rule.
 *
 * Summing areas, as a glyph rasterizer does, counts a texel twice where two edges overlap in it,
 * and a grown shape is full of overlaps. So each texel is sampled at 64 points instead: four on
 * each of 16 lines, staggered so that no two have the same x. */
#include "paint/shape/scan.h"

#include "paint/painter.h"

enum {
    LINES = GK_SAMPLE_LINES,
    COLUMNS = GK_SAMPLE_COLUMNS,
    /* Rows of texels scanned at one time. At usual sizes their marks fit the first-level cache. */
    STRIP_ROWS = 7,
    STRIP_LINES = STRIP_ROWS * LINES,
    FRACTION_BITS = 24,
};

#define LIST_END UINT32_MAX

/* A piece as it crosses the lines of samples from `line` up to `end`. */
typedef struct gk_scan_piece {
    int64_t x, step; /* x at `line`, and its change per line; in sample columns, fixed point */
    int32_t line, end;
    uint32_t next; /* in the list of its strip */
    int16_t direction;
    bool within; /* it stays between the grid's left and right edges */
} gk_scan_piece;

/* Lists each piece that crosses a line of a grid under the first strip that it lies in, and makes
 * room for the marks of one strip. The painter's `candidates` hold the start of each list, and its
 * `sums` how many more pieces each strip has than the one before. */
static gk_status start_scan(gk_painter *painter, const gk_shape *shape, gk_point origin,
                            gk_size size)
{
    size_t vectors = ((size_t)size.width * COLUMNS + 1) * STRIP_LINES / 8;
    size_t strips = (size_t)size.height / STRIP_ROWS + 2;
    if (!GK_SCRATCH(&painter->marks, vectors) || !GK_SCRATCH(&painter->scan_pieces, shape->count) ||
        !GK_SCRATCH(&painter->candidates, strips) || !GK_SCRATCH(&painter->sums, strips))
        return GK_NO_MEMORY;
    painter->marks.count = vectors;
    uint32_t *lists = memset(painter->candidates.items, 0xFF, strips * sizeof *lists), count = 0;
    int32_t *gains = memset(painter->sums.items, 0, strips * sizeof *gains);
    const double unit = (double)COLUMNS * (1 << FRACTION_BITS);
    uint64_t right = (uint64_t)size.width * COLUMNS << FRACTION_BITS;
    for (size_t i = 0; i < shape->count; i++) {
        gk_point from = shape->items[i].from, to = shape->items[i].to;
        float from_y = (from.y - origin.y) * LINES - 0.5F, to_y = (to.y - origin.y) * LINES - 0.5F;
        int32_t from_line = gk_ceiling(from_y), to_line = gk_ceiling(to_y);
        int32_t line = GK_MAX(GK_MIN(from_line, to_line), 0);
        int32_t end = GK_MIN(GK_MAX(from_line, to_line), size.height * LINES);
        if (line >= end)
            continue;
        double slope = ((double)to.x - from.x) / ((double)to_y - from_y) * unit;
        int64_t x = (int64_t)(((double)from.x - origin.x) * unit + ((double)line - from_y) * slope);
        int64_t step = (int64_t)(slope * (end - line > 1));
        bool within = ((uint64_t)x < right) & ((uint64_t)(x + step * (end - line - 1)) < right);
        uint32_t *list = &lists[(uint32_t)line / STRIP_LINES];
        painter->scan_pieces.items[count] =
            (gk_scan_piece){x, step, line, end, *list, to_line > from_line ? 1 : -1, within};
        *list = count++;
        gains[(uint32_t)line / STRIP_LINES]++;
        gains[(uint32_t)(end - 1) / STRIP_LINES + 1]--;
    }
    return GK_OK;
}

/* Sets the painter's `marks` to the changes of winding number along each line of the next strip,
 * which starts at `row`. They are stored by columns of samples, with one more past the right.
 * Each has 16 bits, or else one byte. */
static inline __attribute__((always_inline)) void mark_strip(gk_painter *painter, int32_t row,
                                                             int32_t width, bool in_bytes)
{
    void *marks = memset(painter->marks.items, 0,
                         painter->marks.count * sizeof(gk_i16x8) / (in_bytes ? 2 : 1));
    int64_t offsets[STRIP_LINES]; /* added to an x, to round it to the next column on its right */
    for (int line = 0; line < STRIP_LINES; line++)
        offsets[line] = line < LINES ? (32 - gk_sample_stagger(line)) << (FRACTION_BITS - 5)
                                     : offsets[line - LINES];

    int32_t top = row * LINES, bottom = top + STRIP_LINES;
    uint32_t *list = &painter->candidates.items[row / STRIP_ROWS], going_on = list[1];
    for (uint32_t index = *list; index != LIST_END;) {
        gk_scan_piece *kept = &painter->scan_pieces.items[index], piece = *kept;
        size_t end = (size_t)(GK_MIN(piece.end, bottom) - top);
        for (size_t line = (size_t)(piece.line - top); line < end; line++, piece.x += piece.step) {
            int64_t column = (piece.x + offsets[line]) >> FRACTION_BITS;
            if (!piece.within)
                column = GK_CLAMP(column, 0, width * COLUMNS);
            size_t at = (size_t)column * STRIP_LINES + line;
            if (in_bytes)
                ((uint8_t *)marks)[at] += (uint8_t)piece.direction;
            else
                ((uint16_t *)marks)[at] += (uint16_t)piece.direction;
        }
        /* What is left of the piece joins the next strip's list. */
        kept->x = piece.x;
        kept->line = bottom;
        kept->next = going_on;
        going_on = piece.end > bottom ? index : going_on;
        index = piece.next;
    }
    list[1] = going_on;
}

/* Updates the winding numbers of a row's lines across one square, and returns its samples. */
static inline gk_samples cross_square(const gk_i16x8 *marks, int32_t x, int32_t y,
                                      gk_i16x8 winding[2])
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
    GK_TRY(start_scan(painter, shape, origin, size));
    gk_samples *square = painter->samples.items;
    for (int32_t y = 0; y < size.height; y++, square++) {
        if (y % STRIP_ROWS == 0)
            mark_strip(painter, y, size.width, false);
        const gk_i16x8 *marks = painter->marks.items;
        gk_i16x8 winding[2] = {{0}};
        for (int32_t x = 0; x < size.width; x++)
            *square++ = cross_square(marks, x, y, winding);
    }
    return GK_OK;
}

static inline uint8_t coverage_of(uint32_t hits)
{
    return (uint8_t)((hits * 255 + GK_SAMPLES / 2) / GK_SAMPLES);
}

static void cover_row(const gk_i16x8 *marks, int32_t y, int32_t width, uint8_t *texels)
{
    gk_i16x8 winding[2] = {{0}};
    for (int32_t x = 0; x < width; x++) {
        gk_samples outside = cross_square(marks, x, y, winding);
        gk_i16x8 missed = {0};
        for (int i = 0; i < GK_SAMPLE_VECTORS; i++)
            missed += outside.vectors[i];
        texels[x] = coverage_of((uint32_t)(GK_SAMPLES + gk_i16x8_sum(missed)));
    }
}

/* The same from marks of one byte, which is twice as fast. */
static void cover_row_from_bytes(const gk_u8x16 *marks, int32_t y, int32_t width, uint8_t *texels)
{
    gk_u8x16 winding = {0};
    marks += y % STRIP_ROWS;
    for (int32_t x = 0; x < width; x++) {
        gk_u8x16 missed = {0};
        for (int column = 0; column < COLUMNS; column++, marks += STRIP_ROWS) {
            winding += *marks;
            missed -= (gk_u8x16)(winding == 0);
        }
        texels[x] = coverage_of(GK_SAMPLES - gk_u8x16_sum(missed));
    }
}

gk_status gk_scan_coverage(gk_painter *painter, const gk_shape *shape, gk_sprite *coverage)
{
    const gk_bitmap *bitmap = &coverage->bitmap;
    gk_point origin = {(float)coverage->left, (float)coverage->top};
    GK_TRY(start_scan(painter, shape, origin, (gk_size){bitmap->width, bitmap->height}));
    const void *marks = painter->marks.items;
    for (int32_t top = 0, pieces = 0; top < bitmap->height; top += STRIP_ROWS) {
        int32_t bottom = GK_MIN(top + STRIP_ROWS, bitmap->height);
        pieces += painter->sums.items[top / STRIP_ROWS];
        /* A line crosses as many pieces up as down, so with these few it cannot wind 256 times. */
        if (pieces < 2 * 256) {
            mark_strip(painter, top, bitmap->width, true);
            for (int32_t y = top; y < bottom; y++)
                cover_row_from_bytes(marks, y, bitmap->width, gk_bitmap_at(bitmap, 0, y));
        } else {
            mark_strip(painter, top, bitmap->width, false);
            for (int32_t y = top; y < bottom; y++)
                cover_row(marks, y, bitmap->width, gk_bitmap_at(bitmap, 0, y));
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
