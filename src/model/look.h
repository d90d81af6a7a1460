/* What a glyph looks like when it is drawn at the pen. */
#pragma once

#include "model/compare.h"

/* Whether no channel of any texel differs by more than `tolerance`. Both sides have pages. */
bool gk_look_alike(const gk_subject *before, const gk_glyph *was, const gk_subject *after,
                   const gk_glyph *is, int tolerance);
