/* Pair kerning read straight from a font's tables, which is some 50 times as fast as shaping.
 *
 * The layouts are those of the OpenType specification. Any bytes are safe to pass. */
#pragma once

#include "base/array.h"
#include "font/kerning/members.h"
#include "font/table.h"

typedef struct gk_pairpos {
    const gk_members *members;
    gk_table gpos, gdef;
    const int *coordinates; /* of a variable font's instance, normalized to 2.14 */
    size_t axis_count;
    bool right_to_left; /* the first glyph is the right-hand one */

    /* The caller sets the fields above, and leaves those below zeroed. */
    GK_ARRAY(struct gk_pair_subtable) subtables;
    GK_ARRAY(struct gk_classed_member) classed;
    unsigned flags; /* of all the lookups, combined; reading a row ignores them */
} gk_pairpos;

enum { GK_LOOKUP_IGNORES_BASES = 2, GK_LOOKUP_IGNORES_LIGATURES = 4 };

/* Adds a lookup to those that are read. Sets *needs_shaping when the lookup may move a pair in a
 * way that this file does not read. GK_BAD_INPUT means that the table is larger than any real
 * font's. */
gk_status gk_pairpos_add_lookup(gk_pairpos *pairpos, unsigned index, bool *needs_shaping);
/* Adds to a row the kerning that the lookups put between `first` and each member. */
void gk_pairpos_read_row(const gk_pairpos *pairpos, size_t first, gk_kern_row *row);
void gk_pairpos_free(gk_pairpos *pairpos);
