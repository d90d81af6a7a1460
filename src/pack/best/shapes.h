/* The shapes that are left to place, in order of preference. Bit sets find the first shape whose
 * width and height are in given ranges. */
#pragma once

#include "pack/best/state.h"

enum { GK_MOST_SHAPES = 4096, GK_SHAPE_WORDS = GK_MOST_SHAPES / 64 };

/* A shape: the size of one group's rectangles, either turned or not. */
typedef struct gk_group_shape {
    gk_size size;
    int32_t group;
    int32_t twin; /* the same group's other shape, or this one if it cannot turn */
    int32_t rank; /* its bit in every set; the lowest is preferred */
    bool turned;
} gk_group_shape;

/* For one side: set n holds the shapes whose side is among the n shortest lengths. */
typedef struct gk_side_index {
    uint16_t *levels; /* for each length up to the longest, how many lengths are at most that */
    int32_t longest;
    int32_t *lengths; /* at each level from 1 */
    int32_t level_count;
    uint64_t *sets;
} gk_side_index;

typedef struct gk_shapes {
    GK_ARRAY(gk_group_shape) all;
    int32_t *ranked; /* indexes of shapes */
    size_t words;    /* in each set */
    gk_side_index widths, heights;
} gk_shapes;

/* The shapes in `with` and not in `without`. */
typedef struct gk_band {
    const uint64_t *with, *without;
} gk_band;

/* Indexes the groups that have rectangles left, longest perimeter first. With more than
 * GK_MOST_SHAPES shapes, it indexes none. */
gk_status gk_shapes_init(gk_shapes *shapes, const gk_tiling *tiling);
void gk_shapes_free(gk_shapes *shapes);
/* Swaps the ranks of two shapes, and returns the steps that this took. */
int64_t gk_shapes_swap_ranks(gk_shapes *shapes, int32_t a, int32_t b);

/* The shortest side in a set that is not empty. The search starts at *level, and updates it. */
int32_t gk_least_side(const gk_shapes *shapes, const gk_side_index *side, const uint64_t *set,
                      int32_t *level);

static inline int32_t gk_level(const gk_side_index *side, int32_t length)
{
    return side->levels[GK_CLAMP(length, 0, side->longest)];
}

/* The shapes whose side is from `least` to `most`. */
static inline gk_band gk_band_of(const gk_shapes *shapes, const gk_side_index *side, int32_t least,
                                 int32_t most)
{
    return (gk_band){side->sets + (size_t)gk_level(side, most) * shapes->words,
                     side->sets + (size_t)gk_level(side, least - 1) * shapes->words};
}

/* The first rank that is in the set and in both bands, or -1. */
static inline int32_t gk_first_rank(const gk_shapes *shapes, const uint64_t *set, gk_band a,
                                    gk_band b)
{
    if (a.with <= a.without || b.with <= b.without)
        return -1;
    for (size_t i = 0; i < shapes->words; i++) {
        uint64_t bits = set[i] & a.with[i] & ~a.without[i] & b.with[i] & ~b.without[i];
        if (bits)
            return (int32_t)i * 64 + gk_lowest_bit(bits);
    }
    return -1;
}

static inline void gk_flip_bit(uint64_t *set, int32_t rank)
{
    set[rank >> 6] ^= (uint64_t)1 << (rank & 63);
}
