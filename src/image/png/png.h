/* PNG. Each function is as its namesake in image/image.h. */
#pragma once

#include "image/image.h"

gk_status gk_png_write(const gk_page_source *page, gk_storage storage, gk_pool *pool, gk_sink sink);
bool gk_png_size(const uint8_t *bytes, size_t size, gk_size *out);
/* It takes any color type and depth. */
gk_status gk_png_decode(const uint8_t *bytes, size_t size, const char *path, gk_diag *diag,
                        gk_bitmap *out, gk_storage *stored);
gk_status gk_png_compare(const uint8_t *bytes, size_t size, const gk_page_source *page,
                         gk_storage storage, gk_image_match *match);
