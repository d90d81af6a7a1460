/* The images that are packed with the glyphs. */
#pragma once

#include "base/glob.h"
#include "model/recipe.h"

typedef struct gk_image {
    const char *path;
    const gk_image_entry *entry;
    uint32_t codepoint; /* 0 for none */
    gk_size source;     /* untrimmed */
    gk_sprite sprite;   /* its offset is from the top left of the untrimmed image */
} gk_image;

typedef GK_ARRAY(gk_image) gk_images; /* sorted by name */

/* The finder's inputs own the paths. The caller frees `images`, also on failure. */
gk_status gk_images_load(const gk_finder *finder, const gk_recipe *recipe, gk_images *images);
void gk_images_free(gk_images *images);

/* Reads and decodes a file that the config names at `asked`. */
gk_status gk_read_image_file(const char *path, gk_place asked, gk_diag *diag, gk_bitmap *bitmap);
/* The size that an image has at a scale. */
gk_size gk_scaled_size(gk_size size, double scale);
