/* Outlines of simple shapes, and a painter, for the tests of src/paint. */
#pragma once

#include <math.h>
#include <stdlib.h>

#include "paint/paint.h"
#include "unit.h"

/* Replaces TEST where a test needs `painter`, `outline` and `sprite`, which are freed for it. */
#define PAINT_TEST(name)                                                                           \
    static void name##_body(gk_painter *painter, gk_outline *outline, gk_sprite *sprite);          \
    TEST(name)                                                                                     \
    {                                                                                              \
        gk_painter *painter = gk_painter_new();                                                    \
        gk_outline outline = {0};                                                                  \
        gk_sprite sprite = {0};                                                                    \
        name##_body(painter, &outline, &sprite);                                                   \
        gk_bitmap_free(&sprite.bitmap);                                                            \
        free(outline.items);                                                                       \
        gk_painter_free(painter);                                                                  \
    }                                                                                              \
    static void name##_body(gk_painter *painter, gk_outline *outline __attribute__((unused)),      \
                            gk_sprite *sprite)

#define assert_near(value, expected, error)                                                        \
    do {                                                                                           \
        if (!(fabs((double)(value) - (expected)) <= (error)))                                      \
            fail_msg("%s is %g, not %g", #value, (double)(value), (double)(expected));             \
    } while (0)

#define assert_box(sprite, x, y, w, h)                                                             \
    do {                                                                                           \
        assert_int_equal((sprite)->left, x);                                                       \
        assert_int_equal((sprite)->top, y);                                                        \
        assert_int_equal((sprite)->bitmap.width, w);                                               \
        assert_int_equal((sprite)->bitmap.height, h);                                              \
    } while (0)

/* Runs the statement that follows with x and y at each texel, counted from the pen. */
#define EACH_TEXEL(sprite)                                                                         \
    for (int32_t y = (sprite)->top; y < (sprite)->top + (sprite)->bitmap.height; y++)              \
        for (int32_t x = (sprite)->left; x < (sprite)->left + (sprite)->bitmap.width; x++)

/* The texel at a place counted from the pen, or a clear one. */
static inline const uint8_t *texel_at(const gk_sprite *sprite, int32_t x, int32_t y)
{
    static const uint8_t clear[4];
    x -= sprite->left;
    y -= sprite->top;
    bool within = x >= 0 && y >= 0 && x < sprite->bitmap.width && y < sprite->bitmap.height;
    return within ? gk_bitmap_at(&sprite->bitmap, x, y) : clear;
}

static inline void add_polygon(gk_outline *outline, size_t count, const gk_point *points)
{
    for (size_t i = 0; i < count; i++)
        assert_ok(GK_PUSH(outline, (gk_segment){{points[i], points[(i + 1) % count]}, 1, i == 0}));
}

/* Swap `left` and `right` to wind it the other way. */
static inline void add_rectangle(gk_outline *outline, float left, float top, float right,
                                 float bottom)
{
    add_polygon(outline, 4,
                (gk_point[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}});
}

/* Four cubics, which stay at most 0.03% of the radius away from the true circle. */
static inline void add_circle(gk_outline *outline, float x, float y, float radius)
{
    const float handle = 0.5522847F;
    gk_point a = {radius, 0};
    for (int i = 0; i < 4; i++) {
        gk_point b = {-a.y, a.x};
        gk_segment arc = {{{x + a.x, y + a.y},
                           {x + a.x + b.x * handle, y + a.y + b.y * handle},
                           {x + b.x + a.x * handle, y + b.y + a.y * handle},
                           {x + b.x, y + b.y}},
                          3,
                          i == 0};
        assert_ok(GK_PUSH(outline, arc));
        a = b;
    }
}

/* One contour of lines and curves between random points of a grid with `steps` to its side. */
static inline void add_scribble(gk_outline *outline, uint64_t *seed, int count, int steps,
                                float side)
{
    gk_point start = {0}, pen = {0};
    for (int i = 0; i < count; i++) {
        gk_segment segment = {.degree = (uint8_t)random_in(seed, 1, 3), .starts_contour = i == 0};
        for (int j = 0; j < 4; j++) {
            segment.points[j].x = (float)random_in(seed, 0, steps) * side / (float)steps;
            segment.points[j].y = (float)random_in(seed, 0, steps) * side / (float)steps;
        }
        if (i == 0)
            start = pen = segment.points[0];
        segment.points[0] = pen;
        if (i == count - 1)
            segment.points[segment.degree] = start;
        pen = segment.points[segment.degree];
        assert_ok(GK_PUSH(outline, segment));
    }
}

/* The distance from a point to a rectangle's border, positive inside. */
static inline double depth_in_rectangle(double x, double y, double left, double top, double right,
                                        double bottom)
{
    double dx = fmax(left - x, x - right), dy = fmax(top - y, y - bottom);
    return dx > 0 && dy > 0 ? -hypot(dx, dy) : -fmax(dx, dy);
}
