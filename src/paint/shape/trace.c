/* From coverage to the border of its ink, by walking between the texels in it and those outside. */
#include "paint/shape/trace.h"

#include "paint/painter.h"

typedef struct tracer {
    const gk_sprite *sprite;
    int full;         /* the greatest coverage */
    bool hard;        /* every texel is full or clear */
    uint8_t *visited; /* for each texel, whether a loop has run along its top */
    gk_shape *shape;
} tracer;

/* A texel in the ink, and the heading along one of its sides that has the texel on the right. */
typedef struct walker {
    int32_t x, y, dx, dy;
} walker;

static bool is_ink(const tracer *t, int32_t x, int32_t y)
{
    return 2 * gk_coverage_at(&t->sprite->bitmap, x, y) > t->full;
}

/* The next side. Texels that meet only at a corner get separate loops. */
static walker step(const tracer *t, walker w)
{
    if (!is_ink(t, w.x + w.dx, w.y + w.dy))
        return (walker){w.x, w.y, -w.dy, w.dx};
    if (is_ink(t, w.x + w.dx + w.dy, w.y + w.dy - w.dx))
        return (walker){w.x + w.dx + w.dy, w.y + w.dy - w.dx, w.dy, -w.dx};
    return (walker){w.x + w.dx, w.y + w.dy, w.dx, w.dy};
}

/* The point of the loop for one side of a texel. In a hard picture it is the side's end. Otherwise
 * it is the side's middle, moved outward so far that the ink in the two texels keeps its area. */
static gk_point place(const tracer *t, walker w)
{
    gk_point centre = {(float)(t->sprite->left + w.x) + 0.5F, (float)(t->sprite->top + w.y) + 0.5F};
    gk_point heading = {(float)w.dx, (float)w.dy}, outward = {heading.y, -heading.x};
    if (t->hard)
        return gk_moved(gk_moved(centre, outward, 0.5F), heading, 0.5F);
    int both = gk_coverage_at(&t->sprite->bitmap, w.x, w.y) +
               gk_coverage_at(&t->sprite->bitmap, w.x + w.dy, w.y - w.dx);
    return gk_moved(centre, outward, GK_CLAMP((float)both / (float)t->full - 0.5F, 0.1F, 0.9F));
}

static gk_status trace_loop(const tracer *t, int32_t x, int32_t y)
{
    gk_shape *shape = t->shape;
    size_t first = shape->count;
    walker w = {x, y, 1, 0};
    do {
        if (w.dx == 1)
            t->visited[(size_t)w.y * (size_t)t->sprite->bitmap.width + (size_t)w.x] = true;
        walker next = step(t, w);
        if (!t->hard || next.dx != w.dx)
            GK_TRY(GK_PUSH(shape, (gk_shape_piece){.from = place(t, w),
                                                   .opens_loop = shape->count == first,
                                                   .smooth_from = !t->hard,
                                                   .smooth_to = !t->hard}));
        w = next;
    } while (w.x != x || w.y != y || w.dx != 1);
    gk_loop_close(shape, first, shape->count);
    return GK_OK;
}

gk_status gk_shape_from_coverage(gk_painter *painter, const gk_sprite *coverage, gk_shape *shape)
{
    const gk_bitmap *bitmap = &coverage->bitmap;
    size_t count = gk_bitmap_bytes(bitmap);
    if (!GK_SCRATCH(&painter->visited, count))
        return GK_NO_MEMORY;
    uint8_t full = 0, partial = 0;
    for (size_t i = 0; i < count; i++) {
        full = GK_MAX(full, bitmap->texels[i]);
        partial |= bitmap->texels[i] != 0 && bitmap->texels[i] != 255;
    }
    tracer t = {coverage, full, !partial, memset(painter->visited.items, 0, count), shape};
    shape->count = 0;
    size_t width = (size_t)bitmap->width;
    const uint8_t *texels = bitmap->texels;
    /* A loop starts at each texel of ink that has none above it, unless one has passed there. */
    for (size_t i = 0; i < count; i++)
        if (2 * texels[i] > full && (i < width || 2 * texels[i - width] <= full) && !t.visited[i])
            GK_TRY(trace_loop(&t, (int32_t)(i % width), (int32_t)(i / width)));
    return GK_OK;
}
