/* A shape: a glyph as closed loops of straight pieces. Styles and distance fields work on this. */
#pragma once

#include <math.h>

#include "paint/paint.h"

/* Points nearer than this many pixels count as touching. It is a little over the 1/64 to which
 * outlines are often rounded. */
#define GK_TOUCH 0.02F

/* A straight piece of a closed loop. It starts where the one before it ends. */
typedef struct gk_shape_piece {
    gk_point from, to;
    bool opens_loop;
    bool smooth_from, smooth_to; /* the outline has no corner at that end */
    bool opens_run;              /* another piece touches `from` */
} gk_shape_piece;

typedef GK_ARRAY(gk_shape_piece) gk_shape;

typedef struct gk_extent {
    float left, top, right, bottom;
} gk_extent;

static inline gk_point gk_minus(gk_point a, gk_point b)
{
    return (gk_point){a.x - b.x, a.y - b.y};
}

/* `point` plus `step` multiplied by `times`. */
static inline gk_point gk_moved(gk_point point, gk_point step, float times)
{
    return (gk_point){point.x + step.x * times, point.y + step.y * times};
}

static inline float gk_dot(gk_point a, gk_point b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` points to the right of `a`, as seen with y running down. */
static inline float gk_cross(gk_point a, gk_point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline bool gk_is_same_point(gk_point a, gk_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline float gk_gap_squared(gk_point a, gk_point b)
{
    return gk_dot(gk_minus(a, b), gk_minus(a, b));
}

static inline gk_point gk_heading(const gk_shape_piece *piece)
{
    return gk_minus(piece->to, piece->from);
}

/* Returns a piece's length, and sets *unit to its heading scaled to length 1. */
static inline float gk_unit_heading(const gk_shape_piece *piece, gk_point *unit)
{
    gk_point heading = gk_heading(piece);
    float length = sqrtf(gk_dot(heading, heading));
    *unit = length > 0 ? (gk_point){heading.x / length, heading.y / length} : (gk_point){1, 0};
    return length;
}

/* Whether going from one heading to the other turns by more than 8 degrees. */
static inline bool gk_is_corner(gk_point before, gk_point after)
{
    return fabsf(gk_cross(before, after)) >= 0.14F * gk_dot(before, after);
}

/* The same as ceilf, for a value that fits an int32_t. It avoids the library call that ceilf needs
 * on older processors. */
static inline int32_t gk_ceiling(float value)
{
    int32_t whole = (int32_t)value;
    return whole + ((float)whole < value);
}

/* The index after the loop that opens at `first`. */
static inline size_t gk_loop_end(const gk_shape *shape, size_t first)
{
    size_t end = first + 1;
    while (end < shape->count && !shape->items[end].opens_loop)
        end++;
    return end;
}

/* Ends each piece of a loop where the next starts. */
static inline void gk_loop_close(gk_shape *shape, size_t first, size_t end)
{
    for (size_t i = first, before = end - 1; i < end; before = i++)
        shape->items[before].to = shape->items[i].from;
}

/* The bounds of a shape that is not empty. */
gk_extent gk_shape_bounds(const gk_shape *shape);

/* Moves a shape by `before`, scales it around the origin, and moves it by `after`. */
void gk_shape_transform(gk_shape *shape, gk_point before, float scale, gk_point after);

/* Joins pieces that follow each other in a line, to within `tolerance` pixels. */
void gk_shape_simplify(gk_shape *shape, float tolerance);

/* Moves each point that is no corner towards its two neighbours, several times. */
void gk_shape_smooth(gk_shape *shape, int times);

/* Moves curves outward by the distance that bilinear filtering of their field will move them
 * inward. */
void gk_shape_swell(gk_shape *shape);
