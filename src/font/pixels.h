/* FreeType's bitmaps and outlines, turned into our own types. */
#pragma once

#include "font/face.h"
#include "model/bitmap.h"
#include "model/outline.h"

/* Copies the slot's bitmap as coverage, or as RGBA with straight alpha. */
gk_status gk_slot_copy_sprite(FT_GlyphSlot slot, gk_sprite *sprite);
gk_status gk_slot_copy_outline(FT_GlyphSlot slot, int magnification, gk_outline *outline);
/* Paints `color` onto an RGBA sprite, with the coverage in `layer` as a mask. The sprite grows to
 * hold the layer. */
gk_status gk_sprite_add_layer(gk_sprite *sprite, const gk_sprite *layer, gk_color color);
