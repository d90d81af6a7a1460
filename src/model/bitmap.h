/* Pictures in memory: bitmaps, and sprites that know where they stand. */
#pragma once

#include "base/common.h"

typedef struct gk_size {
    int32_t width, height;
} gk_size;

typedef struct gk_color {
    uint8_t red, green, blue, alpha; /* sRGB, straight alpha */
} gk_color;

/* Rows run from the top with no gap between them. A zeroed bitmap is empty. */
typedef struct gk_bitmap {
    int32_t width, height;
    int32_t channels; /* 1: the alpha of white; 4: RGBA */
    uint8_t *texels;  /* owned, to free(); NULL when there are none */
} gk_bitmap;

/* A bitmap whose top-left corner is at (left, top) from the pen on the baseline; y runs down. */
typedef struct gk_sprite {
    gk_bitmap bitmap;
    int32_t left, top;
} gk_sprite;

/* Allocates zeroed texels. Sides are 0 or more. */
gk_status gk_bitmap_init(gk_bitmap *bitmap, int32_t width, int32_t height, int32_t channels);
void gk_bitmap_free(gk_bitmap *bitmap);

static inline size_t gk_bitmap_bytes(const gk_bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height * (size_t)bitmap->channels;
}

static inline uint8_t *gk_bitmap_at(const gk_bitmap *bitmap, int32_t x, int32_t y)
{
    return bitmap->texels +
           ((size_t)y * (size_t)bitmap->width + (size_t)x) * (size_t)bitmap->channels;
}

/* Drops the clear rows and columns at the edges, in place, and moves the corner to match. A
 * sprite with no ink becomes empty, at (0, 0). */
void gk_sprite_trim(gk_sprite *sprite);

/* Parses "#rgb", "#rrggbb" or "#rrggbbaa". */
bool gk_color_parse(const char *text, gk_color *color);

/* value * alpha / 255, rounded. */
static inline uint8_t gk_scale_by_alpha(uint8_t value, uint8_t alpha)
{
    return (uint8_t)((value * alpha + 127) / 255);
}
