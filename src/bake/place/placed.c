/* The third stage: where each sprite lies, on which page. */
#include "bake/place/placed.h"

#include <stdlib.h>
#include <string.h>

gk_pack_rect *gk_copy_rects(const gk_drawn *drawn)
{
    gk_pack_rect *rects = gk_zeroed(drawn->rects.count, sizeof *rects);
    if (rects && drawn->rects.count)
        memcpy(rects, drawn->rects.items, drawn->rects.count * sizeof *rects);
    return rects;
}

gk_status gk_place_afresh(const gk_drawn *drawn, const gk_pack_rules *rules, gk_pool *pool,
                          gk_placed *placed)
{
    *placed = (gk_placed){.no_room = drawn->no_room};
    if (drawn->no_room.kind != GK_FITS)
        return GK_OK;
    placed->rects = gk_copy_rects(drawn);
    if (!placed->rects)
        return GK_NO_MEMORY;
    gk_layout layout = {0};
    gk_status status = gk_pack(rules, placed->rects, drawn->rects.count, pool, &layout);
    placed->pages = layout.pages;
    if (layout.fault == GK_PACK_RECT_TOO_LARGE) {
        const gk_pack_rect *rect = &drawn->rects.items[layout.culprit];
        placed->no_room = (gk_no_room){GK_NO_ROOM_ITEM, drawn->rect_items.items[layout.culprit],
                                       .size = {rect->width, rect->height}};
    } else if (layout.fault != GK_PACK_FITS) {
        placed->no_room.kind = GK_NO_ROOM_PAGES;
    }
    return status;
}

void gk_placed_free(gk_placed *placed)
{
    free(placed->rects);
    free(placed->pages.items);
    *placed = (gk_placed){0};
}
