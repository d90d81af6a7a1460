/* Finds which points of a grid lie in a shape's ink, by the non-zero winding rule.
 *
 * Summing areas, as a glyph rasterizer does, counts a texel twice where two edges overlap in it,
 * and a grown shape is full of overlaps. So each texel is sampled at 64 points instead: four on
 * each of 16 lines, staggered so that no two have the same x. */
#include "paint/shape/scan.h"

#include "paint/painter.h"
#include "paint/wide.h"

enum {
    LINES = GK_SAMPLE_LINES,
    COLUMNS = GK_SAMPLE_COLUMNS,
    /* Rows of texels scanned at one time. At usual sizes their marks fit the first-level cache. */
    STRIP_ROWS = 6,
    STRIP_LINES = STRIP_ROWS * LINES,
    STRIP_VECTORS = STRIP_ROWS / GK_FOURS,
    FRACTION_BITS = 24,
    STAGGER_SHIFT = FRACTION_BITS - 5, /* from an x to 32nds of a column */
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

typedef struct scanner {
    gk_painter *painter;
    int32_t width;
    /* The changes of winding number along each line of a strip. They are stored by columns of
     * samples, with three texels more past the right. Each has one byte. */
    void *marks;
    int32_t pieces;               /* in the strip */
    int64_t offsets[STRIP_LINES]; /* added to an x, to round it to the next column on its right */
    gk_signed_bytes numbers[STRIP_VECTORS], staggers[STRIP_VECTORS]; /* of each line */
} scanner;

static size_t mark_count(const scanner *s)
{
    return ((size_t)s->width + 3) * COLUMNS * STRIP_LINES;
}

/* Lists each piece that crosses a line of a grid under the first strip that it lies in. The
 * painter's `candidates` hold the start of each list, and its `sums` how many more pieces each
 * strip has than the one before. */
static gk_status list_pieces(gk_painter *painter, const gk_shape *shape, gk_point origin,
                             gk_size size)
{
    size_t strips = (size_t)size.height / STRIP_ROWS + 2;
    if (!GK_SCRATCH(&painter->scan_pieces, shape->count) ||
        !GK_SCRATCH(&painter->candidates, strips) || !GK_SCRATCH(&painter->sums, strips))
        return GK_NO_MEMORY;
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

static gk_status start_scan(gk_painter *painter, const gk_shape *shape, gk_point origin,
                            gk_size size, scanner *s)
{
    s->painter = painter;
    s->width = size.width;
    s->pieces = 0;
    for (int line = 0; line < STRIP_LINES; line++) {
        s->offsets[line] = (32 - GK_SAMPLE_STAGGER(line)) << STAGGER_SHIFT;
        ((int8_t *)s->numbers)[line] = (int8_t)line;
        ((int8_t *)s->staggers)[line] = (int8_t)GK_SAMPLE_STAGGER(line);
    }
    s->marks = gk_vector_scratch(painter, mark_count(s) * sizeof(uint16_t));
    return s->marks ? list_pieces(painter, shape, origin, size) : GK_NO_MEMORY;
}

/* An upright piece marks only two columns, so it takes all its lines at once. */
static inline void mark_upright(const scanner *s, const gk_scan_piece *piece, size_t first,
                                size_t end)
{
    gk_bytes *left = (gk_bytes *)s->marks + (piece->x >> FRACTION_BITS) * STRIP_VECTORS;
    int8_t within_column = (int8_t)(piece->x >> STAGGER_SHIFT & 31);
    for (int i = 0; i < STRIP_VECTORS; i++) {
        gk_bytes crossed =
            (gk_bytes)((s->numbers[i] >= (int8_t)first) & (s->numbers[i] < (int8_t)end));
        gk_bytes marks = crossed & (uint8_t)piece->direction;
        gk_bytes is_left = (gk_bytes)(s->staggers[i] > within_column);
        left[i] += marks & is_left;
        left[STRIP_VECTORS + i] += marks & ~is_left;
    }
}

static inline __attribute__((always_inline)) void mark_any(const scanner *s, gk_scan_piece piece,
                                                           size_t first, size_t end, bool in_bytes)
{
    void *marks = s->marks;
    for (size_t line = first; line < end; line++, piece.x += piece.step) {
        int64_t column = (piece.x + s->offsets[line]) >> FRACTION_BITS;
        if (!piece.within)
            column = GK_CLAMP(column, 0, s->width * COLUMNS);
        size_t at = (size_t)column * STRIP_LINES + line;
        if (in_bytes)
            ((uint8_t *)marks)[at] += (uint8_t)piece.direction;
        else
            ((uint16_t *)marks)[at] += (uint16_t)piece.direction;
    }
}

static inline __attribute__((always_inline)) void mark_pieces(const scanner *s, int32_t row,
                                                              bool in_bytes)
{
    gk_painter *painter = s->painter;
    memset(s->marks, 0, mark_count(s) * (in_bytes ? 1 : 2));
    int32_t top = row * LINES, bottom = top + STRIP_LINES;
    uint32_t *list = &painter->candidates.items[row / STRIP_ROWS], going_on = list[1];
    for (uint32_t index = *list; index != LIST_END;) {
        gk_scan_piece *kept = &painter->scan_pieces.items[index], piece = *kept;
        size_t first = (size_t)(piece.line - top), end = (size_t)(GK_MIN(piece.end, bottom) - top);
        kept->x += piece.step * (int64_t)(end - first);
        bool is_upright = (piece.x ^ (kept->x - piece.step)) >> STAGGER_SHIFT == 0;
        if (in_bytes & piece.within & is_upright)
            mark_upright(s, &piece, first, end);
        else
            mark_any(s, piece, first, end, in_bytes);
        /* What is left of the piece joins the next strip's list. */
        kept->line = bottom;
        kept->next = going_on;
        going_on = piece.end > bottom ? index : going_on;
        index = piece.next;
    }
    list[1] = going_on;
}

/* Sets the marks of the next strip, which starts at `row`. */
static void mark_strip(scanner *s, int32_t row)
{
    s->pieces += s->painter->sums.items[row / STRIP_ROWS];
    /* A line crosses as many pieces up as down, so with these few it cannot wind 256 times. */
    if (s->pieces < 2 * 256) {
        mark_pieces(s, row, true);
        return;
    }
    /* Otherwise the marks become bytes that go only into the ink and out of it. */
    mark_pieces(s, row, false);
    uint16_t winding[STRIP_LINES] = {0}, column[STRIP_LINES];
    for (size_t at = 0; at < mark_count(s); at += STRIP_LINES) {
        memcpy(column, (uint16_t *)s->marks + at, sizeof column);
        for (size_t line = 0; line < STRIP_LINES; line++) {
            bool was_ink = winding[line] != 0;
            winding[line] += column[line];
            ((uint8_t *)s->marks)[at + line] = (uint8_t)((winding[line] != 0) - was_ink);
        }
    }
}

gk_status GK_THIS_FORM(gk_scan_samples)(gk_painter *painter, const gk_shape *shape, gk_point origin,
                                        gk_size size)
{
    scanner s;
    if (!GK_SCRATCH(&painter->samples, ((size_t)size.width + 1) * (size_t)size.height))
        return GK_NO_MEMORY;
    GK_TRY(start_scan(painter, shape, origin, size, &s));
    gk_samples *square = painter->samples.items;
    for (int32_t y = 0; y < size.height; y++, square++) {
        if (y % STRIP_ROWS == 0)
            mark_strip(&s, y);
        const gk_u8x16 *marks = (const gk_u8x16 *)s.marks + y % STRIP_ROWS;
        gk_u8x16 winding = {0};
        for (int32_t x = 0; x < size.width; x++, square++)
            for (int column = 0; column < COLUMNS; column++, marks += STRIP_ROWS) {
                winding += *marks;
                square->columns[column] = (gk_u8x16)(winding == 0);
            }
    }
    return GK_OK;
}

/* Sets as many rows from `y` on as one vector has the lines of, four texels at a time. */
static void cover_rows(const gk_bytes *marks, const gk_bitmap *bitmap, int32_t y)
{
    int32_t rows = GK_MIN(GK_FOURS, bitmap->height - y), width = bitmap->width;
    uint8_t *texels = gk_bitmap_at(bitmap, 0, y);
    gk_bytes winding = {0};
    for (int32_t x = 0; x < width; x += 4) {
        gk_bytes missed[4] = {0};
        for (int i = 0; i < 4 * COLUMNS; i++, marks += STRIP_VECTORS) {
            winding += *marks;
            missed[i / COLUMNS] -= (gk_bytes)(winding == 0);
        }
        gk_ints hits = GK_SAMPLES - gk_bytes_sums(missed);
        gk_ints shares = (hits * 255 + GK_SAMPLES / 2) / GK_SAMPLES;
        for (int32_t row = 0; row < rows; row++) {
            uint8_t four[4], *to = texels + (size_t)row * (size_t)width + x;
            gk_i32x4_store_bytes(four, ((const gk_i32x4 *)&shares)[row]);
            if (x + 4 <= width)
                memcpy(to, four, 4);
            for (int32_t i = 0; x + 4 > width && x + i < width; i++)
                to[i] = four[i];
        }
    }
}

gk_status GK_THIS_FORM(gk_scan_coverage)(gk_painter *painter, const gk_shape *shape,
                                         gk_sprite *coverage)
{
    const gk_bitmap bitmap = coverage->bitmap;
    gk_point origin = {(float)coverage->left, (float)coverage->top};
    scanner s;
    GK_TRY(start_scan(painter, shape, origin, (gk_size){bitmap.width, bitmap.height}, &s));
    for (int32_t y = 0; y < bitmap.height; y += GK_FOURS) {
        if (y % STRIP_ROWS == 0)
            mark_strip(&s, y);
        cover_rows((const gk_bytes *)s.marks + y % STRIP_ROWS / GK_FOURS, &bitmap, y);
    }
    return GK_OK;
}
