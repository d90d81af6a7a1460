/* Where Unicode's rules allow a line to break. */
#pragma once

#include "base/library.h"
#include "text/symbols.h"

/* A zeroed one is empty. It can be used for one string after another. */
typedef struct gk_break_points {
    GK_ARRAY(bool) before; /* by symbol; only a drawn symbol can have a break before it */

    /* Private. */
    GK_ARRAY(uint32_t) letters;
    GK_ARRAY(char) breaks_after; /* by letter, as libunibreak gives them */
} gk_break_points;

/* With `as_written`, it goes by the original's letters and keeps each unit whole. Otherwise it goes
 * by the ids, as an engine must. Clusters must be marked. `language` may be NULL. */
gk_status gk_find_break_points(const gk_symbols *symbols, bool as_written, const char *language,
                               gk_break_points *points);
void gk_break_points_free(gk_break_points *points);

gk_library_version gk_line_breaker_version(void);
