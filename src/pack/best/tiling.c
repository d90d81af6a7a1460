/* The tiling method: exact rows for most of the rectangles, and a search for the rest. */
#include "pack/best/tiling.h"

#include <stdlib.h>

#include "pack/best/gaps.h"
#include "pack/best/rows.h"

static gk_size in_blocks(const gk_pass *pass, gk_size size, bool round_up)
{
    int32_t align = pass->rules->align, extra = round_up ? align - 1 : 0;
    size = (gk_size){(size.width + extra) / align, (size.height + extra) / align};
    return gk_tiles_in_columns(pass) ? gk_turn(size) : size;
}

gk_status gk_tiling_pass(gk_pass *pass)
{
    gk_tiling tiling = {.pass = pass,
                        .bin = in_blocks(pass, pass->bin, false),
                        .group_count = pass->queue->groups.count};
    tiling.groups = gk_zeroed(tiling.group_count, sizeof *tiling.groups);
    if (!tiling.groups)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < tiling.group_count; i++) {
        const gk_rect_group *group = &pass->queue->groups.items[i];
        tiling.groups[i] =
            (gk_tiling_group){.size = in_blocks(pass, group->size, true), .left = group->count};
        if (group->may_turn)
            tiling.groups[i].other = in_blocks(pass, group->other, true);
    }
    pass->steps += 4 * (int64_t)pass->queue->count;
    gk_status status = gk_lay_rows(&tiling);
    if (status == GK_OK)
        status = gk_fill_gaps(&tiling);
    free(tiling.groups);
    return status;
}
