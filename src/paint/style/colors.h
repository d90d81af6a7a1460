/* The colors that a paint gives to a row of texels. */
#pragma once

#include "paint/forms.h"
#include "paint/wide.h"

/* Only the same form of the blender calls these. */
#define gk_place_paint GK_THIS_FORM(gk_place_paint)
#define gk_color_row GK_THIS_FORM(gk_color_row)
#define gk_color_group_of GK_THIS_FORM(gk_color_group_of)

/* GK_LANES texels side by side, by channel. Red, green and blue are from 0 to 255, each times the
 * alpha, which is from 0 to 1. */
typedef struct gk_color_group {
    gk_floats channels[4];
} gk_color_group;

/* A paint as it lies on one glyph. Places are in pixels from the glyph's own origin. */
typedef struct gk_placed_paint {
    const gk_paint *paint;
    const gk_bitmap *tile; /* or NULL */
    gk_offset shift;
    double top, bottom; /* of the span */
    /* For a gradient at an angle: `at` in the origin, how it changes from texel to texel, and the
     * least that it takes to go from one stop to the next. */
    float start, across, down, least_step;
} gk_placed_paint;

/* `number` is that of a paint that the style has. */
gk_placed_paint gk_place_paint(const gk_brush *brush, size_t number, const gk_sprite *glyph);

/* Whether a row can have more than one color. */
static inline bool gk_varies_in_a_row(const gk_placed_paint *placed)
{
    return placed->tile || placed->least_step > 0;
}

/* Sets `count` groups, of which the first starts with the texel at (x, y). */
void gk_color_row(const gk_placed_paint *placed, int32_t x, int32_t y, size_t count,
                  gk_color_group *out);

gk_color_group gk_color_group_of(gk_color color);

/* Lays a color over a group, with a strength from 0 to 1 for each texel. */
static inline void gk_color_group_tint(gk_color_group *group, const gk_color_group *color,
                                       gk_floats strength)
{
    gk_floats kept = 1 - color->channels[3] * strength;
    for (int i = 0; i < 4; i++)
        group->channels[i] = group->channels[i] * kept + color->channels[i] * strength;
}
