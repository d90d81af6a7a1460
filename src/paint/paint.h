/* Effects and distance fields. Each result is a new sprite that the caller frees, empty on
 * failure, and the same on every processor. They fail only with GK_NO_MEMORY, unless they say
 * otherwise. */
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
    struct {
        double top, bottom; /* in pixels down from the baseline */
    } spans[2];             /* of a gradient, by gk_span */
    bool antialias;         /* false keeps every effect's edge hard */
    const gk_bitmap *tiles; /* RGBA, by the number of each paint that has an image */
    gk_offset shift;        /* how far the glyph will be moved; its paints stay with the pen */
} gk_brush;

/* Paints a glyph with each layer of a style. The result is trimmed RGBA with straight alpha, and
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

/* The same from the alpha of an image with ink, scaled around the pen position. GK_BAD_INPUT means
 * that the alpha has too much detail. */
gk_status gk_paint_image_field(gk_painter *painter, gk_mode mode, double range,
                               const gk_sprite *image, double scale, gk_sprite *out);

/* The size of what gk_paint_field makes, or 0 where only making the field can tell. */
gk_status gk_measure_field(gk_painter *painter, gk_mode mode, double range,
                           const gk_outline *outline, gk_size *size);

/* Scales a sprite with straight alpha around the pen position, and trims it. */
gk_status gk_paint_resample(gk_painter *painter, const gk_sprite *sprite, double scale,
                            gk_sprite *out);

typedef enum gk_resizing {
    GK_RESIZE_PICTURE, /* its edges stay as solid as they are */
    GK_RESIZE_TILE,    /* each edge goes on at the opposite one */
    GK_RESIZE_PIXELS,  /* each texel is the nearest one of the source */
} gk_resizing;

/* Stretches a whole bitmap with straight alpha to a size. Neither is empty. */
gk_status gk_paint_resize(gk_painter *painter, const gk_bitmap *bitmap, gk_size size,
                          gk_resizing how, gk_bitmap *out);

/* Gives each clear texel of an RGBA bitmap that touches ink the color of that ink, so that
 * filtering shows no fringe. Other clear texels become `rest`. */
void gk_paint_bleed(gk_bitmap *bitmap, gk_color rest);
