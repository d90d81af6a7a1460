/* Fuzzes the font tables that we read for kerning. The input serves both as GPOS and as `kern`. Its
 * last two bytes are an offset, and the input from there on serves as GDEF. */
#include <stdlib.h>

#include "font/kerning/legacy.h"
#include "font/kerning/pairpos.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint32_t glyphs[] = {2, 3, 3, 4, 5, 6, 7, 8, 9, 0, 300, 65535};
    static const int coordinates[] = {8192, -16384};
    gk_table table = {data, size};
    gk_members members = {0};
    gk_kern_row row = {0};
    gk_member_pairs legacy = {0};
    gk_pairpos pairpos = {.members = &members,
                          .gpos = table,
                          .gdef = gk_subtable(table, gk_u16(table, size - 2)),
                          .coordinates = coordinates,
                          .axis_count = GK_COUNT(coordinates),
                          .right_to_left = size % 2};
    if (gk_members_init(&members, glyphs, GK_COUNT(glyphs)) != GK_OK ||
        gk_kern_row_init(&row, GK_COUNT(glyphs)) != GK_OK)
        abort();
    bool flag;
    gk_status status = GK_OK;
    for (unsigned lookup = 0; lookup < 6 && status == GK_OK; lookup++)
        status = gk_pairpos_add_lookup(&pairpos, lookup, &flag);
    if (status == GK_OK)
        status = gk_legacy_list_pairs(table, &members, &legacy, &flag);
    for (size_t first = 0; first < GK_COUNT(glyphs) && status == GK_OK; first++) {
        gk_pairpos_read_row(&pairpos, first, &row);
        gk_legacy_touch_row(&legacy, first, &row);
        if (row.touched[0] >> GK_COUNT(glyphs))
            abort();
    }
    free(legacy.items);
    gk_pairpos_free(&pairpos);
    gk_kern_row_free(&row);
    gk_members_free(&members);
    return 0;
}
