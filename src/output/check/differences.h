/* Putting into words how a baked atlas differs from the one on disk. */
#pragma once

#include "bake/bake.h"
#include "model/compare.h"

/* Reports each kind of difference as an error at `path`, the descriptor, and each new character
 * where it was asked for. With `packing_counts`, a glyph that only moved is a difference too. */
gk_status gk_explain_differences(const gk_baked *baked, const gk_comparison *found,
                                 const char *path, bool packing_counts, gk_diag *diag);

/* Adds a note when the differences are all of the kinds that a version of FreeType can make. */
void gk_note_other_freetype(const gk_recipe *recipe, const gk_descriptor *before,
                            const gk_descriptor *after, const gk_comparison *found,
                            const char *path, gk_diag *diag);
