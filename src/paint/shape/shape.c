/* Measuring and adjusting a whole shape. */
#include "paint/shape/shape.h"

gk_extent gk_shape_bounds(const gk_shape *shape)
{
    gk_point start = shape->items[0].from;
    gk_extent box = {start.x, start.y, start.x, start.y};
    for (size_t i = 1; i < shape->count; i++) {
        gk_point point = shape->items[i].from;
        box = (gk_extent){GK_MIN(box.left, point.x), GK_MIN(box.top, point.y),
                          GK_MAX(box.right, point.x), GK_MAX(box.bottom, point.y)};
    }
    return box;
}

void gk_shape_transform(gk_shape *shape, gk_point before, float scale, gk_point after)
{
    for (size_t i = 0; i < shape->count; i++) {
        gk_shape_piece *piece = &shape->items[i];
        piece->from = gk_moved(after, gk_moved(piece->from, before, 1), scale);
        piece->to = gk_moved(after, gk_moved(piece->to, before, 1), scale);
    }
}

/* Whether the pieces from `first` to `last` stay near to the line from their start to their end,
 * and all head along it. */
static bool is_straight(const gk_shape_piece *first, const gk_shape_piece *last, float tolerance)
{
    gk_point line = gk_minus(last->to, first->from);
    float most = tolerance * tolerance * gk_dot(line, line);
    for (const gk_shape_piece *piece = last; piece > first; piece--) {
        float aside = gk_cross(line, gk_minus(piece->from, first->from));
        if (aside * aside > most || gk_dot(line, gk_heading(piece)) <= 0)
            return false;
    }
    return true;
}

void gk_shape_simplify(gk_shape *shape, float tolerance)
{
    enum { LONGEST_RUN = 6 }; /* pieces; it bounds the work for each */
    gk_shape_piece *pieces = shape->items;
    size_t kept = 0;
    for (size_t first = 0, last; first < shape->count; first = last + 1) {
        for (last = first; last + 1 < GK_MIN(shape->count, first + LONGEST_RUN); last++)
            if (pieces[last + 1].opens_loop ||
                !is_straight(&pieces[first], &pieces[last + 1], tolerance))
                break;
        gk_shape_piece joined = pieces[first];
        joined.to = pieces[last].to;
        joined.smooth_to = pieces[last].smooth_to;
        pieces[kept++] = joined;
    }
    shape->count = kept;
}

void gk_shape_smooth(gk_shape *shape, int times)
{
    for (size_t first = 0, end; first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        /* A loop shrinks a little each time, and a short one would soon be gone. */
        size_t length = end - first, most = GK_MIN((size_t)times, length / 8);
        for (size_t time = 0; time < most; time++) {
            gk_point before = shape->items[end - 1].from;
            for (gk_shape_piece *piece = shape->items + first; piece < shape->items + end;
                 piece++) {
                gk_point bend = gk_moved(gk_moved(before, piece->to, 1), piece->from, -2);
                before = piece->from;
                if (piece->smooth_from)
                    piece->from = gk_moved(piece->from, bend, 0.25F);
            }
            gk_loop_close(shape, first, end);
        }
    }
}

void gk_shape_swell(gk_shape *shape)
{
    /* On average, filtering moves a curve towards its centre by a twelfth of its curvature. */
    const float most = 0.04F; /* px */
    for (size_t first = 0, end; first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        gk_shape_piece before = shape->items[end - 1];
        for (gk_shape_piece *piece = shape->items + first; piece < shape->items + end; piece++) {
            gk_point in, out;
            float length = (gk_unit_heading(&before, &in) + gk_unit_heading(piece, &out)) / 2;
            gk_point turn = gk_minus(in, out);
            bool is_smooth = before.smooth_to && piece->smooth_from && length > 0;
            before = *piece;
            if (is_smooth)
                piece->from = gk_moved(piece->from, turn,
                                       1 / GK_MAX(12 * length, sqrtf(gk_dot(turn, turn)) / most));
        }
        gk_loop_close(shape, first, end);
    }
}
