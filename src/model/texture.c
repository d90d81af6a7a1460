/* How pages are stored, and what they look like once decoded. */
#include "model/texture.h"

#include <string.h>

void gk_storage_expand_row(gk_storage storage, const gk_bitmap *page, int32_t y, uint8_t *rgba)
{
    const uint8_t *row = gk_bitmap_at(page, 0, y);
    if (page->channels == 4) {
        memcpy(rgba, row, (size_t)page->width * 4);
        return;
    }
    for (size_t x = 0; x < (size_t)page->width; x++) {
        gk_color color = gk_storage_color(storage, row[x]);
        memcpy(rgba + x * 4, &color, 4);
    }
}
