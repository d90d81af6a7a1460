/* A picture of a packing: its pages side by side, and each rectangle in a color of its size. */
#pragma once

#include "model/bitmap.h"

/* Draws the packer's last run. A layout too large for one picture is drawn at 1 / *shrink. */
gk_status gk_draw_packing(const gk_packer *packer, gk_bitmap *picture, int32_t *shrink);
