/* The shapes that are left to place, as bit sets in order of preference. */
#include "pack/best/shapes.h"

#include <stdlib.h>

#include "pack/sort.h"

static int32_t side_of(const gk_shapes *shapes, const gk_side_index *side,
                       const gk_group_shape *shape)
{
    return side == &shapes->widths ? shape->size.width : shape->size.height;
}

/* Flips a bit in the sets from the level of one length up to that of another. */
static void flip_between(const gk_shapes *shapes, gk_side_index *side, int32_t from, int32_t to,
                         int32_t rank)
{
    for (int32_t level = GK_MIN(from, to); level < GK_MAX(from, to); level++)
        gk_flip_bit(side->sets + (size_t)level * shapes->words, rank);
}

static gk_status index_side(gk_shapes *shapes, gk_side_index *side)
{
    const gk_group_shape *all = shapes->all.items;
    for (size_t i = 0; i < shapes->all.count; i++)
        side->longest = GK_MAX(side->longest, side_of(shapes, side, &all[i]));
    side->levels = gk_zeroed((size_t)side->longest + 1, sizeof *side->levels);
    side->lengths = gk_zeroed(shapes->all.count + 1, sizeof *side->lengths);
    if (!side->levels || !side->lengths)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < shapes->all.count; i++)
        side->levels[side_of(shapes, side, &all[i])] = 1;
    for (int32_t length = 1; length <= side->longest; length++) {
        if (side->levels[length])
            side->lengths[++side->level_count] = length;
        side->levels[length] = (uint16_t)side->level_count;
    }
    side->sets = gk_zeroed(((size_t)side->level_count + 1) * shapes->words, sizeof *side->sets);
    if (!side->sets)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < shapes->all.count; i++)
        flip_between(shapes, side, gk_level(side, side_of(shapes, side, &all[i])),
                     side->level_count + 1, all[i].rank);
    return GK_OK;
}

static gk_status list_shapes(gk_shapes *shapes, const gk_tiling *tiling)
{
    for (int32_t i = 0; (size_t)i < tiling->group_count; i++) {
        const gk_tiling_group *group = &tiling->groups[i];
        int32_t at = (int32_t)shapes->all.count;
        bool turns = group->other.width > 0;
        if (group->left > 0)
            GK_TRY(GK_PUSH(&shapes->all, (gk_group_shape){group->size, i, at + turns, 0, false}));
        if (group->left > 0 && turns)
            GK_TRY(GK_PUSH(&shapes->all, (gk_group_shape){group->other, i, at, 0, true}));
    }
    return GK_OK;
}

static gk_status rank_shapes(gk_shapes *shapes)
{
    size_t count = shapes->all.count;
    shapes->ranked = gk_zeroed(count, sizeof *shapes->ranked);
    gk_keyed *keyed = gk_zeroed(count, sizeof *keyed);
    gk_status status = shapes->ranked && keyed ? GK_OK : GK_NO_MEMORY;
    for (uint32_t i = 0; status == GK_OK && i < count; i++) {
        gk_size size = shapes->all.items[i].size;
        keyed[i] = (gk_keyed){~(uint64_t)(size.width + size.height), i};
    }
    if (status == GK_OK)
        status = gk_sort_keyed(keyed, count);
    for (int32_t rank = 0; status == GK_OK && (size_t)rank < count; rank++) {
        shapes->ranked[rank] = (int32_t)keyed[rank].id;
        shapes->all.items[keyed[rank].id].rank = rank;
    }
    free(keyed);
    return status;
}

gk_status gk_shapes_init(gk_shapes *shapes, const gk_tiling *tiling)
{
    GK_TRY(list_shapes(shapes, tiling));
    if (shapes->all.count > GK_MOST_SHAPES)
        shapes->all.count = 0;
    shapes->words = (shapes->all.count + 63) / 64;
    GK_TRY(rank_shapes(shapes));
    GK_TRY(index_side(shapes, &shapes->widths));
    return index_side(shapes, &shapes->heights);
}

static void free_side(gk_side_index *side)
{
    free(side->levels);
    free(side->lengths);
    free(side->sets);
}

void gk_shapes_free(gk_shapes *shapes)
{
    free(shapes->all.items);
    free(shapes->ranked);
    free_side(&shapes->widths);
    free_side(&shapes->heights);
}

int64_t gk_shapes_swap_ranks(gk_shapes *shapes, int32_t a, int32_t b)
{
    gk_group_shape *first = &shapes->all.items[a], *second = &shapes->all.items[b];
    gk_side_index *sides[] = {&shapes->widths, &shapes->heights};
    int64_t steps = 0;
    for (size_t i = 0; i < GK_COUNT(sides); i++) {
        int32_t from = gk_level(sides[i], side_of(shapes, sides[i], first));
        int32_t to = gk_level(sides[i], side_of(shapes, sides[i], second));
        flip_between(shapes, sides[i], from, to, first->rank);
        flip_between(shapes, sides[i], from, to, second->rank);
        steps += abs(from - to);
    }
    int32_t rank = first->rank;
    first->rank = second->rank;
    second->rank = rank;
    shapes->ranked[first->rank] = a;
    shapes->ranked[second->rank] = b;
    return steps;
}

int32_t gk_least_side(const gk_shapes *shapes, const gk_side_index *side, const uint64_t *set,
                      int32_t *level)
{
    for (;; ++*level)
        for (size_t i = shapes->words; i-- > 0;)
            if (side->sets[(size_t)*level * shapes->words + i] & set[i])
                return side->lengths[*level];
}
