/* Prepares a shape's pieces for measuring, and gives each its channels. */
#include "paint/painter.h"

enum { YELLOW = 3, MAGENTA = 5, CYAN = 6, WHITE = 7 };

static void colour_loop(gk_edge *edges, size_t count)
{
    static const uint8_t colours[] = {CYAN, MAGENTA, YELLOW};
    size_t corners = 0, start = 0;
    for (size_t i = count; i-- > 0;)
        if (edges[i].corner_from) {
            corners++;
            start = i;
        }
    for (size_t i = 0, side = 0; corners > 0 && i < count; i++) {
        gk_edge *edge = &edges[(start + i) % count];
        side += i > 0 && edge->corner_from;
        if (corners == 1)
            edge->channels = colours[3 * i / count];
        else
            edge->channels = colours[side + 1 == corners && side % 3 == 0 ? 1 : side % 3];
    }
}

gk_status gk_edges_make(gk_painter *painter, bool coloured)
{
    const gk_shape *shape = &painter->shape;
    if (!GK_SCRATCH(&painter->edges, shape->count))
        return GK_NO_MEMORY;
    gk_edge *edges = painter->edges.items;
    painter->edges.count = shape->count;
    for (size_t i = 0; i < shape->count; i++) {
        gk_point heading = gk_heading(&shape->items[i]);
        float length = sqrtf(gk_dot(heading, heading));
        heading =
            length > 0 ? (gk_point){heading.x / length, heading.y / length} : (gk_point){1, 0};
        edges[i] = (gk_edge){shape->items[i].from, heading, length, .channels = WHITE};
    }
    for (size_t first = 0, end; coloured && first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        for (size_t i = first, before = end - 1; i < end; before = i++)
            edges[before].corner_to = edges[i].corner_from =
                !(shape->items[before].smooth_to && shape->items[i].smooth_from) &&
                gk_is_corner(edges[before].heading, edges[i].heading);
        colour_loop(edges + first, end - first);
    }
    return GK_OK;
}
