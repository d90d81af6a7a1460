/* The pairs that the legacy `kern` table lists. Any bytes are safe to pass. */
#pragma once

#include "base/array.h"
#include "font/kerning/members.h"
#include "font/table.h"

/* Pairs of members, each as first << 32 | second, sorted. */
typedef GK_ARRAY(uint64_t) gk_member_pairs;

/* Lists the pairs that the table names. Sets *is_whole to false if some subtable is not a list of
 * pairs, so that the result is incomplete. */
gk_status gk_legacy_list_pairs(gk_table kern, const gk_members *members, gk_member_pairs *pairs,
                               bool *is_whole);
void gk_legacy_touch_row(const gk_member_pairs *pairs, size_t first, gk_kern_row *row);
