/* From a glyph's bitmap to the border of its ink. */
#pragma once

#include "paint/shape/shape.h"

/* A shape with more pieces than this is too slow to work with. Only a picture of noise has so many.
 */
enum { GK_MAX_TRACED = 1 << 18 };

/* Sets `shape` to the border of the ink in one channel of coverage: loops that do not
 * cross, with ink on their right. They follow the texels' sides if every texel is full or clear.
 * Otherwise they follow the line where coverage is half of its greatest value. */
gk_status gk_shape_from_coverage(gk_painter *painter, const gk_sprite *coverage, gk_shape *shape);
