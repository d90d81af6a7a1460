/* Pair kerning read straight from a font's tables, which is some 50 times as fast as shaping.
 *
 * The layouts are those of the OpenType specification. Any bytes are safe to pass. */
#pragma once

#include "base/array.h"
#include "font/table.h"

/* ---- members.c ---- */

/* The glyphs that pairs are wanted for. Members are numbered, and several may be one glyph. */
typedef struct gk_members {
    const uint32_t *glyphs;
    size_t count;
    uint32_t glyph_end;  /* above the highest */
    uint32_t *first_of;  /* by glyph: its first member plus 1, or 0 */
    uint32_t *next_like; /* by member: the next with the same glyph plus 1, or 0 */
} gk_members;

/* Glyphs are below 65,536, and outlive the members. Free them on failure too. */
gk_status gk_members_init(gk_members *members, const uint32_t *glyphs, size_t count);
void gk_members_free(gk_members *members);

/* Visits each member that is this glyph. */
#define GK_EACH_MEMBER(name, members, glyph)                                                       \
    for (int64_t name = (glyph) < (members)->glyph_end ? (members)->first_of[glyph] : 0;           \
         (name)-- > 0; (name) = (members)->next_like[name])

/* What one first glyph does to every second one. Scratch memory for one thread. */
typedef struct gk_kern_row {
    int32_t *units;    /* by member */
    uint64_t *touched; /* a bit for each member that some lookup moves; other units are 0 */
    uint32_t *settled; /* by member: the turn of the lookup that last matched it */
    uint32_t turn;
} gk_kern_row;

gk_status gk_kern_row_init(gk_kern_row *row, size_t member_count);
void gk_kern_row_free(gk_kern_row *row);

static inline void gk_kern_row_touch(gk_kern_row *row, size_t member)
{
    row->touched[member / 64] |= (uint64_t)1 << (member % 64);
}

/* ---- pairpos.c: GPOS ---- */

typedef struct gk_pairpos {
    const gk_members *members;
    gk_table gpos, gdef;
    const int *coordinates; /* of a variable font's instance, normalized to 2.14 */
    size_t axis_count;
    bool right_to_left; /* the first glyph is the right-hand one */

    /* The rest starts zeroed. */
    GK_ARRAY(struct gk_pair_subtable) subtables;
    GK_ARRAY(struct gk_classed_member) classed;
    unsigned flags; /* of all the lookups together; rows take no heed of them */
} gk_pairpos;

enum { GK_LOOKUP_IGNORES_BASES = 2, GK_LOOKUP_IGNORES_LIGATURES = 4 };

/* Takes in a lookup, or sets *needs_shaping when it may move a pair in ways that are not read
 * here. GK_BAD_INPUT means a table too large to be real. */
gk_status gk_pairpos_add_lookup(gk_pairpos *pairpos, unsigned index, bool *needs_shaping);
/* Adds to a row what the lookups put between `first` and each member. */
void gk_pairpos_read_row(const gk_pairpos *pairpos, size_t first, gk_kern_row *row);
void gk_pairpos_free(gk_pairpos *pairpos);

/* ---- deltas.c ---- */

/* What a VariationIndex table adds at the pairpos's instance, in font units. */
int32_t gk_variation_delta(const gk_pairpos *pairpos, gk_table index);

/* ---- legacy.c: the `kern` table ---- */

/* Pairs of members, each as first << 32 | second, sorted. */
typedef GK_ARRAY(uint64_t) gk_member_pairs;

/* Lists the pairs that the table names. *is_whole turns false for subtables that are no lists. */
gk_status gk_legacy_list_pairs(gk_table kern, const gk_members *members, gk_member_pairs *pairs,
                               bool *is_whole);
void gk_legacy_touch_row(const gk_member_pairs *pairs, size_t first, gk_kern_row *row);
