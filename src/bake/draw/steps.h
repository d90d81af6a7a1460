/* The large steps of gk_draw. They need the fonts to be set to the size. */
#pragma once

#include "bake/draw/drawn.h"

/* More texels than the glyphs of any usual font need. It looks at no glyph. */
double gk_generous_area(const gk_content *content, int32_t size);
/* Finds from the outlines' bounds alone whether the atlas is far too large. */
gk_status gk_estimate_room(const gk_content *content, int32_t size, gk_no_room *no_room);

/* The untrimmed size of an image when the text has this size. */
gk_size gk_image_size_at(const gk_content *content, const gk_image *image, int32_t size);

/* The next two fill in arrays that start zeroed, or else set `no_room`. */

/* Sets `images`. */
gk_status gk_draw_images(const gk_bake_context *context, gk_drawn *drawn);
/* Sets the sprite, the advance and the hash of each of `items`. */
gk_status gk_draw_sprites(const gk_bake_context *context, bool only_advances, gk_drawn *drawn);
