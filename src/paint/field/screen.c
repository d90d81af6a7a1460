/* Finds, from their corners alone, most of the cells that gk_cell_cost would find no fault in.
 *
 * Filtering mixes a cell's corners, so no channel falls below its lowest corner. The median of the
 * three lowest values is then a floor for the drawn value. A cell is right if no edge runs through
 * it, and that floor is too high for a dent or a speck. Each lane here is one cell. */
#include "paint/field/screen.h"

static inline gk_floats median_of(const gk_floats channels[3])
{
    return gk_floats_max(gk_floats_min(channels[0], channels[1]),
                         gk_floats_min(gk_floats_max(channels[0], channels[1]), channels[2]));
}

/* How far a channel is above the edge's level. */
static inline gk_floats height_of(gk_ints texels, int channel)
{
    return __builtin_convertvector(gk_channel_of(texels, channel), gk_floats) - 127.5F;
}

/* Whether a channel is high at two opposite corners, and low at the other two. */
static inline gk_ints has_saddle(const gk_ints corners[4])
{
    gk_ints saddles =
        (corners[0] ^ corners[1]) & (corners[0] ^ corners[2]) & ~(corners[0] ^ corners[3]);
    return (saddles & (int32_t)0x80808080) != 0;
}

/* A bit for each cell that is drawn deep enough, on the side where its first corner is. */
static inline unsigned deep_enough(const gk_cells *cells, int32_t x, int32_t y)
{
    gk_ints corners[4];
    for (int i = 0; i < 4; i++)
        memcpy(&corners[i], gk_bitmap_at(cells->field, x + i % 2, y + i / 2), sizeof *corners);
    gk_floats side = gk_floats_signed(gk_floats_all(1), height_of(corners[0], 3));
    gk_floats lowest_median = gk_floats_all(INFINITY), lowest[3], least_spare[3];
    for (int channel = 0; channel < 3; channel++)
        lowest[channel] = least_spare[channel] = lowest_median;
    for (int i = 0; i < 4; i++) {
        gk_floats depths[3], dent = height_of(corners[i], 3) * side * (GK_DENT_EIGHTHS / 8.0F);
        for (int channel = 0; channel < 3; channel++) {
            depths[channel] = height_of(corners[i], channel) * side;
            lowest[channel] = gk_floats_min(lowest[channel], depths[channel]);
            least_spare[channel] = gk_floats_min(least_spare[channel], depths[channel] - dent);
        }
        lowest_median = gk_floats_min(lowest_median, median_of(depths));
    }
    gk_floats floor = median_of(lowest);
    return gk_ints_bits((floor > 0) & (floor >= lowest_median - (float)cells->mitre_dip) &
                        (median_of(least_spare) >= 0) & ~has_saddle(corners));
}

/* Whether all samples of a cell are on the side where its first corner is. */
static inline bool has_one_side(const gk_samples *outside, const uint8_t *corner)
{
    gk_u8x16 side = (gk_u8x16){0} + (uint8_t)(corner[3] > 127 ? 0 : 255), others = {0};
    for (int column = 0; column < GK_SAMPLE_COLUMNS; column++)
        others |= outside->columns[column] ^ side;
    uint64_t halves[2];
    memcpy(halves, &others, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

size_t gk_cells_in_doubt(const gk_cells *cells, int32_t y, uint32_t *list)
{
    const gk_samples *outside = &cells->outside[gk_cell_index(cells, 0, y)];
    const uint8_t *texels = gk_bitmap_at(cells->field, 0, y);
    int32_t width = cells->field->width - 1;
    size_t count = 0;
    for (int32_t x = 0; x < width;) {
        int32_t first = GK_MIN(x, width - GK_LANES); /* so that the vector ends within the row */
        unsigned deep = first < 0 ? 0 : deep_enough(cells, first, y) >> (x - first);
        for (; x < first + GK_LANES; x++, deep >>= 1) {
            list[count] = (uint32_t)x;
            count += !(deep & has_one_side(&outside[x], texels + 4 * (size_t)x));
        }
    }
    return count;
}
