/* The font sizes that an atlas can be baked at. */
#pragma once

#include "bake/choose/content.h"
#include "base/limits.h"

/* Font sizes, ascending. */
typedef struct gk_sizes {
    int32_t items[GK_MAX_SIZE];
    size_t count;
} gk_sizes;

/* False when a bitmap font or a pixel font is not made for this size. */
bool gk_size_suits_the_fonts(const gk_content *content, int32_t size);
/* Lists those that suit the fonts, or all of them if none does. With a `scale`, the sizes are
 * those that whole numbers give at it, and `least` and `most` are such numbers. */
void gk_list_sizes(const gk_content *content, int32_t least, int32_t most, double scale,
                   gk_sizes *sizes);
