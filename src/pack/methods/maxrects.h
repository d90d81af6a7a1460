/* The maximal free rectangles of one bin, after Jukka Jylänki. */
#pragma once

#include "pack/pass.h"

typedef GK_ARRAY(gk_pack_box) gk_pack_boxes;

/* A zeroed struct has no free space. Free rectangles that nothing in the queue can use are left
 * out. */
typedef struct gk_maxrects {
    gk_pack_boxes free;
    /* How many at the front lie above the boxes still to come in gk_maxrects_sweep. */
    size_t passed;
    size_t culled;        /* how many were left when the useless ones were last dropped */
    gk_pack_boxes pieces; /* scratch */
    gk_pack_boxes beside; /* scratch */
} gk_maxrects;

gk_status gk_maxrects_open(gk_maxrects *bin, gk_size size);
void gk_maxrects_free(gk_maxrects *bin);

/* Takes a box out of the free space. The groups from the index `group` on are still to be
 * placed. */
gk_status gk_maxrects_cut(gk_maxrects *bin, gk_pass *pass, size_t group, gk_pack_box box);
/* The same for many boxes, which are sorted by their tops. It stops early if steps run out. */
gk_status gk_maxrects_sweep(gk_maxrects *bin, gk_pass *pass, const gk_pack_box *boxes,
                            size_t count);
