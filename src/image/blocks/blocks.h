/* Pages to and from the blocks of a GPU.
 *
 * All arithmetic is on integers, so the bytes are the same on every system. A clear texel stays
 * clear, and a solid one stays solid. */
#pragma once

#include "model/texture.h"

/* Writes the row of blocks whose first row of texels is `top`. Only bc3 takes a page with four
 * channels. */
void gk_blocks_encode_row(gk_storage storage, const gk_bitmap *page, int32_t top, uint8_t *blocks);

/* The reverse. The page has four channels, or one for the alpha or the gray alone. False for ETC2
 * colors other than the white that is written here. */
bool gk_blocks_decode_row(gk_blocks kind, const uint8_t *blocks, gk_bitmap *page, int32_t top);
