/* The glyphs that kerning is read for, and one row of the result. */
#pragma once

#include "base/array.h"

/* The glyphs that pairs are wanted for. Each numbered entry is a member. Several members may be the
 * same glyph, since several characters may share one. */
typedef struct gk_members {
    const uint32_t *glyphs;
    size_t count;
    uint32_t glyph_end;  /* the highest glyph plus 1 */
    uint32_t *first_of;  /* by glyph: its first member plus 1, or 0 */
    uint32_t *next_like; /* by member: the next with the same glyph plus 1, or 0 */
} gk_members;

/* The glyphs are below 65,536, and their array must outlive the members. The caller frees the
 * members, also on failure. */
gk_status gk_members_init(gk_members *members, const uint32_t *glyphs, size_t count);
void gk_members_free(gk_members *members);

/* Visits each member that is this glyph. */
#define GK_EACH_MEMBER(name, members, glyph)                                                       \
    for (int64_t name = (glyph) < (members)->glyph_end ? (members)->first_of[glyph] : 0;           \
         (name)-- > 0; (name) = (members)->next_like[name])

/* A row: the kerning between one first glyph and every second one. It is scratch memory for one
 * thread. */
typedef struct gk_kern_row {
    int32_t *units;       /* by member */
    uint64_t *touched;    /* a bit for each member that some lookup moves; other units are 0 */
    bool is_touched;      /* whether any of those bits is set */
    uint32_t *matched_in; /* by member: the `turn` of the last lookup that matched it */
    uint32_t turn;
} gk_kern_row;

gk_status gk_kern_row_init(gk_kern_row *row, size_t member_count);
void gk_kern_row_free(gk_kern_row *row);

static inline void gk_kern_row_touch(gk_kern_row *row, size_t member)
{
    row->touched[member / 64] |= (uint64_t)1 << (member % 64);
    row->is_touched = true;
}
