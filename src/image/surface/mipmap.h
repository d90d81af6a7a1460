/* Making each level of a texture from the one above it. */
#pragma once

#include "model/texture.h"

/* Writes row `y` of `half`, which has the size of the level after `whole`. */
void gk_mipmap_row(gk_storage storage, const gk_bitmap *whole, gk_bitmap *half, int32_t y);
