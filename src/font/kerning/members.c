/* The glyphs that kerning is read for, and one row of the result. */
#include "font/kerning/members.h"

#include <stdlib.h>

gk_status gk_members_init(gk_members *members, const uint32_t *glyphs, size_t count)
{
    *members = (gk_members){.glyphs = glyphs, .count = count};
    for (size_t i = 0; i < count; i++)
        members->glyph_end = GK_MAX(members->glyph_end, glyphs[i] + 1);
    members->first_of = gk_zeroed(members->glyph_end, sizeof *members->first_of);
    members->next_like = gk_zeroed(count, sizeof *members->next_like);
    if (!members->first_of || !members->next_like)
        return GK_NO_MEMORY;
    for (size_t i = count; i-- > 0;) {
        members->next_like[i] = members->first_of[glyphs[i]];
        members->first_of[glyphs[i]] = (uint32_t)i + 1;
    }
    return GK_OK;
}

void gk_members_free(gk_members *members)
{
    free(members->first_of);
    free(members->next_like);
}

gk_status gk_kern_row_init(gk_kern_row *row, size_t member_count)
{
    *row = (gk_kern_row){
        .units = gk_zeroed(member_count, sizeof *row->units),
        .touched = gk_zeroed(member_count / 64 + 1, sizeof *row->touched),
        .matched_in = gk_zeroed(member_count, sizeof *row->matched_in),
    };
    return row->units && row->touched && row->matched_in ? GK_OK : GK_NO_MEMORY;
}

void gk_kern_row_free(gk_kern_row *row)
{
    free(row->units);
    free(row->touched);
    free(row->matched_in);
}
