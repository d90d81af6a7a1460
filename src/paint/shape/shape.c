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
