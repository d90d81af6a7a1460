/* Making each level of a texture from the one above it. */
#pragma once

#include "image/surface/surface.h"

/* A zeroed one is empty. */
typedef struct gk_mipmaps {
    gk_bitmap levels[GK_MOST_LEVELS]; /* but for level 0, which is the page */
} gk_mipmaps;

/* Fills in an empty `out`, which the caller frees, also on failure. */
gk_status gk_mipmaps_make(const gk_page_source *page, gk_storage storage, int level_count,
                          gk_pool *pool, gk_mipmaps *out);
void gk_mipmaps_free(gk_mipmaps *mipmaps);
