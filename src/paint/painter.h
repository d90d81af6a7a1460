/* The painter's scratch memory, and the steps that its files call in one another. */
#pragma once

#include "paint/lanes.h"
#include "paint/shape.h"

/* Empties an array and makes room for `size` items, which are not zeroed. False on failure. */
#define GK_SCRATCH(array, size) ((array)->count = 0, GK_RESERVE(array, size))

/* The bounds of four things. */
typedef struct gk_extents {
    gk_f4 left, top, right, bottom;
} gk_extents;

/* Two pieces that may meet. */
typedef struct gk_contact {
    uint32_t first, second;
} gk_contact;

/* A point at which to cut a piece. */
typedef struct gk_cut {
    uint32_t piece;
    float along; /* orders the cuts of one piece */
    gk_point at;
} gk_cut;

/* Pieces in a row that nothing touches between their two ends. */
typedef struct gk_piece_run {
    uint32_t first, count;
    bool reversed;
    gk_point from, to; /* after reversing */
} gk_piece_run;

/* A piece as a distance field measures it. */
typedef struct gk_edge {
    gk_point from, heading; /* of length 1 */
    float length;
    bool corner_from, corner_to;
    uint8_t channels; /* a bit each for red, green and blue */
} gk_edge;

enum { GK_SAMPLES = 64, GK_SAMPLE_VECTORS = GK_SAMPLES / 8 };

/* A number for each of the points at which a square of one texel is sampled. */
typedef struct gk_samples {
    gk_s8 vectors[GK_SAMPLE_VECTORS];
} gk_samples;

struct gk_painter {
    gk_shape flat, shape;
    GK_ARRAY(gk_extents) boxes;
    GK_ARRAY(gk_contact) contacts;
    GK_ARRAY(gk_cut) cuts;
    GK_ARRAY(gk_piece_run) runs;
    GK_ARRAY(uint8_t) visited;
    GK_ARRAY(gk_samples) samples;
    GK_ARRAY(gk_edge) edges;
    GK_ARRAY(uint32_t) candidates;
    GK_ARRAY(gk_f4) distances;
    GK_ARRAY(int32_t) sums;
    GK_ARRAY(uint16_t) plane;
    GK_ARRAY(uint8_t) rows;
    GK_ARRAY(float) weights;
};

/* ---- scan.c ---- */

/* Where a sample lies in its square, from 0 to 1. */
gk_point gk_sample_place(int index);

/* Sets the painter's `samples` to -1 in a shape's ink and 0 elsewhere, for a grid of squares
 * whose top-left corner is `origin`. Rows are `size.width` + 1 items apart. */
gk_status gk_scan_samples(gk_painter *painter, const gk_shape *shape, gk_point origin,
                          gk_size size);

/* Sets each texel of one channel to the share of it that a shape covers. */
gk_status gk_scan_coverage(gk_painter *painter, const gk_shape *shape, gk_sprite *coverage);

/* Sets the last channel, which is clear, to 255 at each texel whose centre is in a shape's ink. */
void gk_scan_centres(const gk_shape *shape, gk_sprite *sprite);

/* ---- stroke.c ---- */

/* Sets `grown` to loops whose winding number is not zero in `shape` and within `width` of it. */
gk_status gk_shape_grow(const gk_shape *shape, float width, gk_join join, gk_shape *grown);

/* ---- mask.c: these take one channel of coverage, with room at its sides for the result ---- */

/* How many texels gk_mask_spread adds on each side. */
int32_t gk_mask_spread_reach(double width);
/* Grows the ink by whole texels, and leaves each texel full or clear. */
gk_status gk_mask_spread(gk_painter *painter, gk_bitmap *mask, double width, gk_join join);
/* Blurs with a bell-shaped filter that ends `reach` texels from its centre. */
gk_status gk_mask_blur(gk_painter *painter, gk_bitmap *mask, double reach);

/* ---- edges.c ---- */

/* Sets the painter's `edges` from its `shape`. With `coloured`, the two edges at each corner
 * share only one channel; otherwise every edge has all three. */
gk_status gk_edges_make(gk_painter *painter, bool coloured);

/* ---- correct.c ---- */

/* Mends the places where filtering a field of the painter's `shape` would draw something else.
 * The field has the true distance in alpha. */
gk_status gk_field_correct(gk_painter *painter, gk_sprite *field, float range);
