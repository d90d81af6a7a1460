/* Which pairs the legacy `kern` table names. Their amounts are measured later, by shaping. */
#include "font/kerning/legacy.h"

#include "base/limits.h"

static int compare_pairs(const void *a, const void *b)
{
    return GK_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static gk_status add_listed(gk_table list, const gk_members *members, gk_member_pairs *pairs)
{
    size_t end = GK_MIN(8 + 6 * (size_t)gk_u16(list, 0), list.size);
    for (size_t record = 8; record + 6 <= end; record += 6) {
        uint32_t left = gk_u16(list, record), right = gk_u16(list, record + 2);
        GK_EACH_MEMBER (first, members, left) {
            GK_EACH_MEMBER (second, members, right)
                GK_TRY(GK_PUSH(pairs, (uint64_t)first << 32 | (uint64_t)second));
            if (pairs->count > GK_MAX_PAIRS)
                return GK_BAD_INPUT;
        }
    }
    return GK_OK;
}

gk_status gk_legacy_list_pairs(gk_table kern, const gk_members *members, gk_member_pairs *pairs,
                               bool *is_whole)
{
    /* Apple's version has wider fields than Microsoft's. */
    bool is_apple = gk_u16(kern, 0) == 1;
    size_t count = is_apple ? gk_u32(kern, 4) : gk_u16(kern, 2), header = is_apple ? 8 : 6;
    gk_table rest = gk_subtable(kern, is_apple ? 8 : 4);
    for (size_t i = 0; i < GK_MIN(count, UINT8_MAX) && rest.size; i++) {
        if (gk_u8(rest, is_apple ? 5 : 4) == 0)
            GK_TRY(add_listed(gk_subtable(rest, header), members, pairs));
        else
            *is_whole = false;
        rest = gk_subtable(rest, is_apple ? gk_u32(rest, 0) : gk_u16(rest, 2));
    }
    gk_sort(pairs->items, pairs->count, sizeof *pairs->items, compare_pairs);
    return GK_OK;
}

void gk_legacy_touch_row(const gk_member_pairs *pairs, size_t first, gk_kern_row *row)
{
    size_t low = 0, high = pairs->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (pairs->items[middle] >> 32 < first)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < pairs->count && pairs->items[low] >> 32 == first; low++)
        gk_kern_row_touch(row, (uint32_t)pairs->items[low]);
}
