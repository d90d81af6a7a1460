/* The edges that a distance field measures from, and the distances to them. */
#pragma once

#include "paint/lanes.h"
#include "paint/shape/shape.h"

/* A piece of a shape, prepared for measuring distances to it. */
typedef struct gk_edge {
    gk_point from, heading; /* of length 1 */
    float length;
    uint32_t side; /* the same for the edges from one corner to the next */
    bool corner_from, corner_to;
    uint8_t channels; /* a bit each for red, green and blue */
} gk_edge;

/* Sets the painter's `edges` from its `shape`. Each has all three channels. */
gk_status gk_edges_make(gk_painter *painter);
/* Finds the corners, and assigns channels so that the two edges at each corner have only one
 * channel in common. */
gk_status gk_edges_color(gk_painter *painter);

/* Where four points lie relative to an edge: how far before its start, after its end, and to its
 * right. */
typedef struct gk_edge_offsets {
    gk_f32x4 before, after, aside;
} gk_edge_offsets;

static inline gk_edge_offsets gk_edge_offsets_of(const gk_edge *edge, gk_f32x4 x, gk_f32x4 y)
{
    x -= edge->from.x;
    y -= edge->from.y;
    gk_f32x4 along = x * edge->heading.x + y * edge->heading.y;
    return (gk_edge_offsets){-along, along - edge->length,
                             y * edge->heading.x - x * edge->heading.y};
}

static inline gk_f32x4 gk_distance_squared(gk_edge_offsets b)
{
    gk_f32x4 past = gk_f32x4_max(gk_f32x4_max(b.before, b.after), gk_f32x4_all(0));
    return past * past + b.aside * b.aside;
}

/* Curves need only be accurate to a fraction of one level of the field. */
static inline float gk_field_tolerance(bool colored, float range)
{
    return GK_MAX(colored ? 0.01F : 0.025F, range / 1024);
}
