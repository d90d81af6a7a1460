/* Plain rows, tallest first: the last resort, since no input can make it slow. */
#include "pack/pass.h"

typedef struct packer {
    gk_pass *pass;
    int16_t bin;   /* those before it are closed */
    gk_box cursor; /* the last rectangle's right edge, and its row's top and bottom */
} packer;

static gk_status place(void *method, size_t run, gk_spot *spot, bool *placed)
{
    packer *self = method;
    gk_size size = self->pass->queue->runs.items[run].size, bin = self->pass->bin;
    if (spot->bin < self->bin)
        return GK_OK;
    if (spot->bin > self->bin)
        *self = (packer){.pass = self->pass, .bin = spot->bin};
    bool new_row = self->cursor.right + size.width > bin.width;
    spot->x = new_row ? 0 : self->cursor.right;
    spot->y = new_row ? self->cursor.bottom : self->cursor.top;
    *placed = gk_fits(size, (gk_size){bin.width - spot->x, bin.height - spot->y});
    gk_box box = gk_cover(self->pass->rules, spot->x, spot->y, size);
    box.bottom = GK_MAX(box.bottom, self->cursor.bottom);
    self->cursor = box;
    return GK_OK;
}

gk_status gk_shelves_pass(gk_pass *pass)
{
    return gk_spill(pass, place, &(packer){.pass = pass});
}
