/* The eight-byte parts that blocks are made of. Each holds 16 texels, which are given row by row.
 * The layouts are those of the Khronos Data Format Specification.
 *
 * The encoders' inner loops have 16 turns, narrow numbers and no branch, so that compilers do many
 * turns at once. */
#pragma once

#include "model/bitmap.h"

enum { GK_BLOCK_TEXELS = 16, GK_PART_BYTES = 8 };

/* The least and the greatest of some values. */
typedef struct gk_value_range {
    uint8_t least, most;
} gk_value_range;

/* Of the values that are at least `margin` from both 0 and 255. With none, least is above most. */
static inline gk_value_range gk_range_inside(const uint8_t *values, uint8_t margin)
{
    uint8_t least = 255, most = 0;
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        uint8_t is_outside = (uint8_t)(values[i] - margin) > (uint8_t)(255 - 2 * margin) ? 255 : 0;
        uint8_t for_least = values[i] | is_outside, for_most = values[i] & (uint8_t)~is_outside;
        least = GK_MIN(least, for_least);
        most = GK_MAX(most, for_most);
    }
    return (gk_value_range){least, most};
}

static inline uint8_t gk_value_distance(uint8_t a, uint8_t b)
{
    uint8_t most = GK_MAX(a, b), least = GK_MIN(a, b);
    return (uint8_t)(most - least);
}

/* One channel: all of BC4, and the alpha of BC3. */
void gk_bc4_encode(const uint8_t *values, uint8_t *part);
void gk_bc4_decode(const uint8_t *part, uint8_t *values);

/* One channel: all of EAC R11, and the alpha of ETC2. Both give the same eight-bit values. */
void gk_eac_encode(const uint8_t *values, uint8_t *part);
void gk_eac_decode(const uint8_t *part, uint8_t *values);

/* The colors of BC1 to BC3. Alpha is not encoded, but says how much each texel counts. */
void gk_bc1_encode(const gk_color *texels, bool premultiplied, uint8_t *part);
/* With `is_whole_block` it is BC1, which can also hold clear texels. Others are solid. */
void gk_bc1_decode(const uint8_t *part, bool is_whole_block, gk_color *texels);
