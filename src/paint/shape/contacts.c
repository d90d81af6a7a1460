/* Finds the pieces of a shape that come near one another. It compares the bounding boxes of blocks
 * of four pieces first, and then those of the pieces. */
#include "paint/shape/contacts.h"

#include "paint/painter.h"

/* Four bounding boxes, one in each lane. */
typedef struct gk_extents {
    gk_f32x4 left, top, right, bottom;
} gk_extents;

/* Puts a box in one of four lanes. Setting the first lane makes the other three empty. */
static void set_box(gk_extents *all, size_t index, gk_extent box)
{
    gk_extents *four = &all[index / 4];
    size_t lane = index % 4;
    gk_f32x4 beyond = gk_f32x4_all(INFINITY);
    if (lane == 0)
        *four = (gk_extents){beyond, beyond, -beyond, -beyond};
    four->left[lane] = box.left;
    four->top[lane] = box.top;
    four->right[lane] = box.right;
    four->bottom[lane] = box.bottom;
}

/* A bit for each of the four `others` that overlaps one box. */
static inline unsigned overlaps(const gk_extents *all, size_t index, const gk_extents *others)
{
    const gk_extents *four = &all[index / 4];
    size_t lane = index % 4;
    return gk_i32x4_bits((others->left <= four->right[lane]) & (others->right >= four->left[lane]) &
                         (others->top <= four->bottom[lane]) & (others->bottom >= four->top[lane]));
}

/* Computes the box of each piece, and of each block of four pieces. */
static void make_boxes(const gk_shape *shape, float margin, gk_extents *pieces, gk_extents *blocks)
{
    gk_extent block = {0};
    for (size_t i = 0; i < shape->count; i++) {
        gk_point a = shape->items[i].from, b = shape->items[i].to;
        gk_extent box = {GK_MIN(a.x, b.x) - margin, GK_MIN(a.y, b.y) - margin,
                         GK_MAX(a.x, b.x) + margin, GK_MAX(a.y, b.y) + margin};
        set_box(pieces, i, box);
        if (i % 4 == 0)
            block = box;
        block = (gk_extent){GK_MIN(block.left, box.left), GK_MIN(block.top, box.top),
                            GK_MAX(block.right, box.right), GK_MAX(block.bottom, box.bottom)};
        if (i % 4 == 3 || i + 1 == shape->count)
            set_box(blocks, i / 4, block);
    }
}

/* Adds the pairs between two blocks. It leaves out a piece with the next one in its loop, unless
 * that one turns by more than a right angle. */
static gk_status pair_blocks(gk_painter *painter, const gk_shape_piece *pieces, size_t block,
                             size_t later)
{
    const gk_extents *boxes = painter->boxes.items;
    if (!GK_RESERVE(&painter->contacts, 16))
        return GK_NO_MEMORY;
    unsigned hits = 0;
    for (size_t lane = 0; lane < 4; lane++)
        hits |= overlaps(boxes, block * 4 + lane, &boxes[later]) << (4 * lane);
    if (block == later)
        hits &= 0x08CE; /* each pair once, and no piece with itself */
    for (; hits; hits &= hits - 1) {
        size_t bit = (size_t)gk_lowest_bit(hits), i = block * 4 + bit / 4, j = later * 4 + bit % 4;
        gk_point before = gk_heading(&pieces[i]), after = gk_heading(&pieces[j]);
        bool goes_on = (j == i + 1) & !pieces[j].opens_loop & (gk_dot(before, after) >= 0);
        painter->contacts.items[painter->contacts.count] = (gk_contact){(uint32_t)i, (uint32_t)j};
        painter->contacts.count += !goes_on;
    }
    return GK_OK;
}

gk_status gk_contacts_find(gk_painter *painter, const gk_shape *shape, float gap)
{
    size_t block_count = (shape->count + 3) / 4, group_count = (block_count + 3) / 4;
    if (!GK_SCRATCH(&painter->boxes, block_count + group_count))
        return GK_NO_MEMORY;
    gk_extents *blocks = painter->boxes.items + block_count;
    make_boxes(shape, gap * 0.51F, painter->boxes.items, blocks);
    painter->contacts.count = 0;
    for (size_t block = 0; block < block_count && painter->contacts.count <= GK_MAX_CONTACTS;
         block++) {
        unsigned wanted = 0xFU << (block % 4);
        for (size_t group = block / 4; group < group_count; group++, wanted = 0xF)
            for (unsigned hits = overlaps(blocks, block, &blocks[group]) & wanted; hits;
                 hits &= hits - 1)
                GK_TRY(pair_blocks(painter, shape->items, block,
                                   group * 4 + (size_t)gk_lowest_bit(hits)));
    }
    return GK_OK;
}
