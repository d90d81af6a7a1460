/* One glyph's rectangle drawn onto a picture, as a GPU would draw its quad. */
#pragma once

#include "model/descriptor.h"

typedef struct gk_shader {
    gk_mode mode;
    double distance_range; /* texels */
    double scale;          /* pixels to a texel */
    bool bilinear;         /* otherwise the nearest texel */
    bool premultiplied;
    bool packed; /* a glyph may lie in one channel */
    bool gray;   /* the pages' files have no alpha, so the gray value stands for it */
} gk_shader;

/* Blends a glyph that lies inside an RGBA page over a picture with straight alpha. (x, y) is the
 * rectangle's corner before the scale. A pixel is drawn when its centre is in the rectangle. */
void gk_shader_draw(const gk_shader *shader, const gk_bitmap *page, const gk_glyph *glyph,
                    int32_t x, int32_t y, gk_bitmap *picture);
