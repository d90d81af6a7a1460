/* Effects and distance fields. Each result is a new sprite that the caller frees, empty on
 * failure, and the same on every processor. The only failure is GK_NO_MEMORY. */
#pragma once

#include "model/outline.h"
#include "model/style.h"

/* Scratch memory for one thread, kept from glyph to glyph. */
typedef struct gk_painter gk_painter;

gk_painter *gk_painter_new(void); /* NULL when memory runs out */
void gk_painter_free(gk_painter *painter);

/* A style as one atlas applies it. */
typedef struct gk_brush {
    const gk_style *style;
    double span_top, span_bottom; /* of a gradient, in pixels down from the baseline */
    bool antialias;               /* false keeps every effect's edge hard */
} gk_brush;

/* Paints a glyph with fill, outline and shadow. The result is trimmed RGBA with straight alpha, and
 * its clear texels have the color of their neighbours.
 *
 * `glyph` must have ink. It is coverage, or a color glyph, which keeps its own colors in place of
 * the fill. `outline` is the shape that it was rendered from, or NULL for a 1-bit glyph and for one
 * that has no outline. */
gk_status gk_paint_style(gk_painter *painter, const gk_brush *brush, const gk_sprite *glyph,
                         const gk_outline *outline, gk_sprite *out);

/* Makes a distance field whose values span `range` texels in all. The sprite ends where the encoded
 * true distance falls to 0. It has one channel for sdf, and four for mtsdf and for msdf, whose
 * alpha is 255. It is empty for a glyph with no ink. */
gk_status gk_paint_field(gk_painter *painter, gk_mode mode, double range, const gk_outline *outline,
                         gk_sprite *out);

/* Scales a sprite with straight alpha around the pen position, and trims it. */
gk_status gk_paint_resample(gk_painter *painter, const gk_sprite *sprite, double scale,
                            gk_sprite *out);

/* Gives each clear texel of an RGBA bitmap that touches ink the color of that ink, so that
 * filtering shows no fringe. Other clear texels become `rest`. */
void gk_paint_bleed(gk_bitmap *bitmap, gk_color rest);
