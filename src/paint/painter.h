/* The inside of a painter: scratch memory that the steps of this folder reuse from glyph to
 * glyph. */
#pragma once

#include "paint/lanes.h"
#include "paint/shape/shape.h"

/* Empties an array and makes room for `size` items, which are not zeroed. False on failure. */
#define GK_SCRATCH(array, size) ((array)->count = 0, GK_RESERVE(array, size))

/* Each item type is defined by the step that fills its array. The arrays of plain numbers are
 * shared, so a step cannot expect them to keep their contents while another step runs. */
struct gk_painter {
    gk_shape flat, shape, traced, grown[2];
    GK_ARRAY(struct gk_contact) contacts;
    GK_ARRAY(struct gk_cut) cuts;
    GK_ARRAY(struct gk_piece_run) runs;
    GK_ARRAY(uint8_t) visited;
    GK_ARRAY(struct gk_scan_piece) scan_pieces;
    GK_ARRAY(struct gk_samples) samples;
    GK_ARRAY(struct gk_edge) edges;
    GK_ARRAY(struct gk_side) sides;
    GK_ARRAY(uint32_t) candidates;
    GK_ARRAY(gk_f32x4) distances;
    GK_ARRAY(gk_f32x4) corners;
    GK_ARRAY(int32_t) sums;
    GK_ARRAY(uint16_t) plane;
    GK_ARRAY(uint8_t) rows;
    GK_ARRAY(float) weights;
    GK_ARRAY(uint8_t) vectors; /* for gk_vector_scratch */
    bool knows_processor, uses_avx2;
};

/* Room that is aligned for any vector, or NULL. It lasts until the next call. */
void *gk_vector_scratch(gk_painter *painter, size_t bytes);

/* A texel of a one-channel bitmap, or 0 outside the bitmap. */
static inline uint8_t gk_coverage_at(const gk_bitmap *bitmap, int32_t x, int32_t y)
{
    bool within = x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height;
    return within ? *gk_bitmap_at(bitmap, x, y) : 0;
}

/* The index from 0 to `count` - 1 that `index` has in something that repeats. */
static inline int32_t gk_wrap(int32_t index, int32_t count)
{
    return (index % count + count) % count;
}
