/* Grows a shape by a width, or along an offset.
 *
 * By a width, the result is the shape, plus a rectangle on the outside of each piece, plus a wedge
 * at each convex corner. All of those wind the same way, so however they overlap, no hole can open.
 * Sides that they share cancel, which leaves one loop for each of the shape's. */
#include "paint/style/stroke.h"

typedef struct stroker {
    gk_shape *grown;
    float width;
    gk_join join;
    gk_point turn; /* the cosine and sine of one step of a round join */
} stroker;

typedef struct side {
    gk_point outward; /* of length 1 */
    float length;
} side;

static side side_of(const gk_shape_piece *piece)
{
    gk_point heading;
    float length = gk_unit_heading(piece, &heading);
    return (side){{heading.y, -heading.x}, length};
}

static gk_status add_point(gk_shape *shape, gk_point point)
{
    return GK_PUSH(shape, (gk_shape_piece){.from = point});
}

/* Adds the point where two lines meet. Each line passes `corner` at the distance of the width, one
 * in the direction `a` from it and one in the direction `b`. */
static gk_status add_mitre(const stroker *s, gk_point corner, gk_point a, gk_point b)
{
    return add_point(s->grown, gk_moved(corner, gk_moved(a, b, 1), s->width / (1 + gk_dot(a, b))));
}

/* Finds the direction after `now` in which a join has a flat side, if one comes before `last`.
 * A square join has them along the axes, so it never reaches further than a round one's box. */
static bool next_facet(const stroker *s, gk_point now, gk_point last, gk_point *next)
{
    if (s->join == GK_JOIN_ROUND) {
        *next = (gk_point){now.x * s->turn.x - now.y * s->turn.y,
                           now.x * s->turn.y + now.y * s->turn.x};
        return gk_dot(now, last) < s->turn.x;
    }
    if (now.y >= 0 && now.x > 0)
        *next = (gk_point){0, 1};
    else if (now.y > 0)
        *next = (gk_point){-1, 0};
    else
        *next = now.x < 0 ? (gk_point){0, -1} : (gk_point){1, 0};
    return gk_cross(*next, last) > 0 || gk_dot(now, last) < 0;
}

static gk_status add_join(const stroker *s, gk_point corner, side before, side after, bool is_first)
{
    gk_point a = before.outward, b = after.outward;
    float sine = gk_cross(a, b), cosine = gk_dot(a, b);
    if (sine >= 0) {
        for (gk_point next; next_facet(s, a, b, &next); a = next)
            GK_TRY(add_mitre(s, corner, a, next));
        return add_mitre(s, corner, a, b);
    }
    /* At a concave corner the two rectangles overlap. If both are long enough to hold all of the
     * overlap, it can be counted once instead of twice. The first corner of a loop is an exception:
     * if every corner did this, a place where all the rectangles overlap would not be counted at
     * all. */
    if (!is_first && cosine > -0.1F &&
        -1.12F * sine * s->width <= GK_MIN(before.length, after.length))
        return add_mitre(s, corner, a, b);
    GK_TRY(add_point(s->grown, gk_moved(corner, a, s->width)));
    GK_TRY(add_point(s->grown, corner));
    return add_point(s->grown, gk_moved(corner, b, s->width));
}

/* Makes a loop of the points that were added from `start` on. */
static void close_loop(gk_shape *shape, size_t start)
{
    shape->items[start].opens_loop = true;
    gk_loop_close(shape, start, shape->count);
}

gk_status gk_shape_grow(const gk_shape *shape, float width, gk_join join, float tolerance,
                        gk_shape *grown)
{
    float half_cosine = width / (width + tolerance);
    float cosine = GK_MAX(2 * half_cosine * half_cosine - 1, 0.5F);
    stroker s = {grown, width, join, {cosine, sqrtf(1 - cosine * cosine)}};
    grown->count = 0;
    for (size_t first = 0, end; first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        size_t start = grown->count;
        side before = side_of(&shape->items[end - 1]);
        for (size_t i = first; i < end; i++) {
            side after = side_of(&shape->items[i]);
            GK_TRY(add_join(&s, shape->items[i].from, before, after, i == first));
            before = after;
        }
        close_loop(grown, start);
    }
    return GK_OK;
}

/* The pieces that face along the offset move by it, and the others stay. That adds to the shape one
 * parallelogram for each moved piece, and they too all wind the same way. */
gk_status gk_shape_sweep(const gk_shape *shape, gk_point offset, gk_shape *swept)
{
    swept->count = 0;
    for (size_t first = 0, end; first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        size_t start = swept->count;
        bool last_moved = gk_cross(offset, gk_heading(&shape->items[end - 1])) > 0;
        for (const gk_shape_piece *piece = shape->items + first; piece < shape->items + end;
             piece++) {
            bool moves = gk_cross(offset, gk_heading(piece)) > 0;
            if (moves != last_moved)
                GK_TRY(add_point(swept, gk_moved(piece->from, offset, last_moved)));
            GK_TRY(add_point(swept, gk_moved(piece->from, offset, moves)));
            last_moved = moves;
        }
        close_loop(swept, start);
    }
    return GK_OK;
}

gk_status gk_shape_invert(const gk_shape *shape, gk_extent frame, gk_shape *inverse)
{
    const gk_point corners[] = {{frame.left, frame.top},
                                {frame.right, frame.top},
                                {frame.right, frame.bottom},
                                {frame.left, frame.bottom}};
    inverse->count = 0;
    for (size_t i = 0; i < GK_COUNT(corners); i++)
        GK_TRY(add_point(inverse, corners[i]));
    close_loop(inverse, 0);
    for (size_t first = 0, end; first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        size_t start = inverse->count;
        for (size_t i = end; i-- > first;)
            GK_TRY(add_point(inverse, shape->items[i].from));
        close_loop(inverse, start);
    }
    return GK_OK;
}
