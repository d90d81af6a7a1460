/* The rectangles of a packing in the order that they are placed, as runs of one size. */
#pragma once

#include "pack/geometry.h"

/* How the rectangles that may turn are held while they are sorted and first tried. As given, they
 * turn only if no page could hold them otherwise. */
typedef enum gk_pose { GK_POSE_GIVEN, GK_POSE_FLAT, GK_POSE_UPRIGHT } gk_pose;

typedef struct gk_run {
    gk_size size;         /* as posed, with the spacing to its right and below it */
    gk_size other;        /* the same, turned from its pose */
    int32_t first, count; /* positions in the queue */
    bool turned;          /* by its pose */
    bool may_turn;
} gk_run;

/* The least width and the least height among some runs: as posed, and of those that may turn. */
typedef struct gk_least {
    gk_size posed, turned;
} gk_least;

/* A zeroed queue is empty. */
typedef struct gk_queue {
    int32_t count;
    uint32_t *ids; /* the index of the rectangle at each position */
    GK_ARRAY(gk_run) runs;
    gk_least *tree; /* node n covers nodes 2n and 2n + 1; run r is node leaves + r */
    size_t leaves;
} gk_queue;

/* Queues the rectangles that take room, largest first by `order`, which is not auto. Each fits
 * the rules' largest page one way or the other, and is posed so that it does. */
gk_status gk_queue_init(gk_queue *queue, const gk_pack_rules *rules, const gk_pack_rect *rects,
                        size_t count, gk_order order, gk_pose pose);
void gk_queue_free(gk_queue *queue);

/* No run from `from` up to the result fits in `room`. The result is the number of runs when none
 * of the rest does, and is nearly always a run that fits otherwise. */
size_t gk_queue_next_fit(const gk_queue *queue, size_t from, gk_size room);
