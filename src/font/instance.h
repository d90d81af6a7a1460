/* Choosing one instance of a variable font. */
#pragma once

#include "font/font.h"

/* Applies the entry's `instance` and `axes`. */
gk_status gk_font_choose_instance(gk_font *font, gk_diag *diag);
