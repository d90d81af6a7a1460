/* How glyphs are painted: as coverage with a style, or as a distance field. */
#pragma once

#include "base/array.h"
#include "model/bitmap.h"

typedef enum gk_mode { GK_MODE_BITMAP, GK_MODE_SDF, GK_MODE_MSDF, GK_MODE_MTSDF } gk_mode;
extern const char *const gk_mode_names[]; /* ends with NULL */

typedef enum gk_span { GK_SPAN_CAPS, GK_SPAN_LINE } gk_span;
typedef enum gk_join { GK_JOIN_ROUND, GK_JOIN_SQUARE } gk_join;

typedef struct gk_stop {
    double at; /* 0 at the top of the span, 1 at its bottom */
    gk_color color;
} gk_stop;

/* Lengths are in pixels. A zeroed style is plain white text. */
typedef struct gk_style {
    GK_LIST(gk_stop) fill; /* none: white; one: solid; more: a gradient, with `at` never falling */
    gk_span span;
    double outline_width; /* 0 for none */
    gk_color outline_color;
    gk_join outline_join;
    bool has_shadow;
    int32_t shadow_x, shadow_y; /* right and down */
    double shadow_blur;         /* how far the blur reaches past the shadow's edge */
    gk_color shadow_color;
} gk_style;

/* Whether the style leaves glyphs as they are. */
bool gk_style_is_plain(const gk_style *style);
