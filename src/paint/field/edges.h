/* The edges that a distance field measures from, and the distances to them. */
#pragma once

#include "paint/shape/shape.h"
#include "paint/wide.h"

/* The channels that an edge can have, with a bit each for red, green and blue. */
enum { GK_RED_AND_GREEN = 3, GK_RED_AND_BLUE = 5, GK_GREEN_AND_BLUE = 6, GK_ALL_COLORS = 7 };

/* A piece of a shape, prepared for measuring distances to it. */
typedef struct gk_edge {
    gk_point from, heading; /* of length 1 */
    float length;
    uint32_t side; /* the same for the edges from one corner to the next */
    uint8_t channels;
    /* 0 at a corner, past which a colored field extends the edge in a straight line; otherwise 1.
     */
    float ends_at_from, ends_at_to;
} gk_edge;

/* Sets the painter's `edges` from its `shape`. Each has all three channels. */
gk_status gk_edges_make(gk_painter *painter);
/* Finds the corners, and assigns channels so that the two edges at each corner have only one
 * channel in common. */
gk_status gk_edges_color(gk_painter *painter);

/* Where some points lie relative to an edge: how far before its start, after its end, and to its
 * right. */
typedef struct gk_edge_offsets {
    gk_floats before, after, aside;
} gk_edge_offsets;

static inline gk_edge_offsets gk_edge_offsets_of(const gk_edge *edge, gk_floats x, gk_floats y)
{
    x -= edge->from.x;
    y -= edge->from.y;
    gk_floats along = x * edge->heading.x + y * edge->heading.y;
    return (gk_edge_offsets){-along, along - edge->length,
                             y * edge->heading.x - x * edge->heading.y};
}

static inline gk_floats gk_distance_squared(gk_edge_offsets b)
{
    gk_floats past = gk_floats_max(gk_floats_max(b.before, b.after), gk_floats_all(0));
    return past * past + b.aside * b.aside;
}

/* Curves need only be accurate to a fraction of one level of the field. */
static inline float gk_field_tolerance(bool colored, float range)
{
    return GK_MAX(colored ? 0.01F : 0.025F, range / 1024);
}
