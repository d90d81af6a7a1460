/* Choosing a font's character map, and turning one in an older character set into Unicode. */
#pragma once

#include "font/state.h"

/* Selects the face's Unicode or symbol map, or else fills font->converted. */
gk_status gk_font_choose_charmap(gk_font *font, gk_diag *diag);
