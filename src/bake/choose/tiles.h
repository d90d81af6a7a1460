/* Loading the images of a style's paints. */
#pragma once

#include "base/glob.h"
#include "model/recipe.h"

/* At the atlas's scale. A paint with no image has an empty one. */
typedef struct gk_tiles {
    gk_bitmap by_paint[GK_PAINTS];
} gk_tiles;

/* The caller frees `tiles`, also on failure. */
gk_status gk_tiles_load(const gk_finder *finder, const gk_recipe *recipe, gk_tiles *tiles);
void gk_tiles_free(gk_tiles *tiles);
