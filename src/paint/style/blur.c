/* Blurring a mask. The time for each texel does not depend on the radius. */
#include "paint/painter.h"
#include "paint/style/mask.h"

/* A box filter of `radius` whose two outermost taps weigh `rim`, from 0 to 1. */
typedef struct box {
    int32_t radius;
    float rim;
} box;

/* Values with eight bits of fraction. Both sides are multiples of BLOCK. */
typedef struct plane {
    uint16_t *values;
    size_t width, height;
} plane;

enum { BLOCK = 8 };

static size_t whole_blocks(int32_t length)
{
    return ((size_t)length + BLOCK - 1) / BLOCK * BLOCK;
}

/* Filters down the columns. `zeros` is a clear row, and `sums` has room for one row. */
static void filter_columns(plane in, uint16_t *restrict out, box filter, const uint16_t *zeros,
                           int32_t *restrict sums)
{
    size_t width = in.width / BLOCK * BLOCK; /* the same, but now the compiler knows it */
    int32_t height = (int32_t)in.height;
    float scale = 1 / ((float)(2 * filter.radius - 1) + 2 * filter.rim);
    memset(sums, 0, width * sizeof *sums);
    for (int32_t y = -filter.radius; y < height; y++) {
        int32_t above = y - filter.radius, below = y + filter.radius;
        const uint16_t *leaving = above >= 0 ? in.values + (size_t)above * width : zeros;
        const uint16_t *entering = below < height ? in.values + (size_t)below * width : zeros;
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

/* Makes each column of `in` a row of `out`. */
static void transpose(plane in, uint16_t *out)
{
    for (size_t y = 0; y < in.height; y += BLOCK)
        for (size_t x = 0; x < in.width; x += BLOCK) {
            gk_u16x8 rows[4][BLOCK];
            for (size_t i = 0; i < BLOCK; i++)
                memcpy(&rows[0][i], in.values + (y + i) * in.width + x, sizeof(gk_u16x8));
            for (size_t pass = 0; pass < 3; pass++)
                for (size_t i = 0; i < BLOCK / 2; i++)
                    gk_u16x8_interleave(rows[pass][i], rows[pass][i + 4], &rows[pass + 1][2 * i]);
            for (size_t i = 0; i < BLOCK; i++)
                memcpy(out + (x + i) * in.height + y, &rows[3][i], sizeof(gk_u16x8));
        }
}

typedef struct blurrer {
    box filters[3];
    plane now;
    uint16_t *spare; /* as large as the largest plane */
    const uint16_t *zeros;
    int32_t *sums;
} blurrer;

/* Takes the spare memory as the plane that was just written to it. */
static void swap_planes(blurrer *b, size_t width, size_t height)
{
    uint16_t *used = b->now.values;
    b->now = (plane){b->spare, width, height};
    b->spare = used;
}

/* Blurs down the columns, and transposes the result to the rows from `first` on, of `count`. */
static void blur_and_turn(blurrer *b, size_t first, size_t count)
{
    size_t width = b->now.width, height = b->now.height;
    for (size_t i = 0; i < GK_COUNT(b->filters) && b->filters[i].radius > 0; i++) {
        filter_columns(b->now, b->spare, b->filters[i], b->zeros, b->sums);
        swap_planes(b, width, height);
    }
    memset(b->spare, 0, first * height * sizeof *b->spare);
    transpose(b->now, b->spare + first * height);
    memset(b->spare + (first + width) * height, 0,
           (count - first - width) * height * sizeof *b->spare);
    swap_planes(b, height, count);
}

gk_status GK_THIS_FORM(gk_mask_blur)(gk_painter *painter, const gk_sprite *mask, double reach,
                                     gk_sprite *out)
{
    if (reach <= 0)
        return gk_mask_copy(mask, 0, out);
    int32_t whole = (int32_t)ceil(reach);
    GK_TRY(gk_mask_around(mask, whole, (gk_offset){0}, out));
    const gk_bitmap *from = &mask->bitmap, *to = &out->bitmap;
    /* The margins at the left and right stay clear during the first pass, which leaves them out. */
    size_t inner_width = whole_blocks(from->width), height = whole_blocks(to->height);
    size_t width = whole_blocks(GK_MAX(to->width, whole + (int32_t)inner_width));
    size_t count = width * height, side = GK_MAX(width, height);
    if (!GK_SCRATCH(&painter->plane, 2 * count + side) || !GK_SCRATCH(&painter->sums, side))
        return GK_NO_MEMORY;
    uint16_t *memory = painter->plane.items;
    /* Three boxes in a row are close to a Gaussian. Their radii add up to the reach. */
    blurrer b = {
        .filters = {{(whole + 2) / 3, (float)(1 + reach - whole)},
                    {(whole + 1) / 3, 1},
                    {whole / 3, 1}},
        .now = {memset(memory, 0, inner_width * height * sizeof *memory), inner_width, height},
        .spare = memory + count,
        .zeros = memset(memory + 2 * count, 0, side * sizeof *memory),
        .sums = painter->sums.items,
    };
    for (int32_t y = 0; y < from->height; y++) {
        const uint8_t *restrict texels = gk_bitmap_at(from, 0, y);
        uint16_t *restrict row = b.now.values + (size_t)(whole + y) * inner_width;
        for (size_t x = 0, end = (size_t)from->width; x < end; x++)
            row[x] = (uint16_t)(texels[x] << 8);
    }
    blur_and_turn(&b, (size_t)whole, width);
    blur_and_turn(&b, 0, height);
    for (int32_t y = 0; y < to->height; y++) {
        const uint16_t *restrict row = b.now.values + (size_t)y * width;
        uint8_t *restrict texels = gk_bitmap_at(to, 0, y);
        for (size_t x = 0, end = (size_t)to->width; x < end; x++)
            texels[x] = (uint8_t)((row[x] + 128) >> 8);
    }
    return GK_OK;
}
