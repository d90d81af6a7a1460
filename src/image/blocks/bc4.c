/* BC4: two ends, and a three-bit index for each texel.
 *
 * When the first end is the greater, eight levels run evenly between the ends. Otherwise six do,
 * and the last two are 0 and 255. Both ways are tried. */
#include "image/blocks/parts.h"
#include "image/bytes.h"

/* Six levels lie closer together when they leave what is this near to 0 or 255 to those two. */
enum { MARGIN = 12 };

typedef struct choice {
    uint8_t first, second;
    uint8_t indices[GK_BLOCK_TEXELS];
} choice;

/* The nearest of `steps` + 1 even levels to each value, and its number from the least. */
static inline void round_to_levels(const uint8_t *restrict values, gk_value_range ends,
                                   uint16_t steps, uint8_t *restrict numbers,
                                   uint8_t *restrict levels)
{
    enum { BITS = 12 };
    uint16_t width = (uint16_t)(ends.most - ends.least);
    uint16_t scale = (uint16_t)((steps << BITS) / GK_MAX(width, 1));
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        uint8_t value = GK_MAX(values[i], ends.least);
        value = (uint8_t)(GK_MIN(value, ends.most) - ends.least);
        uint16_t number = (uint16_t)(value * scale + (1 << (BITS - 1))) >> BITS;
        numbers[i] = (uint8_t)number;
        levels[i] = (uint8_t)(ends.least + (uint16_t)(number * width) / steps);
    }
}

/* These two give the sum of the squared errors. */

static inline int32_t try_eight(const uint8_t *restrict values, gk_value_range ends,
                                choice *restrict out)
{
    uint8_t numbers[GK_BLOCK_TEXELS], levels[GK_BLOCK_TEXELS];
    round_to_levels(values, ends, 7, numbers, levels);
    out->first = ends.most;
    out->second = ends.least;
    int32_t error = 0;
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        uint8_t index = (uint8_t)(8 - numbers[i]) & 7;
        out->indices[i] = index ^ (index < 2);
        int16_t distance = gk_value_distance(values[i], levels[i]);
        error += distance * distance;
    }
    return error;
}

static inline int32_t try_six(const uint8_t *restrict values, gk_value_range ends,
                              choice *restrict out)
{
    uint8_t numbers[GK_BLOCK_TEXELS], levels[GK_BLOCK_TEXELS];
    round_to_levels(values, ends, 5, numbers, levels);
    out->first = ends.least;
    out->second = ends.most;
    int32_t error = 0;
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        uint8_t to_level = gk_value_distance(values[i], levels[i]);
        uint8_t to_solid = (uint8_t)~values[i], to_limit = GK_MIN(values[i], to_solid);
        uint8_t of_level = numbers[i] == 5 ? 1 : (uint8_t)(numbers[i] + (numbers[i] > 0));
        uint8_t of_limit = values[i] < 128 ? 6 : 7;
        out->indices[i] = to_limit < to_level ? of_limit : of_level;
        int16_t distance = GK_MIN(to_limit, to_level);
        error += distance * distance;
    }
    return error;
}

/* Joins eight indices into 24 bits: first in twos, then in fours. */
static inline uint64_t join_indices(const uint8_t *indices)
{
    uint64_t bits = gk_load_word(indices);
    bits = (bits | bits >> 5) & 0x003F003F003F003F;
    bits = (bits | bits >> 10) & 0x00000FFF00000FFF;
    return (bits | bits >> 20) & 0xFFFFFF;
}

void gk_bc4_encode(const uint8_t *values, uint8_t *part)
{
    gk_value_range all = gk_range_inside(values, 0), inside = gk_range_inside(values, MARGIN);
    if (all.least == all.most) {
        gk_store_word(part, all.least * 0x101U);
        return;
    }
    inside.least = GK_MIN(inside.least, inside.most);
    choice eight, six;
    bool takes_six = try_six(values, inside, &six) < try_eight(values, all, &eight);
    const choice *best = takes_six ? &six : &eight;
    gk_store_word(part, best->first | (uint64_t)best->second << 8 |
                            join_indices(best->indices) << 16 |
                            join_indices(best->indices + 8) << 40);
}

void gk_bc4_decode(const uint8_t *part, uint8_t *values)
{
    unsigned first = part[0], second = part[1], steps = first > second ? 7 : 5;
    uint8_t levels[8] = {part[0], part[1], [6] = 0, [7] = 255};
    for (unsigned i = 1; i < steps; i++)
        levels[i + 1] = (uint8_t)((first * (steps - i) + second * i) / steps);
    uint64_t bits = gk_load_word(part);
    for (int i = 0; i < GK_BLOCK_TEXELS; i++)
        values[i] = levels[bits >> (16 + 3 * i) & 7];
}
