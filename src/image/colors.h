/* Reducing a page to `texture.colors`. Clear texels stay clear, and solid ones stay solid. */
#pragma once

#include "model/texture.h"

/* Rounds some rows of a one-channel page to that many even levels. */
void gk_reduce_levels(gk_storage storage, gk_bitmap *page, int32_t top, int32_t bottom);

/* The number of the even level that is nearest to a value, and the value of a level. */
static inline uint8_t gk_level_near(uint8_t value, int32_t levels)
{
    return (uint8_t)((uint16_t)(value * (levels - 1) + 127) / 255);
}

static inline uint8_t gk_value_of_level(int32_t level, int32_t levels)
{
    return (uint8_t)((level * 255 + (levels - 1) / 2) / (levels - 1));
}

/* Chooses the colors for a whole page of four channels, and gives each texel the nearest. A page
 * that has few enough stays as it is. The only failure is GK_NO_MEMORY. */
gk_status gk_reduce_colors(gk_storage storage, gk_bitmap *page);
