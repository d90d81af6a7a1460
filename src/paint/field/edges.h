/* The edges that a distance field measures from, and the distances to them. */
#pragma once

#include "paint/lanes.h"
#include "paint/shape/shape.h"

/* A piece as a distance field measures it. */
typedef struct gk_edge {
    gk_point from, heading; /* of length 1 */
    float length;
    uint32_t side; /* the same for the edges from one corner to the next */
    bool corner_from, corner_to;
    uint8_t channels; /* a bit each for red, green and blue */
} gk_edge;

/* Sets the painter's `edges` from its `shape`. Each has all three channels. */
gk_status gk_edges_make(gk_painter *painter);
/* Finds the corners, and leaves the two edges at each only one channel in common. */
gk_status gk_edges_color(gk_painter *painter);

/* Where four points lie from an edge: past its two ends, and to its right. */
typedef struct gk_bearing {
    gk_f4 before, after, aside;
} gk_bearing;

static inline gk_bearing gk_bearing_of(const gk_edge *edge, gk_f4 x, gk_f4 y)
{
    x -= edge->from.x;
    y -= edge->from.y;
    gk_f4 along = x * edge->heading.x + y * edge->heading.y;
    return (gk_bearing){-along, along - edge->length, y * edge->heading.x - x * edge->heading.y};
}

static inline gk_f4 gk_distance_squared(gk_bearing b)
{
    gk_f4 past = gk_f4_max(gk_f4_max(b.before, b.after), gk_f4_all(0));
    return past * past + b.aside * b.aside;
}
