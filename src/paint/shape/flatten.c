/* Turns curves into straight pieces. */
#include "paint/shape/flatten.h"

/* Enough to keep a quarter circle of 500 px within 0.01 px. */
enum { MAX_STEPS = 128 };

/* Limits a coordinate, so that sums of a damaged outline's coordinates still fit the integers in
 * scan.c. */
static float clamp_coordinate(float value)
{
    const float limit = 1 << 20;
    return value > -limit ? GK_MIN(value, limit) : -limit;
}

/* Copies a segment's points. A quadratic curve is converted to a cubic one. */
static void read_points(const gk_segment *segment, gk_point points[4])
{
    for (int i = 0; i < 4; i++) {
        gk_point point = segment->points[GK_MIN(i, segment->degree)];
        points[i] = (gk_point){clamp_coordinate(point.x), clamp_coordinate(point.y)};
    }
    if (segment->degree == 2) {
        gk_point control = points[1];
        points[1] = gk_moved(points[0], gk_minus(control, points[0]), 2.0F / 3);
        points[2] = gk_moved(points[3], gk_minus(control, points[3]), 2.0F / 3);
    }
}

/* The heading from the first point to the first of the others that differs from it. */
static gk_point tangent(gk_point from, gk_point a, gk_point b, gk_point c)
{
    return gk_minus(!gk_is_same_point(from, a) ? a : !gk_is_same_point(from, b) ? b : c, from);
}

typedef struct pen {
    gk_shape *shape;
    size_t first; /* the open loop's first piece */
    gk_point at;
    bool smooth;                  /* the outline has no corner at `at` */
    gk_point first_heading, back; /* tangents: out of the loop's start, back from the pen */
} pen;

/* The caller has reserved room for the piece. A piece that is too short to have a reliable heading
 * becomes a part of the next one. */
static void line_to(pen *p, gk_point to)
{
    if (gk_gap_squared(p->at, to) <= GK_TOUCH * GK_TOUCH)
        return;
    gk_shape *shape = p->shape;
    shape->items[shape->count] = (gk_shape_piece){
        .from = p->at, .to = to, .opens_loop = shape->count == p->first, .smooth_from = p->smooth};
    shape->count++;
    p->at = to;
    p->smooth = true;
}

static void curve_to(pen *p, const gk_point points[4], float tolerance)
{
    /* The curve is points[0] + 3t lead + 3t² bend + t³ twist. */
    gk_point lead = gk_minus(points[1], points[0]), middle = gk_minus(points[2], points[1]);
    gk_point bend = gk_minus(middle, lead);
    gk_point last_bend = gk_minus(gk_minus(points[3], points[2]), middle);
    gk_point twist = gk_minus(last_bend, bend);

    /* A straight piece that covers a step h of the curve is at most h²/8 times the second
     * derivative away from it. */
    float most = 6 * sqrtf(GK_MAX(gk_dot(bend, bend), gk_dot(last_bend, last_bend)));
    int32_t steps = GK_CLAMP(gk_ceiling(sqrtf(most / (8 * tolerance))), 1, MAX_STEPS);
    float step = 1 / (float)steps;
    for (int32_t i = 1; i < steps; i++) {
        float t = (float)i * step;
        gk_point point = gk_moved(points[0], lead, 3 * t);
        point = gk_moved(gk_moved(point, bend, 3 * t * t), twist, t * t * t);
        /* The straight pieces all lie on the inner side of a bend. Moving their ends out by the
         * mean gap, h²/12 times the second derivative, keeps the glyph's area the same. */
        line_to(p, gk_moved(point, gk_moved(bend, twist, t), -step * step / 2));
    }
    line_to(p, points[3]);
}

static bool is_smooth(gk_point back, gk_point heading)
{
    return !gk_is_corner((gk_point){-back.x, -back.y}, heading);
}

/* The caller has reserved room for one more piece. */
static void close_loop(pen *p)
{
    gk_shape *shape = p->shape;
    if (shape->count == p->first)
        return;
    gk_shape_piece *first = &shape->items[p->first];
    p->smooth = false;
    line_to(p, first->from);
    gk_shape_piece *last = &shape->items[shape->count - 1];
    last->to = first->from;
    first->smooth_from = last->smooth_to = is_smooth(p->back, p->first_heading);
    for (gk_shape_piece *piece = first; piece < last; piece++)
        piece->smooth_to = piece[1].smooth_from;
    if (last - first < 2)
        shape->count = p->first;
}

gk_status gk_shape_flatten(gk_shape *flat, const gk_outline *outline, float tolerance)
{
    flat->count = 0;
    pen p = {.shape = flat};
    for (size_t i = 0; i < outline->count; i++) {
        if (!GK_RESERVE(flat, MAX_STEPS + 2))
            return GK_NO_MEMORY;
        const gk_segment *segment = &outline->items[i];
        gk_point points[4];
        read_points(segment, points);
        if (segment->starts_contour || i == 0) {
            close_loop(&p);
            p = (pen){.shape = flat, .first = flat->count, .at = points[0]};
        }
        gk_point heading = tangent(points[0], points[1], points[2], points[3]);
        if (heading.x == 0 && heading.y == 0)
            continue;
        if (flat->count == p.first)
            p.first_heading = heading;
        p.smooth = p.smooth && is_smooth(p.back, heading);
        p.back = tangent(points[3], points[2], points[1], points[0]);
        if (segment->degree == 1)
            line_to(&p, points[3]);
        else
            curve_to(&p, points, tolerance);
    }
    close_loop(&p);
    return GK_OK;
}
