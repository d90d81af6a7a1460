/* From a glyph's bitmap to the border of its ink. */
#pragma once

#include "paint/shape/shape.h"

/* The same for the ink of one channel of coverage. The loops follow the texels' sides if every
 * texel is full or clear, and otherwise the line where coverage is half its greatest. */
gk_status gk_shape_from_coverage(gk_painter *painter, const gk_sprite *coverage);
