/* The direction of each symbol, by Unicode Standard Annex #9. */
#pragma once

#include "base/library.h"
#include "model/cpset.h"
#include "text/symbols.h"

/* A zeroed one is empty. It can be used for one string after another. */
typedef struct gk_directions {
    bool is_right_to_left; /* the first paragraph is */

    /* Private: the arrays that FriBidi works on. */
    GK_ARRAY(uint32_t) types, brackets;
    GK_ARRAY(int8_t) levels;
} gk_directions;

/* Whether the character makes its string need reordering. */
bool gk_is_right_to_left(uint32_t codepoint);
/* Whether it only steers the direction, and so has no use once the order is fixed. */
bool gk_is_direction_control(uint32_t codepoint);
/* The character that looks like this one in a mirror, or the same one. */
uint32_t gk_mirrored(uint32_t codepoint);

/* Sets each symbol's level. A paragraph takes its direction from `language`, or if that is NULL,
 * from its first strong letter. Placeholders, lone tags and `pictures` are neutral. */
gk_status gk_find_directions(gk_symbols *symbols, const char *language, const gk_cpset *pictures,
                             gk_directions *directions);
void gk_directions_free(gk_directions *directions);

gk_library_version gk_direction_finder_version(void);
