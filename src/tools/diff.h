/* Listing what changed between two descriptors. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"
#include "base/pool.h"

/* Appends one line for each difference, unless `only_totals`, and a last one that counts them.
 * Gives GK_DIFFERENT when anything differs but the packing. Pages that cannot be read get a
 * warning, and pixels are then left out. `tolerance` is as for gk_compare, and `pool` may be NULL.
 */
gk_status gk_diff(const char *before, const char *after, int tolerance, bool only_totals,
                  gk_pool *pool, gk_diag *diag, gk_buffer *out);
