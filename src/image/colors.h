/* Reducing a page to `texture.colors`. Clear texels stay clear, and solid ones stay solid. */
#pragma once

#include "image/source.h"
#include "model/texture.h"

/* The number of the even level that is nearest to a value, and the value of a level. */
static inline uint8_t gk_level_near(uint8_t value, int32_t levels)
{
    return (uint8_t)((uint16_t)(value * (levels - 1) + 127) / 255);
}

static inline uint8_t gk_value_of_level(int32_t level, int32_t levels)
{
    return (uint8_t)((level * 255 + (levels - 1) / 2) / (levels - 1));
}

/* Which color takes the place of each of a page's own. */
typedef struct gk_color_map gk_color_map;

/* Chooses the colors for a page of four channels. *map is NULL for any other page, and for one that
 * has few enough. The only failure is GK_NO_MEMORY. */
gk_status gk_color_map_new(gk_storage storage, const gk_page_source *page, gk_color_map **map);
void gk_color_map_free(gk_color_map *map);

/* Reduces a band of that page. One channel is rounded to even levels. */
void gk_reduce_colors(gk_storage storage, const gk_color_map *map, gk_bitmap *band);
