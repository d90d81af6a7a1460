/* Giving each shaped glyph a private-use id. */
#pragma once

#include "bake/shape/shaped.h"

/* Fills in each glyph's `drawn`. `taken` has the ids to pass over, and gains those that are given.
 * Sets *left_out to the first glyph in the strings that got no id, or to NULL. */
gk_status gk_give_ids(gk_numbered_glyphs *glyphs, bool may_pass_ffff, gk_cpset *taken,
                      const gk_numbered_glyph **left_out);
