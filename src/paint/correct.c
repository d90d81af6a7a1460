/* Mends a three-channel field where filtering it would draw specks, holes or dents.
 *
 * Between texels that took their channels from different edges, the median of the filtered
 * channels can be far from any real distance. Chlumský's remedy is to give such a texel one value
 * in all three, at the price of rounding any corner that it helped to draw. Here each cell between
 * four texels is drawn as a shader would draw it and compared with the shape itself, and a texel
 * is levelled only if that makes the picture truer. */
#include "paint/painter.h"

enum {
    BAND_CELLS = 8192, /* sampled at one time */
    UNIT = 128,        /* a filtered value is a byte times this */
    MIDDLE = 255 * UNIT / 2,
    MISS = 16, /* the cost of a sample on the wrong side of the edge */
    PASSES = 3,
};

typedef struct corrector {
    gk_bitmap *bitmap;
    gk_samples weights[4]; /* of a cell's corners at each sample; they sum to UNIT */
    int16_t slack;         /* a dent this shallow costs nothing */
    int16_t dent_shift;    /* scales deeper ones to costs */
    /* A band of rows of cells. Cell (x, y) has texel (x, y) at its top left. */
    int32_t top, bottom;
    const gk_samples *ink;
    int32_t *costs;
} corrector;

static void make_weights(corrector *c)
{
    for (int i = 0; i < GK_SAMPLES; i++) {
        gk_point at = gk_sample_place(i);
        int right = (int)(at.x * UNIT + 0.5F), lower = (int)(at.y * UNIT + 0.5F);
        int both = (int)(at.x * at.y * UNIT + 0.5F);
        int weights[4] = {UNIT - right - lower + both, right - both, lower - both, both};
        for (int corner = 0; corner < 4; corner++)
            c->weights[corner].vectors[i / 8][i % 8] = (int16_t)weights[corner];
    }
}

static size_t index_of(const corrector *c, int32_t x, int32_t y)
{
    return (size_t)(y - c->top) * (size_t)c->bitmap->width + (size_t)x;
}

static uint8_t *corner_of(const corrector *c, int32_t x, int32_t y, int corner)
{
    return gk_bitmap_at(c->bitmap, x + corner % 2, y + corner / 2);
}

/* How badly a cell is drawn: its samples on the wrong side of the edge, and how much nearer to the
 * edge than they are the others seem. */
static int32_t cost_of(const corrector *c, int32_t x, int32_t y)
{
    gk_s8 corners[4][4];
    for (int corner = 0; corner < 4; corner++)
        for (int channel = 0; channel < 4; channel++)
            corners[corner][channel] = (gk_s8){0} + corner_of(c, x, y, corner)[channel];
    const gk_samples *ink = &c->ink[index_of(c, x, y)];
    gk_s8 costs = {0};
    for (int i = 0; i < GK_SAMPLE_VECTORS; i++) {
        gk_s8 depths[4]; /* positive on the side where the sample truly is */
        for (int channel = 0; channel < 4; channel++) {
            gk_s8 value = (gk_s8){0} - MIDDLE;
            for (int corner = 0; corner < 4; corner++)
                value += corners[corner][channel] * c->weights[corner].vectors[i];
            depths[channel] = value ^ ~ink->vectors[i];
        }
        gk_s8 median = gk_s8_max(gk_s8_min(depths[0], depths[1]),
                                 gk_s8_min(gk_s8_max(depths[0], depths[1]), depths[2]));
        gk_s8 dent = (depths[3] >> 1) + (depths[3] >> 3) - c->slack - median;
        gk_s8 missed = median < 0;
        dent = gk_s8_min(gk_s8_max(dent, (gk_s8){0}) >> c->dent_shift, (gk_s8){0} + 255);
        costs += (missed & (MISS + dent * 8)) + dent;
    }
    return gk_s8_sum(costs);
}

static bool is_level(const uint8_t *texel)
{
    return texel[0] == texel[3] && texel[1] == texel[3] && texel[2] == texel[3];
}

/* Whether two channels hold the true distance at all four corners, so that the median does. */
static bool is_plain(const corrector *c, int32_t x, int32_t y)
{
    uint8_t differs[3] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t *texel = corner_of(c, x, y, corner);
        for (int channel = 0; channel < 3; channel++)
            differs[channel] |= texel[channel] ^ texel[3];
    }
    return !differs[0] + !differs[1] + !differs[2] >= 2;
}

enum { UNKNOWN = -1 };

static int32_t known_cost(const corrector *c, int32_t x, int32_t y)
{
    int32_t *cost = &c->costs[index_of(c, x, y)];
    if (*cost == UNKNOWN)
        *cost = cost_of(c, x, y);
    return *cost;
}

/* Levels some corners of a cell, given as bits. Returns by how much that lowers the cost of the
 * cells around, and undoes it unless `keep`. */
static int32_t level(const corrector *c, int32_t x, int32_t y, unsigned corners, bool keep)
{
    int32_t left = GK_MAX(x - !!(corners & 5), 0), top = GK_MAX(y - !!(corners & 3), c->top);
    int32_t right = GK_MIN(x + !!(corners & 10), c->bitmap->width - 2);
    int32_t bottom = GK_MIN(y + !!(corners & 12), c->bottom - 1), gain = 0;
    for (int32_t row = top; row <= bottom; row++)
        for (int32_t column = left; column <= right; column++)
            gain += known_cost(c, column, row);
    uint8_t saved[4][3];
    for (int corner = 0; corner < 4; corner++) {
        uint8_t *texel = corner_of(c, x, y, corner);
        memcpy(saved[corner], texel, 3);
        if (corners >> corner & 1)
            memset(texel, texel[3], 3);
    }
    for (int32_t row = top; row <= bottom; row++)
        for (int32_t column = left; column <= right && gain > 0; column++) {
            int32_t cost = cost_of(c, column, row);
            gain -= cost;
            if (keep)
                c->costs[index_of(c, column, row)] = cost;
        }
    for (int corner = 0; corner < 4 && !keep; corner++)
        memcpy(corner_of(c, x, y, corner), saved[corner], 3);
    return gain;
}

/* Levels the corners of a cell that do most good, if any do. */
static bool mend_cell(const corrector *c, int32_t x, int32_t y)
{
    static const uint8_t choices[] = {1, 2, 4, 8, 3, 12, 5, 10, 15};
    unsigned uneven = 0, best = 0;
    for (int corner = 0; corner < 4; corner++)
        uneven |= (unsigned)!is_level(corner_of(c, x, y, corner)) << corner;
    int32_t best_gain = 0;
    for (size_t i = 0; i < GK_COUNT(choices); i++) {
        if (i == 4 && (best || known_cost(c, x, y) < 4 * MISS))
            break;
        unsigned corners = choices[i] & uneven;
        int32_t gain =
            corners == choices[i] || choices[i] == 15 ? level(c, x, y, corners, false) : 0;
        if (gain > best_gain) {
            best_gain = gain;
            best = corners;
        }
    }
    return best && level(c, x, y, best, true) > 0;
}

static void mend_rows(const corrector *c, int32_t top, int32_t bottom)
{
    bool mended = true;
    for (int pass = 0; mended && pass < PASSES; pass++) {
        mended = false;
        for (int32_t y = top; y < bottom; y++)
            for (int32_t x = 0; x < c->bitmap->width - 1; x++)
                while (!is_plain(c, x, y) && known_cost(c, x, y) > MISS && mend_cell(c, x, y))
                    mended = true;
    }
}

gk_status gk_field_correct(gk_painter *painter, gk_sprite *field, float range)
{
    float pixel = 255 * UNIT / range;
    corrector c = {.bitmap = &field->bitmap, .slack = (int16_t)GK_MIN(pixel / 16 + UNIT / 2, 4096)};
    while (c.dent_shift < 10 && pixel > (float)(32 << c.dent_shift))
        c.dent_shift++;
    make_weights(&c);
    int32_t width = field->bitmap.width, rows = field->bitmap.height - 1;
    int32_t band = GK_MAX(BAND_CELLS / width, 8);
    for (int32_t top = 0; top < rows; top += band) {
        /* Levelling a cell's corners changes the rows above and below it too. */
        c.top = GK_MAX(top - 1, 0);
        c.bottom = GK_MIN(top + band + 1, rows);
        gk_point origin = {(float)field->left + 0.5F, (float)(field->top + c.top) + 0.5F};
        GK_TRY(gk_scan_samples(painter, &painter->shape, origin,
                               (gk_size){width - 1, c.bottom - c.top}));
        size_t count = index_of(&c, 0, c.bottom);
        if (!GK_SCRATCH(&painter->sums, count))
            return GK_NO_MEMORY;
        c.ink = painter->samples.items;
        c.costs = memset(painter->sums.items, UNKNOWN, count * sizeof *c.costs);
        mend_rows(&c, top, GK_MIN(top + band, rows));
    }
    return GK_OK;
}
