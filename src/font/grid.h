/* Pixel fonts: outlines that are made of square dots on a grid. */
#pragma once

#include "font/state.h"

/* How many dots a pixel font has to the em; 0 for any other font. */
int gk_font_dots_per_em(const gk_font *font);
/* Whether it is a pixel font at a size on its grid, with no antialiasing. Its glyphs are then
 * loaded unhinted, and their corners snapped to whole dots. */
bool gk_font_snaps(const gk_font *font);
void gk_font_snap(const gk_font *font, FT_Outline *outline);
