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
    uint32_t side; /* the same for the edges from one corner to the next */
    bool corner_from, corner_to;
    uint8_t channels; /* a bit each for red, green and blue */
} gk_edge;

/* The edges from one corner to the next, which have one color. */
typedef struct gk_side {
    uint32_t next;    /* in its loop */
    int color;        /* the channel that it lacks */
    int32_t clash[3]; /* for each color, its rivalry with the sides that have it */
} gk_side;

enum {
    GK_SAMPLE_LINES = 16,
    GK_SAMPLE_COLUMNS = 4,
    GK_SAMPLES = GK_SAMPLE_LINES * GK_SAMPLE_COLUMNS,
    GK_SAMPLE_VECTORS = GK_SAMPLES / 8,
};

/* A number for each of the points at which a square of one texel is sampled, by columns. */
typedef struct gk_samples {
    gk_s8 vectors[GK_SAMPLE_VECTORS];
} gk_samples;

/* A piece as it crosses the lines of samples from `line` up to `end`. */
typedef struct gk_slant {
    int64_t x, step; /* at `line`, and from each to the next: columns of samples in fixed point */
    int32_t line, end;
    int16_t direction;
    bool within; /* the grid's left and right */
} gk_slant;

struct gk_painter {
    gk_shape flat, shape;
    GK_ARRAY(gk_extents) boxes;
    GK_ARRAY(gk_contact) contacts;
    GK_ARRAY(gk_cut) cuts;
    GK_ARRAY(gk_piece_run) runs;
    GK_ARRAY(uint8_t) visited;
    GK_ARRAY(gk_slant) slants;
    GK_ARRAY(gk_s8) marks;
    GK_ARRAY(gk_samples) samples;
    GK_ARRAY(gk_edge) edges;
    GK_ARRAY(gk_side) sides;
    GK_ARRAY(uint32_t) candidates;
    GK_ARRAY(gk_f4) distances;
    GK_ARRAY(int32_t) sums;
    GK_ARRAY(uint16_t) plane;
    GK_ARRAY(uint8_t) rows;
    GK_ARRAY(float) weights;
};

/* A texel of a one-channel bitmap, which is clear all around. */
static inline uint8_t gk_coverage_at(const gk_bitmap *bitmap, int32_t x, int32_t y)
{
    bool within = x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height;
    return within ? *gk_bitmap_at(bitmap, x, y) : 0;
}

/* ---- contacts.c ---- */

enum { GK_MAX_CONTACTS = 1 << 18 };

/* Sets the painter's `contacts` to the pairs of pieces whose boxes lie within `gap` of each other,
 * less a piece and its successor unless that doubles back. Gives up once past GK_MAX_CONTACTS. */
gk_status gk_contacts_find(gk_painter *painter, const gk_shape *shape, float gap);

/* ---- scan.c ---- */

/* How far right of their columns' starts a line's samples lie, in 32nds of a column. Steps of
 * 7/16 spread them almost like a honeycomb. */
static inline int gk_sample_stagger(int line)
{
    return 2 * (line * 7 % GK_SAMPLE_LINES) + 1;
}

/* Where a line's first sample lies in its square, from 0 to 1. */
static inline gk_point gk_sample_place(int line)
{
    return (gk_point){(float)gk_sample_stagger(line) / 32 / GK_SAMPLE_COLUMNS,
                      ((float)line + 0.5F) / GK_SAMPLE_LINES};
}

/* Sets the painter's `samples` to 0 in a shape's ink and -1 elsewhere, for a grid of squares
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

/* ---- correct.c ---- */

/* Mends the places where filtering a field of the painter's `shape` would draw something else.
 * The field has the true distance in alpha. */
gk_status gk_field_correct(gk_painter *painter, gk_sprite *field, float range);
