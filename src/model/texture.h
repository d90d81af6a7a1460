/* How pages are stored, and what they look like once decoded. */
#pragma once

#include "model/bitmap.h"

typedef enum gk_pixels {
    GK_PIXELS_RGBA,
    GK_PIXELS_INDEXED,
    GK_PIXELS_GRAY,
    GK_PIXELS_GRAY_ALPHA
} gk_pixels;
typedef enum gk_compression { GK_COMPRESSION_FAST, GK_COMPRESSION_BEST } gk_compression;

/* Each has a row in image/formats.c. */
typedef enum gk_image_format { GK_IMAGE_PNG, GK_IMAGE_FORMAT_COUNT } gk_image_format;

typedef struct gk_storage {
    gk_pixels pixels;
    gk_compression compression;
    bool premultiply; /* a four-channel page already is; a one-channel page becomes so */
    gk_image_format format;
} gk_storage;

/* The color that a texel of a one-channel page decodes to. */
static inline gk_color gk_storage_color(gk_storage storage, uint8_t value)
{
    if (storage.pixels == GK_PIXELS_GRAY)
        return (gk_color){value, value, value, 255};
    uint8_t white = storage.premultiply ? value : 255;
    return (gk_color){white, white, white, value};
}

/* Writes row `y` of a page as RGBA, as its file decodes. */
void gk_storage_expand_row(gk_storage storage, const gk_bitmap *page, int32_t y, uint8_t *rgba);
