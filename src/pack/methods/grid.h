/* The boxes placed in one bin, indexed by the cells that they touch.
 *
 * Cells are about the size of an average rectangle, so time and memory depend on the number of
 * rectangles and not on their size. */
#pragma once

#include "pack/pass.h"

typedef struct gk_grid_link {
    uint32_t box, next;
} gk_grid_link;

typedef struct gk_grid {
    int shift_x, shift_y;  /* log2 of a cell's sides */
    uint32_t stride, mask; /* far cells may share a list, which costs only time */
    uint32_t *heads;       /* indexes of links; 0 ends a list */
    GK_ARRAY(gk_grid_link) links;
    GK_ARRAY(gk_pack_box) boxes;
    int64_t *steps;
} gk_grid;

/* What is known to block a rectangle at some corner. */
typedef struct gk_blockage {
    gk_size room;   /* the free space reaches at most this far right and down */
    gk_size corner; /* a rectangle that is both wider and taller than this hits something */
} gk_blockage;

/* Chooses the cell sizes for a pass, and allocates nothing. For each bin, copy the result and open
 * the copy. */
gk_grid gk_grid_plan(gk_pass *pass);
gk_status gk_grid_open(gk_grid *grid);
void gk_grid_free(gk_grid *grid);

gk_status gk_grid_add(gk_grid *grid, gk_pack_box box);
/* Whether `box` hits anything. If so, it updates `blockage`, which is about the box's top-left
 * corner. */
bool gk_grid_hits(const gk_grid *grid, gk_pack_box box, gk_blockage *blockage);
/* How far a box that hits nothing could slide. */
int32_t gk_grid_slack_left(const gk_grid *grid, gk_pack_box box);
int32_t gk_grid_slack_up(const gk_grid *grid, gk_pack_box box);
