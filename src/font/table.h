/* Big-endian font data, read with bounds checks: anything past the end reads as zero. */
#pragma once

#include "base/common.h"

typedef struct gk_table {
    const uint8_t *bytes;
    size_t size;
} gk_table;

static inline bool gk_table_holds(gk_table table, size_t offset, size_t size)
{
    return offset <= table.size && size <= table.size - offset;
}

/* An offset that was worked out from the font's own numbers, and may not fit a size_t. One that is
 * past the end becomes the end, so that it cannot wrap around to the start. */
static inline size_t gk_table_offset(gk_table table, uint64_t offset)
{
    return (size_t)GK_MIN(offset, table.size);
}

static inline uint32_t gk_u8(gk_table table, size_t offset)
{
    return offset < table.size ? table.bytes[offset] : 0;
}

static inline uint32_t gk_u16(gk_table table, size_t offset)
{
    return gk_table_holds(table, offset, 2)
               ? (uint32_t)table.bytes[offset] << 8 | table.bytes[offset + 1]
               : 0;
}

static inline int32_t gk_i16(gk_table table, size_t offset)
{
    return (int16_t)gk_u16(table, offset);
}

static inline uint32_t gk_u32(gk_table table, size_t offset)
{
    return gk_u16(table, offset) << 16 | gk_u16(table, offset + 2);
}

/* The part from `offset` on. As in OpenType, an offset of 0 points to nothing. */
static inline gk_table gk_subtable(gk_table table, size_t offset)
{
    return offset && offset < table.size ? (gk_table){table.bytes + offset, table.size - offset}
                                         : (gk_table){0};
}

/* The 16-bit count at `offset`, limited to the number of records that fit in the rest of the
 * table. */
static inline size_t gk_table_count(gk_table table, size_t offset, size_t record_size)
{
    size_t room = gk_table_holds(table, offset, 2) ? (table.size - offset - 2) / record_size : 0;
    return GK_MIN(gk_u16(table, offset), room);
}
