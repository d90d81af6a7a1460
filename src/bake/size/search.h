/* Finding the largest size at which one atlas fits its pages. */
#pragma once

#include "bake/place/placed.h"

/* One size, drawn and packed. Its sprites are gone. A zeroed one is empty. */
typedef struct gk_trial {
    gk_drawn drawn;
    gk_placed placed;
} gk_trial;

/* Sets *size to the largest from `least` to `most` that fits, or to 0. With 0, `last` is the trial
 * of the least size that suits the fonts. The caller frees `last`, also on failure. */
gk_status gk_largest_size(const gk_bake_context *context, const gk_content *content, int32_t least,
                          int32_t most, int32_t *size, gk_trial *last);
void gk_trial_free(gk_trial *trial);

/* False when a bitmap font or a pixel font is not made for this size. */
bool gk_size_suits_the_fonts(const gk_content *content, int32_t size);
