/* Solid colors, gradients and tiled images, a row at a time. */
#include "paint/style/colors.h"

#include "base/maths.h"
#include "paint/painter.h"

/* The channels of one texel, as a gk_color_group has them. */
static gk_f32x4 premultiplied(gk_color color)
{
    return (gk_f32x4){color.red, color.green, color.blue, 1} * ((float)color.alpha / 255);
}

static gk_color_group group_of(gk_f32x4 texel)
{
    return (gk_color_group){{gk_floats_all(texel[0]), gk_floats_all(texel[1]),
                             gk_floats_all(texel[2]), gk_floats_all(texel[3])}};
}

gk_color_group gk_color_group_of(gk_color color)
{
    return group_of(premultiplied(color));
}

/* As in CSS, the gradient is just long enough to reach the corners of a box. This one is as wide as
 * the glyph and as tall as the span. */
static void turn_gradient(gk_placed_paint *placed, const gk_sprite *glyph, bool antialias)
{
    gk_direction turn = gk_sin_cos_degrees(placed->paint->angle);
    double width = glyph->bitmap.width, height = placed->bottom - placed->top;
    double length = GK_MAX(fabs(width * turn.sin) + fabs(height * turn.cos), 1);
    double across = -turn.sin / length, down = turn.cos / length;
    placed->across = (float)across;
    placed->down = (float)down;
    placed->start =
        (float)(0.5 - (glyph->left + width / 2) * across - (placed->top + height / 2) * down);
    placed->least_step = (float)((antialias ? 1 : 0.001) / length);
}

gk_placed_paint gk_place_paint(const gk_brush *brush, size_t number, const gk_sprite *glyph)
{
    const gk_paint *paint = gk_style_paint(brush->style, number);
    /* A paint lies across the line, so it must not move with a shifted glyph. */
    gk_placed_paint placed = {
        .paint = paint,
        .tile = paint->image.text ? &brush->tiles[number] : NULL,
        .shift = brush->shift,
        .top = brush->spans[paint->span].top - brush->shift.down,
        .bottom = brush->spans[paint->span].bottom - brush->shift.down,
    };
    if (paint->stops.count > 1 && fmod(paint->angle, 360) != 0)
        turn_gradient(&placed, glyph, brush->antialias);
    return placed;
}

/* The color of the texels whose top is at `y`, for a paint that does not vary in a row. */
static gk_f32x4 row_color(const gk_placed_paint *placed, int32_t y)
{
    const gk_stop *stops = placed->paint->stops.items;
    size_t count = placed->paint->stops.count, next = 0;
    if (count == 0)
        return (gk_f32x4){255, 255, 255, 1};
    double span = placed->bottom - placed->top;
    double at = span > 0 ? (y + 0.5 - placed->top) / span : 0;
    while (next < count && stops[next].at <= at)
        next++;
    if (next == 0 || next == count)
        return premultiplied(stops[next ? count - 1 : 0].color);
    gk_f32x4 upper = premultiplied(stops[next - 1].color), lower = premultiplied(stops[next].color);
    double share = (at - stops[next - 1].at) / (stops[next].at - stops[next - 1].at);
    return upper + (lower - upper) * (float)share;
}

/* Starts with the first stop's color, and adds the part of each step that a texel has passed. A
 * step that is shorter than a texel is widened to one, which smooths a hard edge. */
static void turned_gradient_row(const gk_placed_paint *placed, int32_t x, int32_t y, size_t count,
                                gk_color_group *out)
{
    const gk_stop *stops = placed->paint->stops.items;
    float row_start = placed->start + ((float)y + 0.5F) * placed->down;
    gk_f32x4 before = premultiplied(stops[0].color);
    for (size_t i = 0; i < count; i++)
        out[i] = group_of(before);
    for (size_t next = 1; next < placed->paint->stops.count; next++) {
        gk_f32x4 after = premultiplied(stops[next].color);
        gk_color_group change = group_of(after - before);
        float middle = (float)(stops[next - 1].at + stops[next].at) / 2;
        float rate = 1 / GK_MAX((float)(stops[next].at - stops[next - 1].at), placed->least_step);
        gk_floats xs = (float)x + gk_lane_centers();
        for (size_t i = 0; i < count; i++, xs += (float)GK_LANES) {
            gk_floats passed = (xs * placed->across + (row_start - middle)) * rate + 0.5F;
            passed = gk_floats_min(gk_floats_max(passed, gk_floats_all(0)), gk_floats_all(1));
            for (int channel = 0; channel < 4; channel++)
                out[i].channels[channel] += change.channels[channel] * passed;
        }
        before = after;
    }
    /* Rounding in the sums must not leave a trace of a clear stop, nor pass full strength. */
    for (size_t i = 0; i < count; i++) {
        gk_floats *channels = out[i].channels, alpha = gk_floats_min(channels[3], gk_floats_all(1));
        channels[3] = alpha = gk_floats_pick(alpha > 1e-4F, alpha, gk_floats_all(0));
        for (int channel = 0; channel < 3; channel++)
            channels[channel] =
                gk_floats_min(gk_floats_max(channels[channel], gk_floats_all(0)), alpha * 255);
    }
}

static void tile_row(const gk_placed_paint *placed, int32_t x, int32_t y, size_t count,
                     gk_color_group *out)
{
    const gk_bitmap *tile = placed->tile;
    const uint8_t *row = gk_bitmap_at(tile, 0, gk_wrap(y + placed->shift.down, tile->height));
    x = gk_wrap(x + placed->shift.right, tile->width);
    for (size_t i = 0; i < GK_LANES * count; i++, x = x + 1 < tile->width ? x + 1 : 0) {
        const uint8_t *texel = row + 4 * (size_t)x;
        gk_f32x4 color = premultiplied((gk_color){texel[0], texel[1], texel[2], texel[3]});
        for (int channel = 0; channel < 4; channel++)
            out[i / GK_LANES].channels[channel][i % GK_LANES] = color[channel];
    }
}

void gk_color_row(const gk_placed_paint *placed, int32_t x, int32_t y, size_t count,
                  gk_color_group *out)
{
    if (placed->tile) {
        tile_row(placed, x, y, count, out);
    } else if (gk_varies_in_a_row(placed)) {
        turned_gradient_row(placed, x, y, count, out);
    } else {
        gk_color_group color = group_of(row_color(placed, y));
        for (size_t i = 0; i < count; i++)
            out[i] = color;
    }
}
