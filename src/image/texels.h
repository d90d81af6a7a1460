/* Rows of a page to and from the bytes of a file that does not compress them. */
#pragma once

#include "image/image.h"

/* Which byte of a texel holds each of red, green, blue and alpha. A gray has one byte for three. */
typedef struct gk_texel_layout {
    size_t bytes;
    int8_t at[4]; /* -1 for an alpha that is not there */
} gk_texel_layout;

/* Of any pixels but indexed. */
gk_texel_layout gk_texel_layout_of(gk_pixels pixels, bool blue_first);

/* As gk_image_check_colors, for any pixels but indexed. */
gk_status gk_texels_check_colors(const gk_page_source *page, gk_pixels pixels);

/* The layout can hold the row's colors. A row of four channels may be written over itself. */
void gk_texels_write_row(gk_texel_layout layout, gk_storage storage, const gk_bitmap *page,
                         int32_t y, uint8_t *out);
/* Writes `count` texels as RGBA. */
void gk_texels_read(gk_texel_layout layout, const uint8_t *texels, size_t count, uint8_t *rgba);

/* Reports an image that is past the limit on a side. */
gk_status gk_texels_check_size(gk_size size, const char *path, gk_diag *diag);
