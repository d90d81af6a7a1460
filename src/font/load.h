/* Loading a font file: the part of opening a font that needs no options. */
#pragma once

#include "font/font.h"

/* Opens the face and its shaper, and nothing more. The caller frees the font, also on failure. */
gk_status gk_font_load(gk_font_cache *cache, const gk_font_entry *entry, int workers, gk_diag *diag,
                       gk_font **font);
