/* The masks of a styled glyph: how much of each texel each layer covers. */
#pragma once

#include "paint/paint.h"

/* Each has one channel. Those that the style lacks are empty. */
typedef struct gk_layers {
    gk_sprite face;                 /* what the fill covers: the ink, less a ring inside it */
    gk_sprite rings[GK_MAX_LISTED]; /* each with all that it encloses */
    gk_sprite depth;                /* likewise */
    gk_sprite shadows[GK_MAX_LISTED];
    /* These two have the face's box, and apply to the part of a texel that it covers. */
    gk_sprite inner_shadow;
    gk_sprite light; /* of the bevel; see bevel.h */
} gk_layers;

/* `glyph` and `outline` are as for gk_paint_style. The caller frees `layers`, also on failure. */
gk_status gk_layers_make(gk_painter *painter, const gk_brush *brush, const gk_sprite *glyph,
                         const gk_outline *outline, gk_layers *layers);
void gk_layers_free(gk_layers *layers);
