/* Plain rows, one after another: the last resort, since no input can make it slow. */
#include "pack/methods/methods.h"

gk_status gk_shelves_pass(gk_pass *pass)
{
    gk_spot at = {0};
    int32_t row_bottom = 0;
    for (size_t index = 0; index < pass->queue->runs.count; index++) {
        const gk_run *run = &pass->queue->runs.items[index];
        if (!gk_fits(run->size, pass->bin))
            return GK_OK;
        for (int32_t i = 0; i < run->count; i++, pass->steps++) {
            if (at.x + run->size.width > pass->bin.width)
                at = (gk_spot){.y = row_bottom, .bin = at.bin};
            if (at.y + run->size.height > pass->bin.height) {
                at = (gk_spot){.bin = (int16_t)(at.bin + 1)};
                row_bottom = 0;
            }
            if (at.bin == pass->bin_limit)
                return GK_OK;
            pass->spots[pass->placed] = at;
            gk_pass_count(pass, run, &at);
            gk_box box = gk_cover(pass->rules, at.x, at.y, run->size);
            at.x = box.right;
            row_bottom = GK_MAX(row_bottom, box.bottom);
        }
    }
    return GK_OK;
}
