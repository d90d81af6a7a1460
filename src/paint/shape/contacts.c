/* Finds the pieces of a shape that come near one another. It compares the bounding boxes of blocks
 * of four pieces first, and then those of the pieces. */
#include "paint/shape/contacts.h"

#include "paint/painter.h"
#include "paint/wide.h"

/* Bounding boxes, with an array for each side. The arrays end with empty boxes, up to a whole
 * vector. */
typedef struct boxes {
    float *left, *top, *right, *bottom;
} boxes;

/* Some of them, one in each lane. */
typedef struct box_lanes {
    gk_floats left, top, right, bottom;
} box_lanes;

static size_t whole_vectors(size_t count)
{
    return (count + GK_LANES - 1) / GK_LANES * GK_LANES;
}

static boxes make_boxes(float *memory, size_t count)
{
    size_t room = whole_vectors(count);
    boxes all = {memory, memory + room, memory + 2 * room, memory + 3 * room};
    for (size_t i = count; i < room; i++) {
        all.left[i] = all.top[i] = INFINITY;
        all.right[i] = all.bottom[i] = -INFINITY;
    }
    return all;
}

static void find_boxes(const gk_shape *shape, float margin, boxes pieces, boxes blocks)
{
    for (size_t i = 0; i < shape->count; i++) {
        gk_point a = shape->items[i].from, b = shape->items[i].to;
        pieces.left[i] = GK_MIN(a.x, b.x) - margin;
        pieces.top[i] = GK_MIN(a.y, b.y) - margin;
        pieces.right[i] = GK_MAX(a.x, b.x) + margin;
        pieces.bottom[i] = GK_MAX(a.y, b.y) + margin;
    }
    for (size_t i = 0; i < shape->count; i += 4) {
        gk_f32x4 least = gk_f32x4_all(INFINITY);
        for (size_t j = i; j < i + 4; j++)
            least = gk_f32x4_min(least, (gk_f32x4){pieces.left[j], pieces.top[j], -pieces.right[j],
                                                   -pieces.bottom[j]});
        blocks.left[i / 4] = least[0];
        blocks.top[i / 4] = least[1];
        blocks.right[i / 4] = -least[2];
        blocks.bottom[i / 4] = -least[3];
    }
}

/* A bit for each lane in which the boxes overlap. */
static inline unsigned overlaps(const box_lanes *a, const box_lanes *b)
{
    return gk_ints_bits((b->left <= a->right) & (b->right >= a->left) & (b->top <= a->bottom) &
                        (b->bottom >= a->top));
}

static inline gk_floats vector_at(const float *values)
{
    return *(const gk_floats *)values;
}

/* Four values, in each four lanes. */
static inline gk_floats four_at(const float *values)
{
    return gk_floats_of_fours(*(const gk_f32x4 *)values, *(const gk_f32x4 *)values);
}

/* A value for each four lanes. */
static inline gk_floats spread_at(const float *values)
{
    return gk_floats_of_fours(gk_f32x4_all(values[0]), gk_f32x4_all(values[GK_FOURS - 1]));
}

static inline gk_floats one_at(const float *value)
{
    return gk_floats_all(*value);
}

static inline box_lanes load(gk_floats (*how)(const float *), boxes all, size_t index)
{
    return (box_lanes){how(all.left + index), how(all.top + index), how(all.right + index),
                       how(all.bottom + index)};
}

/* A bit for each piece of a block, with each piece of another. */
static inline unsigned pair_bits(const box_lanes own[4 / GK_FOURS], boxes pieces, size_t later)
{
    box_lanes others = load(four_at, pieces, 4 * later);
    unsigned hits = 0;
    for (int i = 0; i < 4 / GK_FOURS; i++)
        hits |= overlaps(&own[i], &others) << (GK_LANES * i);
    return hits;
}

/* The same bits for the pairs that are no contact: a piece with the next one in its loop, unless
 * that one turns by more than a right angle. The upper 16 bits are for the next block. */
static unsigned neighbor_bits(const gk_shape *shape, size_t block)
{
    static const uint8_t bit_of_next[] = {1, 6, 11, 16 + 12};
    unsigned bits = 0;
    for (size_t i = 4 * block; i < GK_MIN(4 * block + 4, shape->count - 1); i++) {
        const gk_shape_piece *piece = &shape->items[i];
        bool goes_on =
            !piece[1].opens_loop & (gk_dot(gk_heading(piece), gk_heading(piece + 1)) >= 0);
        bits |= (unsigned)goes_on << bit_of_next[i % 4];
    }
    return bits;
}

static gk_status pair_block(gk_painter *painter, const gk_shape *shape, boxes pieces, boxes blocks,
                            size_t block)
{
    enum { EACH_PAIR_ONCE = 0x08CE };
    box_lanes whole = load(one_at, blocks, block), own[4 / GK_FOURS];
    for (size_t i = 0; i < GK_COUNT(own); i++)
        own[i] = load(spread_at, pieces, 4 * block + i * GK_FOURS);
    unsigned neighbors = neighbor_bits(shape, block);
    const unsigned wanted[] = {EACH_PAIR_ONCE & ~neighbors, ~neighbors >> 16, 0xFFFF};
    size_t block_count = (shape->count + 3) / 4;
    for (size_t first = block - block % 64; first < block_count; first += 64) {
        uint64_t nearby = 0;
        for (size_t i = GK_MAX(first, block - block % GK_LANES);
             i < GK_MIN(first + 64, block_count); i += GK_LANES) {
            box_lanes others = load(vector_at, blocks, i);
            nearby |= (uint64_t)overlaps(&whole, &others) << (i - first);
        }
        if (!GK_RESERVE(&painter->contacts, 64 * 16))
            return GK_NO_MEMORY;
        for (nearby &= first <= block ? UINT64_MAX << block % 64 : UINT64_MAX; nearby;
             nearby &= nearby - 1) {
            size_t later = first + (size_t)gk_lowest_bit(nearby);
            unsigned hits = pair_bits(own, pieces, later) & wanted[GK_MIN(later - block, 2U)];
            for (; hits; hits &= hits - 1) {
                size_t bit = (size_t)gk_lowest_bit(hits);
                painter->contacts.items[painter->contacts.count++] =
                    (gk_contact){(uint32_t)(4 * block + bit / 4), (uint32_t)(4 * later + bit % 4)};
            }
        }
    }
    return GK_OK;
}

gk_status GK_THIS_FORM(gk_contacts_find)(gk_painter *painter, const gk_shape *shape, float gap)
{
    size_t block_count = (shape->count + 3) / 4, piece_room = 4 * whole_vectors(shape->count);
    float *memory =
        gk_vector_scratch(painter, (piece_room + 4 * whole_vectors(block_count)) * sizeof *memory);
    if (!memory)
        return GK_NO_MEMORY;
    boxes pieces = make_boxes(memory, shape->count),
          blocks = make_boxes(memory + piece_room, block_count);
    find_boxes(shape, gap * 0.51F, pieces, blocks);
    painter->contacts.count = 0;
    for (size_t block = 0; block < block_count && painter->contacts.count <= GK_MAX_CONTACTS;
         block++)
        GK_TRY(pair_block(painter, shape, pieces, blocks, block));
    return GK_OK;
}
