/* The rectangles of a packing in the order that they are placed, as groups of one size. */
#include "pack/queue.h"

#include <stdlib.h>

#include "pack/sort.h"

/* A search of the tree stops after this many nodes, and returns the place that it has reached. */
enum { MOST_NODES_SEEN = 96 };

static const gk_size no_size = {INT32_MAX, INT32_MAX};

/* Makes a group that holds only this rectangle. */
static gk_rect_group group_of_one(const gk_pack_rules *rules, const gk_pack_rect *rect,
                                  gk_orientation orientation)
{
    gk_size size = {rect->width, rect->height};
    gk_rect_group group = {.count = 1};
    if (rect->may_rotate && size.width != size.height && gk_fits(gk_turn(size), rules->max)) {
        bool must_turn = !gk_fits(size, rules->max);
        group.may_turn = !must_turn && orientation != GK_ORIENTATION_GIVEN;
        group.turned = must_turn || orientation == (size.width < size.height ? GK_ORIENTATION_WIDE
                                                                             : GK_ORIENTATION_TALL);
    }
    group.size = gk_spaced(rules, group.turned ? gk_turn(size) : size);
    group.other = gk_spaced(rules, group.turned ? size : gk_turn(size));
    return group;
}

/* Larger rectangles have smaller keys. Sides are below 2^16. */
static uint64_t sort_key(gk_size size, gk_order order)
{
    uint64_t width = (uint64_t)size.width, height = (uint64_t)size.height;
    switch (order) {
    case GK_ORDER_LONGEST_SIDE:
        return ~(GK_MAX(width, height) << 16 | GK_MIN(width, height));
    case GK_ORDER_WIDTH:
        return ~(width << 16 | height);
    case GK_ORDER_AREA:
        return ~(width * height << 16 | height);
    case GK_ORDER_PERIMETER:
        return ~((width + height) << 16 | height);
    default:
        return ~(height << 16 | width);
    }
}

static gk_status enqueue(gk_queue *queue, uint32_t id, gk_rect_group group)
{
    group.first = queue->count;
    queue->ids[queue->count++] = id;
    if (queue->groups.count > 0) {
        gk_rect_group *last = &queue->groups.items[queue->groups.count - 1];
        if (last->size.width == group.size.width && last->size.height == group.size.height &&
            last->turned == group.turned && last->may_turn == group.may_turn) {
            last->count++;
            return GK_OK;
        }
    }
    return GK_PUSH(&queue->groups, group);
}

static gk_status build_tree(gk_queue *queue)
{
    queue->leaves = 1;
    while (queue->leaves < queue->groups.count)
        queue->leaves *= 2;
    gk_least_sizes *tree = queue->tree = gk_zeroed(2 * queue->leaves, sizeof *tree);
    if (!tree)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < queue->leaves; i++)
        tree[queue->leaves + i] = (gk_least_sizes){no_size, no_size};
    for (size_t i = 0; i < queue->groups.count; i++) {
        const gk_rect_group *group = &queue->groups.items[i];
        tree[queue->leaves + i] =
            (gk_least_sizes){group->size, group->may_turn ? group->other : no_size};
    }
    for (size_t node = queue->leaves - 1; node > 0; node--)
        tree[node] =
            (gk_least_sizes){gk_least_sides(tree[2 * node].size, tree[2 * node + 1].size),
                             gk_least_sides(tree[2 * node].other, tree[2 * node + 1].other)};
    return GK_OK;
}

gk_status gk_queue_init(gk_queue *queue, const gk_pack_rules *rules, const gk_pack_rect *rects,
                        size_t count, gk_order order, gk_orientation orientation)
{
    *queue = (gk_queue){.ids = gk_zeroed(count, sizeof *queue->ids)};
    gk_keyed *keyed = gk_zeroed(count, sizeof *keyed);
    gk_status status = queue->ids && keyed ? GK_OK : GK_NO_MEMORY;
    size_t queued = 0;
    for (uint32_t id = 0; status == GK_OK && id < count; id++)
        if (gk_takes_room(&rects[id]))
            keyed[queued++] =
                (gk_keyed){sort_key(group_of_one(rules, &rects[id], orientation).size, order), id};
    if (status == GK_OK)
        status = gk_sort_keyed(keyed, queued);
    for (size_t i = 0; status == GK_OK && i < queued; i++)
        status = enqueue(queue, keyed[i].id, group_of_one(rules, &rects[keyed[i].id], orientation));
    free(keyed);
    if (status == GK_OK)
        status = build_tree(queue);
    if (status != GK_OK)
        gk_queue_free(queue);
    return status;
}

void gk_queue_free(gk_queue *queue)
{
    free(queue->ids);
    free(queue->groups.items);
    free(queue->tree);
    *queue = (gk_queue){0};
}

static bool may_fit(const gk_least_sizes *least, gk_size room)
{
    return gk_fits(least->size, room) || gk_fits(least->other, room);
}

size_t gk_queue_next_fit(const gk_queue *queue, size_t from, gk_size room)
{
    if (from >= queue->groups.count || !may_fit(&queue->tree[1], room))
        return queue->groups.count;
    size_t node = queue->leaves + from;
    for (int seen = 0; seen < MOST_NODES_SEEN; seen++) {
        if (!may_fit(&queue->tree[node], room)) {
            node++;
            node >>= gk_lowest_bit(node); /* the largest subtree that starts after this one */
            if (node == 1)
                return queue->groups.count;
        } else if (node < queue->leaves) {
            node *= 2;
        } else {
            break;
        }
    }
    while (node < queue->leaves)
        node *= 2;
    return GK_MIN(node - queue->leaves, queue->groups.count);
}
