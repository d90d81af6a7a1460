/* Lights a bevel: a surface that rises with the distance from the letter's edge.
 *
 * Its height is found at the corners of the texels, from true distances. The differences between a
 * texel's four corners give its mean slope, so ridges and mitres come out antialiased. */
#include "paint/style/bevel.h"

#include "base/maths.h"
#include "paint/field/distances.h"
#include "paint/painter.h"

/* Without antialiasing, a texel with less light or shade than this stays flat. */
#define LEAST_SLOPE 0.3F

/* Turns distances into heights. The slope is 1 at the edge. If the bevel is rounded, the slope
 * falls to 0 at its width, where it meets the flat top. */
static void find_heights(gk_f32x4 *values, size_t count, float inset, float width, bool is_rounded)
{
    float bend = is_rounded ? 1 / (4 * width * width * width) : 0;
    for (size_t i = 0; i < count; i++) {
        gk_f32x4 along = gk_f32x4_min(values[i] - inset, gk_f32x4_all(width));
        gk_f32x4 inside = gk_f32x4_max(along, gk_f32x4_all(0));
        values[i] = along - inside * inside * inside * inside * bend;
    }
}

gk_status gk_bevel_light(gk_painter *painter, const gk_bevel *bevel, double inset, bool antialias,
                         gk_sprite *light)
{
    const gk_bitmap *bitmap = &light->bitmap;
    float width = GK_MAX((float)bevel->width, 0.001F);
    gk_corner_grid grid;
    /* A texel's corners are less than 1.5 px from any point of it. */
    GK_TRY(gk_corner_distances(painter, light, (float)inset + width + 1.5F, &grid));
    find_heights(grid.values, grid.vectors_in_a_row * (size_t)(bitmap->height + 1), (float)inset,
                 width, antialias);

    gk_direction from = gk_sin_cos_degrees(bevel->angle);
    float right = (float)-from.sin / 2, down = (float)from.cos / 2; /* where the light goes */
    for (int32_t y = 0; y < bitmap->height; y++) {
        const float *upper = (const float *)(grid.values + (size_t)y * grid.vectors_in_a_row);
        const float *lower = upper + 4 * grid.vectors_in_a_row;
        uint8_t *row = gk_bitmap_at(bitmap, 0, y);
        for (size_t x = 0, count = (size_t)bitmap->width; x < count; x++) {
            float falling = lower[x + 1] - upper[x], rising = upper[x + 1] - lower[x];
            float lit = (falling + rising) * right + (falling - rising) * down;
            if (!antialias)
                lit = (float)((lit > LEAST_SLOPE) - (lit < -LEAST_SLOPE));
            row[x] = (uint8_t)(GK_FLAT + 0.5F + 127 * GK_CLAMP(lit, -1, 1));
        }
    }
    return GK_OK;
}
