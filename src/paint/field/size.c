/* The size of a glyph's trimmed distance field, found without making the field. */
#include "paint/field/edges.h"
#include "paint/painter.h"
#include "paint/shape/flatten.h"

/* A border that passes this near to a texel's centre, in pixels, leaves that texel in doubt. It
 * covers rounding, and most of what removing overlaps does to a shape. */
#define DOUBT 0.004F

enum { LEAST_RANGE = 2 }; /* a narrower field can pass between the texels' centres */

/* Turns a point so that one of the four sides is on the left. Texel centres stay centres. */
static gk_point facing(gk_point point, int side)
{
    gk_point turned = side < 2 ? point : (gk_point){point.y, point.x};
    return (gk_point){side % 2 ? -turned.x : turned.x, turned.y};
}

/* The furthest left that the disc around a point reaches on any row of texel centres. */
static float reach_of_point(gk_point point, float radius)
{
    float aside = point.y - ((float)gk_ceiling(point.y) - 0.5F);
    return point.x - sqrtf(radius * radius - aside * aside);
}

/* The same for the band along a piece, where `from` is its left end. */
static float reach_of_piece(gk_point from, gk_point to, float radius)
{
    gk_point along = gk_minus(to, from);
    if (along.y == 0)
        return INFINITY;
    float down = along.y > 0 ? 1 : -1, length = sqrtf(gk_dot(along, along));
    gk_point start = gk_moved(from, (gk_point){-along.y, along.x}, down * radius / length);
    float row = down * ((float)gk_ceiling(down * start.y - 0.5F) + 0.5F);
    float share = (row - start.y) / along.y;
    return share <= 1 ? start.x + along.x * share : INFINITY;
}

/* Sets *first to the first column with a texel centre within `radius` of the shape. `least` is the
 * shape's own left bound. False if it is in doubt. */
static bool find_side(const gk_shape *shape, int side, float least, float radius, int32_t *first)
{
    float reach = INFINITY;
    for (size_t i = 0; i < shape->count; i++) {
        gk_point a = facing(shape->items[i].from, side), b = facing(shape->items[i].to, side);
        /* The leftmost point alone does better than any piece that starts half a pixel later. */
        if (GK_MIN(a.x, b.x) > least + 0.5F)
            continue;
        float own = a.x <= b.x ? reach_of_piece(a, b, radius) : reach_of_piece(b, a, radius);
        reach = fminf(reach, fminf(own, reach_of_point(a, radius)));
    }
    *first = gk_ceiling(reach - 0.5F - DOUBT);
    return *first == gk_ceiling(reach - 0.5F + DOUBT);
}

/* Such a loop has no ink, and so it is not a part of the field. */
static bool has_flat_loop(const gk_shape *shape)
{
    for (size_t first = 0, end; first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        float area = 0;
        for (size_t i = first; i < end; i++)
            area += gk_cross(gk_minus(shape->items[i].from, shape->items[first].from),
                             gk_heading(&shape->items[i]));
        if (fabsf(area) < 0.1F)
            return true;
    }
    return false;
}

gk_status gk_measure_field(gk_painter *painter, gk_mode mode, double range,
                           const gk_outline *outline, gk_size *size)
{
    *size = (gk_size){0};
    /* It is the last channel that gets trimmed, and that of mtsdf is the sdf. */
    bool colored = mode == GK_MODE_MSDF;
    gk_shape *shape = &painter->flat;
    GK_TRY(gk_shape_flatten(shape, outline, gk_field_tolerance(colored, (float)range)));
    if (range < LEAST_RANGE || !shape->count || has_flat_loop(shape))
        return GK_OK;
    if (colored)
        gk_shape_swell(shape);
    gk_extent box = gk_shape_bounds(shape);
    const float least[] = {box.left, -box.right, box.top, -box.bottom};
    float radius = (float)range * 127 / 255; /* where the value rounds to 0 */
    int32_t first[4];
    for (int side = 0; side < 4; side++)
        if (!find_side(shape, side, least[side], radius, &first[side]))
            return GK_OK;
    *size = (gk_size){-first[0] - first[1], -first[2] - first[3]};
    return GK_OK;
}
