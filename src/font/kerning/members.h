/* The glyphs that kerning is read for, and one row of the result. */
#pragma once

#include "base/array.h"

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
