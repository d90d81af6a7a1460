/* The rectangles of a packing in the order that they are placed, as groups of one size. */
#pragma once

#include "pack/geometry.h"

/* Which way up the rectangles that may turn are sorted and first tried. With GK_ORIENTATION_GIVEN,
 * a rectangle turns only if no page could hold it otherwise. */
typedef enum gk_orientation {
    GK_ORIENTATION_GIVEN,
    GK_ORIENTATION_WIDE,
    GK_ORIENTATION_TALL
} gk_orientation;

typedef struct gk_rect_group {
    /* In the queue's orientation, with the spacing to its right and below it. */
    gk_size size;
    gk_size other;        /* the same, turned by 90 degrees */
    int32_t first, count; /* positions in the queue */
    bool turned;          /* `size` is turned from the size that the caller gave */
    bool may_turn;
} gk_rect_group;

/* The smallest width and the smallest height in some groups: of their `size`, and of the `other` of
 * those that may turn. */
typedef struct gk_least_sizes {
    gk_size size, other;
} gk_least_sizes;

/* A zeroed queue is empty. */
typedef struct gk_queue {
    int32_t count;
    uint32_t *ids; /* the index of the rectangle at each position */
    GK_ARRAY(gk_rect_group) groups;
    gk_least_sizes *tree; /* node n covers nodes 2n and 2n + 1; group g is node leaves + g */
    size_t leaves;
} gk_queue;

/* Queues the rectangles that take room, largest first by `order`, which is not auto. Each must fit
 * the rules' largest page, turned or not, and is queued the way that fits. */
gk_status gk_queue_init(gk_queue *queue, const gk_pack_rules *rules, const gk_pack_rect *rects,
                        size_t count, gk_order order, gk_orientation orientation);
void gk_queue_free(gk_queue *queue);

/* Looks for the first group, from the index `from` on, that fits in `room`. No group before the
 * result fits. The result is the number of groups if none fits. Otherwise it nearly always fits,
 * but the search may stop early. */
size_t gk_queue_next_fit(const gk_queue *queue, size_t from, gk_size room);
