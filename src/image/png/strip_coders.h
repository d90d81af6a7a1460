/* The two ways to turn rows into a deflate block: from one-byte values, and from colors. */
#pragma once

#include "image/png/strip.h"

enum {
    GK_STRIP_TEXELS = 1 << 17, /* so that a strip's steps stay in the cache */
    GK_STRIP_MOST_ROWS = 1024,
    /* No byte takes more than one step, and a row takes a few besides. */
    GK_STRIP_STEPS = 4 * GK_STRIP_TEXELS + 8 * GK_STRIP_MOST_ROWS,
    GK_ROW_MARGIN = 4 * 64, /* bytes on either side of a row that may be read */
    GK_COLOR_SLOT_BITS = 12,
    /* Steps take turns at this many sets of counts, so that one need not wait for the last. */
    GK_COUNT_TURNS = 4,
};

/* A step: a piece of the block, before it is given its codes. Each coder gives the two numbers its
 * own meaning. */
typedef struct gk_step {
    uint16_t head, tail;
} gk_step;

/* Where a color last appeared, in bytes from the start of the block; 0 if it has not appeared. */
typedef struct gk_color_position {
    uint32_t color;
    int32_t position;
} gk_color_position;

struct gk_strip_scratch {
    const gk_raster *raster;
    gk_raster_rows drawn;
    gk_filter filter;
    gk_checksum checksum;
    gk_block block;
    gk_spans spans;
    size_t step_count;
    gk_step steps[GK_STRIP_STEPS];
    uint8_t rows[2][GK_MAX_SIDE * 4 + 2 * GK_ROW_MARGIN];
    gk_color_position color_positions[1 << GK_COLOR_SLOT_BITS];
};

typedef struct gk_strip_coder {
    /* Adds one filtered row to the steps and the checksum. `above` is NULL when there is no row
     * before it in the block, or it is too far to copy from. */
    void (*add_row)(gk_strip_scratch *work, const uint8_t *row, const uint8_t *above);
    /* Counts the steps' symbols into the block. */
    void (*count)(gk_strip_scratch *work);
    /* Writes the steps by the block's codes. */
    gk_bits (*write)(const gk_strip_scratch *work, const gk_bits *start);
} gk_strip_coder;

extern const gk_strip_coder gk_value_coder, gk_color_coder;

/* A match longer than GK_MAX_MATCH is written in pieces. This gives the size of the next piece, and
 * leaves at least GK_MIN_MATCH bytes for the piece after it. */
static inline size_t gk_match_piece(size_t bytes)
{
    return bytes <= GK_MAX_MATCH ? bytes : GK_MIN(GK_MAX_MATCH, bytes - GK_MIN_MATCH);
}
