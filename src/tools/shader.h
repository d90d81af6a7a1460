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
} gk_shader;

/* A decoded page. */
typedef struct gk_sheet {
    gk_bitmap rgba;
    bool is_gray; /* its file has no alpha, so the gray value stands for it */
} gk_sheet;

/* Blends a glyph that lies inside `sheet` over an RGBA picture with straight alpha. (x, y) is the
 * rectangle's corner before the scale. A pixel is drawn when its centre is in the rectangle. */
void gk_shader_draw(const gk_shader *shader, const gk_sheet *sheet, const gk_glyph *glyph,
                    int32_t x, int32_t y, gk_bitmap *picture);
