/* The two large steps of gk_draw. Both need the fonts to be set to the size. */
#pragma once

#include "bake/draw/drawn.h"

/* Finds from the outlines' bounds alone whether the atlas is far too large. */
gk_status gk_estimate_room(const gk_content *content, int32_t size, gk_no_room *no_room);

/* Fills in each item's sprite, advance and hash, or else sets *no_room. `items` starts zeroed. */
gk_status gk_draw_sprites(const gk_bake_context *context, const gk_content *content, gk_line line,
                          bool only_advances, gk_drawn_item *items, gk_no_room *no_room);
