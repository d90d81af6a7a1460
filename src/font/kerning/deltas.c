/* How a variable font's instance changes a GPOS value: GDEF's item variation store.
 *
 * The arithmetic is in floats, and rounds as HarfBuzz does, so that both give the same unit. */
#include "font/kerning/deltas.h"

#include <math.h>

enum { VARIATION_INDEX = 0x8000, LONG_WORDS = 0x8000, LARGEST_DELTA = 1 << 24 };

static float axis_share(gk_table regions, size_t at, int coordinate)
{
    int start = gk_i16(regions, at), peak = gk_i16(regions, at + 2), end = gk_i16(regions, at + 4);
    bool is_idle = peak == 0 || start > peak || peak > end || (start < 0 && end > 0);
    if (is_idle || coordinate == peak)
        return 1;
    if (coordinate <= start || coordinate >= end)
        return 0;
    return coordinate < peak ? (float)(coordinate - start) / (float)(peak - start)
                             : (float)(end - coordinate) / (float)(end - peak);
}

static float region_share(const gk_pairpos *pairpos, gk_table regions, size_t region)
{
    size_t axes = gk_u16(regions, 0);
    if (region >= gk_u16(regions, 2) || axes > pairpos->axis_count)
        return 0;
    size_t at = gk_table_offset(regions, 4 + (uint64_t)region * axes * 6);
    float share = 1;
    for (size_t axis = 0; axis < axes && share != 0; axis++)
        share *= axis_share(regions, at + axis * 6, pairpos->coordinates[axis]);
    return share;
}

static int32_t read_signed(gk_table table, size_t at, size_t size)
{
    return size == 1   ? (int8_t)gk_u8(table, at)
           : size == 2 ? gk_i16(table, at)
                       : (int32_t)gk_u32(table, at);
}

int32_t gk_variation_delta(const gk_pairpos *pairpos, gk_table index)
{
    gk_table gdef = pairpos->gdef;
    if (gk_u16(index, 4) != VARIATION_INDEX || gk_u32(gdef, 0) < 0x10003)
        return 0;
    gk_table store = gk_subtable(gdef, gk_u32(gdef, 14));
    size_t outer = gk_u16(index, 0), inner = gk_u16(index, 2);
    gk_table regions = gk_subtable(store, gk_u32(store, 2));
    gk_table data = gk_subtable(store, gk_u32(store, 8 + 4 * outer));
    if (outer >= gk_u16(store, 6) || inner >= gk_u16(data, 0))
        return 0;

    /* A row has `wide` deltas of twice the narrow size, then narrow ones. */
    size_t narrow_size = gk_u16(data, 2) & LONG_WORDS ? 2 : 1, wide = gk_u16(data, 2) & ~LONG_WORDS;
    size_t count = gk_table_count(data, 4, 2);
    size_t at =
        gk_table_offset(data, 6 + 2 * count + (uint64_t)inner * (count + wide) * narrow_size);
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        size_t size = i < wide ? 2 * narrow_size : narrow_size;
        int32_t delta = read_signed(data, at, size);
        if (delta)
            sum += (float)delta * region_share(pairpos, regions, gk_u16(data, 6 + 2 * i));
        at += size;
    }
    return (int32_t)floorf(GK_CLAMP(sum, -LARGEST_DELTA, LARGEST_DELTA) + 0.5F);
}
