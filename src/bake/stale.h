/* Putting into words how a baked atlas differs from the one on disk. */
#pragma once

#include "bake/build.h"
#include "model/compare.h"

/* ---- stale.c ---- */

/* Reports each kind of difference as an error at `path`, the descriptor, and each new character
 * where it was asked for. With `packing_counts`, a mere move is a difference too. */
gk_status gk_stale_explain(const gk_atlas *atlas, const gk_comparison *found, const char *path,
                           bool packing_counts, gk_diag *diag);

/* ---- stale_frames.c ---- */

enum { GK_NAMES_ONLY = -1 };

/* Compares the frames on disk with the atlas's by name, wherever they are packed, and reports those
 * that differ by more than the tolerance. With GK_NAMES_ONLY, they need only be there. An atlas
 * with no frames files agrees. */
gk_status gk_frames_review(const gk_atlas *atlas, int tolerance, gk_diag *diag, bool *agrees);
