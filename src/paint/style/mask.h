/* Masks: sprites with one channel of coverage. Each `out` is a new one that the caller frees, also
 * on failure. */
#pragma once

#include "paint/forms.h"

/* A clear mask that holds the box of `sprite` with a margin, all the way along `sweep`. */
gk_status gk_mask_around(const gk_sprite *sprite, int32_t margin, gk_offset sweep, gk_sprite *out);
/* The last channel of a sprite, with a clear margin. */
gk_status gk_mask_copy(const gk_sprite *sprite, int32_t margin, gk_sprite *out);
/* Raises each texel of `to` to that of `mask`, once that is moved. */
void gk_mask_add(const gk_sprite *mask, gk_offset moved, gk_sprite *to);

/* These three work in whole texels. The first two leave each texel full or clear. */
gk_status gk_mask_spread(gk_painter *painter, const gk_sprite *mask, double width, gk_join join,
                         gk_sprite *out);
/* The result has the box of `mask`. */
gk_status gk_mask_shrink(gk_painter *painter, const gk_sprite *mask, double width, gk_join join,
                         gk_sprite *out);
/* All that a mask covers on its way along an offset. */
gk_status gk_mask_sweep(const gk_sprite *mask, gk_offset offset, gk_sprite *out);

/* Blurs with a bell-shaped filter that ends `reach` texels from its centre. 0 gives a copy. */
GK_BOTH_FORMS(gk_status, gk_mask_blur, const gk_sprite *mask, double reach, gk_sprite *out);
#define gk_mask_blur(...) GK_BEST_FORM(gk_mask_blur, __VA_ARGS__)
