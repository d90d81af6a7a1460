/* The third stage: where each sprite lies, on which page. */
#pragma once

#include "bake/draw/drawn.h"

/* A zeroed one is empty. */
typedef struct gk_placed {
    gk_no_room no_room;  /* unless it is GK_FITS, what follows means nothing */
    gk_pack_rect *rects; /* one for each of the drawn rectangles */
    gk_page_sizes pages;
    bool kept_previous;
    bool is_by_use; /* the pages were filled in the order of use */
} gk_placed;

/* Packs afresh. A drawing that had no room passes its reason on. It reports nothing, so a pool's
 * task may call it, with a NULL pool. The caller frees `placed`, also on failure. */
gk_status gk_place_afresh(const gk_drawn *drawn, const gk_pack_rules *rules, gk_pool *pool,
                          gk_placed *placed);
/* The drawn rectangles, to give to a packer and then to free(). NULL when memory runs out. */
gk_pack_rect *gk_copy_rects(const gk_drawn *drawn);
void gk_placed_free(gk_placed *placed);
