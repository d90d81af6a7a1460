/* From the masks of a style's layers to one picture. */
#pragma once

#include "paint/forms.h"
#include "paint/style/layers.h"

/* Makes RGBA with straight alpha, just large enough for every mask. Clear texels get the color of
 * `rest`. The caller frees `out`, also on failure. */
GK_BOTH_FORMS(gk_status, gk_blend_layers, const gk_brush *brush, const gk_sprite *glyph,
              const gk_layers *masks, gk_color rest, gk_sprite *out);
#define gk_blend_layers(...) GK_BEST_FORM(gk_blend_layers, __VA_ARGS__)
