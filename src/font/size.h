/* Setting FreeType's faces to a font's size. */
#pragma once

#include "font/state.h"

/* Opens a worker's face if it is not open yet, and sets it to the font's size. */
gk_status gk_font_prepare_face(gk_font *font, int worker);

/* The em of a strike, which is a set of bitmaps of one size, in pixels. */
double gk_strike_px(const FT_Bitmap_Size *strike);
