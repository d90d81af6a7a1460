/* The maximal free rectangles of one bin, after Jukka Jylänki. */
#pragma once

#include "pack/pass.h"

typedef GK_ARRAY(gk_box) gk_boxes;

/* A zeroed one has no room. Free rectangles that nothing in the queue can use are left out. */
typedef struct gk_maxrects {
    gk_boxes free;
    size_t passed;   /* so many at the front are above the sweep: see gk_maxrects_sweep */
    size_t culled;   /* how many there were after the last cull */
    gk_boxes pieces; /* scratch */
    gk_boxes beside; /* scratch */
} gk_maxrects;

gk_status gk_maxrects_open(gk_maxrects *bin, gk_size size);
void gk_maxrects_free(gk_maxrects *bin);

/* Takes a box out of the free space, while the pass's runs from `run` on are still to be placed. */
gk_status gk_maxrects_cut(gk_maxrects *bin, gk_pass *pass, size_t run, gk_box box);
/* The same for many boxes, which are sorted by their tops. It stops early if steps run out. */
gk_status gk_maxrects_sweep(gk_maxrects *bin, gk_pass *pass, const gk_box *boxes, size_t count);
