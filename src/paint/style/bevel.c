/* Lights a bevel: a surface that rises with the distance from the letter's edge.
 *
 * Its height is found at the corners of the texels, from true distances. The differences between a
 * texel's four corners give its mean slope, so ridges and mitres come out antialiased. */
#include "paint/style/bevel.h"

#include "base/maths.h"
#include "paint/field/distances.h"
#include "paint/painter.h"

/* Turns distances into heights. The slope is 1 at the edge. It falls, at first slowly, to 0 at the
 * bevel's width, where it meets the flat top. */
static void find_heights(gk_f32x4 *values, size_t count, float inset, float width)
{
    float bend = 1 / (4 * width * width * width);
    for (size_t i = 0; i < count; i++) {
        gk_f32x4 along = gk_f32x4_min(values[i] - inset, gk_f32x4_all(width));
        gk_f32x4 inside = gk_f32x4_max(along, gk_f32x4_all(0));
        values[i] = along - inside * inside * inside * inside * bend;
    }
}

gk_status gk_bevel_light(gk_painter *painter, const gk_bevel *bevel, double inset, gk_sprite *light)
{
    const gk_bitmap *bitmap = &light->bitmap;
    float width = GK_MAX((float)bevel->width, 0.001F);
    gk_corner_grid grid;
    /* A texel's corners are less than 1.5 px from any point of it. */
    GK_TRY(gk_corner_distances(painter, light, (float)inset + width + 1.5F, &grid));
    find_heights(grid.values, grid.vectors_in_a_row * (size_t)(bitmap->height + 1), (float)inset,
                 width);

    gk_direction from = gk_sin_cos_degrees(bevel->angle);
    float right = (float)-from.sin / 2, down = (float)from.cos / 2; /* where the light goes */
    for (int32_t y = 0; y < bitmap->height; y++) {
        const float *upper = (const float *)(grid.values + (size_t)y * grid.vectors_in_a_row);
        const float *lower = upper + 4 * grid.vectors_in_a_row;
        uint8_t *row = gk_bitmap_at(bitmap, 0, y);
        for (size_t x = 0, count = (size_t)bitmap->width; x < count; x++) {
            float falling = lower[x + 1] - upper[x], rising = upper[x + 1] - lower[x];
            float lit = (falling + rising) * right + (falling - rising) * down;
            row[x] = (uint8_t)(GK_FLAT + 0.5F + 127 * GK_CLAMP(lit, -1, 1));
        }
    }
    return GK_OK;
}

/* As a pixel artist does it: a texel is lit if the edge is near in the direction of the light, and
 * shaded if it is nearer in the opposite one. */
void gk_bevel_light_texels(const gk_bevel *bevel, const gk_bitmap *face, gk_bitmap *light)
{
    gk_direction from = gk_sin_cos_degrees(bevel->angle);
    double longer = GK_MAX(fabs(from.sin), fabs(from.cos));
    memset(light->texels, GK_FLAT, gk_bitmap_bytes(light));
    for (int32_t step = gk_whole_width(bevel->width); step > 0; step--) {
        int32_t right = (int32_t)lround(step * from.sin / longer);
        int32_t down = (int32_t)lround(step * -from.cos / longer);
        for (int32_t y = 0; y < face->height; y++)
            for (int32_t x = 0; x < face->width; x++) {
                bool is_lit = gk_coverage_at(face, x + right, y + down) < 128;
                bool is_shaded = gk_coverage_at(face, x - right, y - down) < 128;
                if (is_lit || is_shaded)
                    *gk_bitmap_at(light, x, y) = (uint8_t)(GK_FLAT + 127 * (is_lit - is_shaded));
            }
    }
}
