/* How glyphs are painted: as coverage with a style, or as a distance field. */
#pragma once

#include "base/array.h"
#include "base/limits.h"
#include "model/bitmap.h"
#include "model/located_text.h"

typedef enum gk_mode { GK_MODE_BITMAP, GK_MODE_SDF, GK_MODE_MSDF, GK_MODE_MTSDF } gk_mode;
extern const char *const gk_mode_names[]; /* ends with NULL */

typedef enum gk_span { GK_SPAN_CAPS, GK_SPAN_LINE } gk_span;
typedef enum gk_join { GK_JOIN_ROUND, GK_JOIN_SQUARE } gk_join;

typedef struct gk_stop {
    double at; /* 0 at the start of the gradient, 1 at its end */
    gk_color color;
} gk_stop;

/* A color, a gradient or an image. A zeroed one is white. */
typedef struct gk_paint {
    GK_LIST(gk_stop) stops; /* one: solid; more: a gradient, with `at` never falling */
    gk_span span;
    double angle;          /* degrees clockwise from top-to-bottom */
    gk_located_text image; /* relative to the working folder; it takes the place of the stops */
    bool is_made_to_scale; /* the image is art for the atlas's own scale */
} gk_paint;

typedef struct gk_offset {
    int32_t right, down;
} gk_offset;

/* One outline. */
typedef struct gk_ring {
    double width; /* its own, and more than 0 */
    gk_paint paint;
    gk_join join;
    bool inside; /* within the letter; the first ring only */
} gk_ring;

typedef struct gk_shadow {
    gk_offset offset;
    double spread; /* how far the shape grows before it is blurred */
    double blur;   /* how far the blur reaches past the shadow's edge */
    gk_color color;
} gk_shadow;

typedef struct gk_bevel {
    double width;
    double angle; /* where the light comes from, in degrees clockwise from the top */
    gk_color highlight, shade;
} gk_bevel;

typedef struct gk_depth {
    gk_offset offset;
    gk_paint paint;
} gk_depth;

/* Lengths are in pixels. A zeroed style is plain white text. */
typedef struct gk_style {
    size_t ring_count, shadow_count;
    bool has_inner_shadow, has_bevel, has_depth;
    gk_paint fill;
    gk_ring rings[GK_MAX_LISTED];     /* the inner one first */
    gk_shadow shadows[GK_MAX_LISTED]; /* the top one first */
    gk_shadow inner_shadow;           /* with no spread */
    gk_bevel bevel;
    gk_depth depth;
} gk_style;

/* A style's paints have numbers: the fill's, the depth's, then one for each ring. */
enum { GK_FILL_PAINT, GK_DEPTH_PAINT, GK_RING_PAINTS, GK_PAINTS = GK_RING_PAINTS + GK_MAX_LISTED };

/* A zeroed one when the style lacks that layer. */
const gk_paint *gk_style_paint(const gk_style *style, size_t number);

/* Whether the style leaves glyphs as they are. */
bool gk_style_is_plain(const gk_style *style);

/* Whether it has only grays. An image counts as gray, since it is not yet read. */
bool gk_style_is_gray(const gk_style *style);

/* Whether a glyph's pixels depend on where it is shifted to, as with a gradient or an image. */
bool gk_style_depends_on_position(const gk_style *style);

/* The color of the outermost layer that is not a shadow, and of the outermost of all. */
gk_color gk_style_body_color(const gk_style *style);
gk_color gk_style_edge_color(const gk_style *style);

/* How far outside the letter the first `count` rings end. */
double gk_style_rings_width(const gk_style *style, size_t count);

/* How many texels a ring, a spread or a blur of this width adds without antialiasing. */
static inline int32_t gk_whole_width(double width)
{
    return width > 0 ? (int32_t)(GK_MAX(width, 1) + 0.25) : 0;
}

typedef struct gk_sides {
    int32_t up, right, down, left;
} gk_sides;

/* How many whole pixels all the layers together add to each side of a glyph. The faint end of a
 * blur may round to nothing, and then the glyph is smaller. */
gk_sides gk_style_reach(const gk_style *style, bool antialias);
