/* Putting into words how a baked atlas differs from the one on disk. */
#pragma once

#include "charset/charset.h"
#include "model/compare.h"

/* Reports each kind of difference as an error at `path`, the descriptor, and each new character
 * where it was asked for. With `packing_counts`, a glyph that only moved is a difference too. */
gk_status gk_explain_differences(const gk_charset *charset, const gk_comparison *found,
                                 const char *path, bool packing_counts, gk_diag *diag);
