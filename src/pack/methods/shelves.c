/* Plain rows, one after another. It is the last fallback, since no input can make it slow. */
#include "pack/methods/methods.h"

gk_status gk_shelves_pass(gk_pass *pass)
{
    gk_bin_placement at = {0};
    int32_t row_bottom = 0;
    for (size_t index = 0; index < pass->queue->groups.count; index++) {
        const gk_rect_group *group = &pass->queue->groups.items[index];
        if (!gk_fits(group->size, pass->bin))
            return GK_OK;
        for (int32_t i = 0; i < group->count; i++, pass->steps++) {
            if (at.x + group->size.width > pass->bin.width)
                at = (gk_bin_placement){.y = row_bottom, .bin = at.bin};
            if (at.y + group->size.height > pass->bin.height) {
                at = (gk_bin_placement){.bin = (int16_t)(at.bin + 1)};
                row_bottom = 0;
            }
            if (at.bin == pass->bin_limit)
                return GK_OK;
            pass->placements[pass->placed] = at;
            gk_pass_count(pass, group, &at);
            gk_pack_box box = gk_cover(pass->rules, at.x, at.y, group->size);
            at.x = box.right;
            row_bottom = GK_MAX(row_bottom, box.bottom);
        }
    }
    return GK_OK;
}
