/* The lower edge of what is placed in a bin that fills from the top, and the gaps in it. */
#pragma once

#include "model/bitmap.h"

/* A level stretch of the edge. It ends where the next begins, and the two differ in y. */
typedef struct gk_ledge {
    int32_t x, y;
} gk_ledge;

typedef struct gk_skyline {
    /* The caller owns the array, which has room for the number of rectangles plus two. After the
     * last ledge comes the bin's bottom-right corner. */
    gk_ledge *ledges;
    int32_t count;
} gk_skyline;

/* A ledge with walls on both sides. The bin's edge is a wall as deep as the room. */
typedef struct gk_gap {
    int32_t index;
    gk_size room; /* down to the bin's bottom */
    int32_t left_wall, right_wall;
} gk_gap;

void gk_skyline_reset(gk_skyline *skyline, gk_size bin, int32_t floor);
/* Finds the narrowest gap, which the fewest shapes fit in. False when the bin is full. */
bool gk_skyline_find_gap(const gk_skyline *skyline, gk_gap *gap);
/* Fills this size in the left or the right corner of a gap. */
void gk_skyline_fill(gk_skyline *skyline, const gk_gap *gap, gk_size size, bool at_right);
