/* Measures from each texel of a field to the nearest edges.
 *
 * The bitmap is divided into quarters again and again, down to tiles of 4 by 4 texels. Each quarter
 * keeps only the edges that can be nearest to some texel of it. So the cost hardly depends on the
 * range. */
#include "paint/field/measure.h"

#include "paint/field/edges.h"
#include "paint/painter.h"

/* A tile is cut into parts of one vector each: one row, or two. */
enum { TILE = GK_TILE, PART_ROWS = GK_FOURS, PARTS = TILE / PART_ROWS };

typedef struct measurer {
    gk_field field;
    gk_bitmap bitmap;
    const gk_edge *edges;
    gk_floats *distances; /* scratch, with room for one for each edge */
} measurer;

/* The edges that can be nearest to some texel of a square. */
typedef struct shortlist {
    uint32_t *edges;
    size_t count;
} shortlist;

/* ---- Tiles ---- */

/* The centers of a tile's texels. */
typedef struct centers {
    gk_floats xs, ys[PARTS];
} centers;

static inline centers centers_of(const measurer *m, int32_t x, int32_t y)
{
    gk_f32x4 xs = (float)(m->field.sprite->left + x) + (gk_f32x4){0.5F, 1.5F, 2.5F, 3.5F};
    centers all = {.xs = gk_floats_of_fours(xs, xs)};
    for (int part = 0; part < PARTS; part++)
        all.ys[part] = (float)(m->field.sprite->top + y + part * PART_ROWS) +
                       gk_floats_of_fours(gk_f32x4_all(0.5F), gk_f32x4_all(1.5F));
    return all;
}

/* Converts distances, which are positive in the ink, to bytes. */
static inline gk_ints encode(const measurer *m, gk_floats distance)
{
    gk_floats value = 127.5F + distance * m->field.levels;
    return gk_floats_round(
        gk_floats_min(gk_floats_max(value, gk_floats_all(0)), gk_floats_all(255)));
}

static inline void store_plain_part(const measurer *m, int32_t x, int32_t y, gk_floats nearest)
{
    uint8_t *first = gk_bitmap_at(&m->bitmap, x, y);
    size_t stride = (size_t)m->bitmap.width;
    gk_floats side = gk_floats_of_fours(gk_f32x4_from_bytes(first),
                                        gk_f32x4_from_bytes(first + (PART_ROWS - 1) * stride)) -
                     1;
    gk_floats distance = gk_floats_sqrt(nearest);
    const gk_corner_grid *grid = m->field.grid;
    if (grid) {
        distance = gk_floats_signed(gk_floats_min(distance, gk_floats_all(m->field.reach)), side);
        for (size_t row = 0; row < PART_ROWS; row++)
            memcpy(&grid->values[((size_t)y + row) * grid->vectors_in_a_row + (size_t)x / TILE],
                   (const gk_f32x4 *)&distance + row, sizeof(gk_f32x4));
        return;
    }
    gk_ints values = encode(m, gk_floats_signed(distance, side));
    for (size_t row = 0; row < PART_ROWS; row++)
        gk_i32x4_store_bytes(first + row * stride, ((const gk_i32x4 *)&values)[row]);
}

static void measure_plain_tile(const measurer *m, int32_t x, int32_t y, shortlist list)
{
    centers at = centers_of(m, x, y);
    gk_floats nearest[PARTS];
    for (int part = 0; part < PARTS; part++)
        nearest[part] = gk_floats_all(INFINITY);
    for (size_t i = 0; i < list.count; i++)
        for (int part = 0; part < PARTS; part++) {
            gk_edge_offsets b = gk_edge_offsets_of(&m->edges[list.edges[i]], at.xs, at.ys[part]);
            nearest[part] = gk_floats_min(nearest[part], gk_distance_squared(b));
        }
    for (int part = 0; part < PARTS; part++)
        store_plain_part(m, x, y + part * PART_ROWS, nearest[part]);
}

/* The nearest edge so far to each texel of a part, in one channel. */
typedef struct choice {
    gk_floats rank;
    gk_floats square; /* the squared distance to the extended edge, with its sign */
} choice;

static inline void offer(choice *best, choice offered)
{
    best->square = gk_floats_pick(offered.rank < best->rank, offered.square, best->square);
    best->rank = gk_floats_min(offered.rank, best->rank);
}

static inline choice choice_of(const gk_edge *edge, gk_edge_offsets b)
{
    gk_floats square = gk_distance_squared(b), aside = b.aside * b.aside;
    b.before *= edge->ends_at_from;
    b.after *= edge->ends_at_to;
    /* Beyond a corner its two edges are equally near. The one that faces the texel must win. */
    return (choice){square - aside * (1.0F / 128),
                    gk_floats_signed(gk_distance_squared(b), b.aside)};
}

static inline void store_colored_part(const measurer *m, int32_t x, int32_t y, const choice best[3],
                                      gk_floats nearest)
{
    uint8_t *first = gk_bitmap_at(&m->bitmap, x, y);
    size_t stride = 4 * (size_t)m->bitmap.width;
    gk_f32x4 rows[2];
    for (size_t row = 0; row < 2; row++)
        memcpy(&rows[row], first + row % PART_ROWS * stride, sizeof *rows);
    gk_ints is_ink = (gk_ints)gk_floats_of_fours(rows[0], rows[1]) != 0;
    gk_floats true_distance = gk_floats_signed(gk_floats_sqrt(nearest), (gk_floats)~is_ink);
    gk_floats distances[3];
    for (int i = 0; i < 3; i++) {
        gk_floats size = gk_floats_sqrt(gk_floats_max(best[i].square, -best[i].square));
        distances[i] = gk_floats_pick(best[i].rank < m->field.reach * m->field.reach,
                                      gk_floats_signed(size, best[i].square), true_distance);
    }
    gk_ints votes = (distances[0] > 0) + (distances[1] > 0) + (distances[2] > 0);
    gk_ints agrees = (votes < -1) == is_ink;
    gk_ints channels[4] = {[3] = encode(m, true_distance)};
    for (int i = 0; i < 3; i++)
        channels[i] = encode(m, gk_floats_pick(agrees, distances[i], true_distance));
    gk_bytes texels = gk_texels_of(channels);
    for (size_t row = 0; row < PART_ROWS; row++)
        memcpy(first + row * stride, (const gk_u8x16 *)&texels + row, sizeof(gk_u8x16));
}

static void measure_colored_tile(const measurer *m, int32_t x, int32_t y, shortlist list)
{
    centers at = centers_of(m, x, y);
    gk_floats nearest[PARTS];
    choice best[PARTS][3];
    for (int part = 0; part < PARTS; part++) {
        nearest[part] = gk_floats_all(INFINITY);
        best[part][0] = best[part][1] = best[part][2] = (choice){.rank = nearest[part]};
    }
    for (size_t i = 0; i < list.count; i++) {
        const gk_edge *edge = &m->edges[list.edges[i]];
        int lower = edge->channels == GK_GREEN_AND_BLUE,
            upper = 2 - (edge->channels == GK_RED_AND_GREEN);
        for (int part = 0; part < PARTS; part++) {
            gk_edge_offsets b = gk_edge_offsets_of(edge, at.xs, at.ys[part]);
            nearest[part] = gk_floats_min(nearest[part], gk_distance_squared(b));
            choice offered = choice_of(edge, b);
            offer(&best[part][lower], offered);
            offer(&best[part][upper], offered);
        }
    }
    for (int part = 0; part < PARTS; part++)
        store_colored_part(m, x, y + part * PART_ROWS, best[part], nearest[part]);
}

/* ---- Squares ---- */

/* Fills a square that no edge comes near. */
static void saturate(const measurer *m, int32_t x, int32_t y, int32_t side)
{
    const gk_bitmap *bitmap = &m->bitmap;
    if (!m->field.colored || gk_bitmap_at(bitmap, x, y)[3] == 0)
        return;
    for (int32_t row = y; row < GK_MIN(y + side, bitmap->height); row++)
        memset(gk_bitmap_at(bitmap, x, row), 255, 4 * (size_t)GK_MIN(side, bitmap->width - x));
}

/* The centers of a square's quarters, one in each lane. */
typedef struct quarters {
    gk_floats xs, ys;
    float radius; /* to the furthest texel center of a quarter */
} quarters;

static inline quarters quarters_of(const measurer *m, int32_t x, int32_t y, int32_t half)
{
    float size = (float)half;
    gk_f32x4 across =
        (float)(m->field.sprite->left + x) + (gk_f32x4){0.5F, 1.5F, 0.5F, 1.5F} * size;
    gk_f32x4 down = (float)(m->field.sprite->top + y) + (gk_f32x4){0.5F, 0.5F, 1.5F, 1.5F} * size;
    return (quarters){gk_floats_of_fours(across, across), gk_floats_of_fours(down, down),
                      (size - 1) * 0.7072F};
}

/* Sets the measurer's distances from the quarters to each edge. Then it sets `limits`, by an edge's
 * channels: an edge that is further away cannot be the nearest to any texel of the quarter. */
static inline void find_colored_limits(const measurer *m, quarters q, shortlist list,
                                       gk_floats limits[8])
{
    gk_floats nearest[8];
    nearest[GK_RED_AND_GREEN] = nearest[GK_RED_AND_BLUE] = nearest[GK_GREEN_AND_BLUE] =
        gk_floats_all(m->field.reach - q.radius);
    for (size_t i = 0; i < list.count; i++) {
        const gk_edge *edge = &m->edges[list.edges[i]];
        m->distances[i] = gk_floats_sqrt(gk_distance_squared(gk_edge_offsets_of(edge, q.xs, q.ys)));
        nearest[edge->channels] = gk_floats_min(nearest[edge->channels], m->distances[i]);
    }
    gk_floats red = gk_floats_min(nearest[GK_RED_AND_GREEN], nearest[GK_RED_AND_BLUE]);
    gk_floats green = gk_floats_min(nearest[GK_RED_AND_GREEN], nearest[GK_GREEN_AND_BLUE]);
    gk_floats blue = gk_floats_min(nearest[GK_RED_AND_BLUE], nearest[GK_GREEN_AND_BLUE]);
    limits[GK_RED_AND_GREEN] = gk_floats_max(red, green) + 2 * q.radius;
    limits[GK_RED_AND_BLUE] = gk_floats_max(red, blue) + 2 * q.radius;
    limits[GK_GREEN_AND_BLUE] = gk_floats_max(green, blue) + 2 * q.radius;
}

/* The same for a field of one channel, with the distances and the limit squared. */
static inline void find_plain_limit(const measurer *m, quarters q, shortlist list,
                                    gk_floats limits[8])
{
    gk_floats nearest = gk_floats_all(INFINITY);
    for (size_t i = 0; i < list.count; i++) {
        const gk_edge *edge = &m->edges[list.edges[i]];
        m->distances[i] = gk_distance_squared(gk_edge_offsets_of(edge, q.xs, q.ys));
        nearest = gk_floats_min(nearest, m->distances[i]);
    }
    gk_floats limit = 2 * q.radius + gk_floats_min(gk_floats_sqrt(nearest),
                                                   gk_floats_all(m->field.reach - q.radius));
    limits[GK_ALL_COLORS] = limit * limit;
}

/* `room` is for the lists of all smaller squares in this one.
 * NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the bitmap's side */
static void measure_square(const measurer *m, int32_t x, int32_t y, int32_t side, shortlist list,
                           uint32_t *room)
{
    if (list.count == 0) {
        saturate(m, x, y, side);
        return;
    }
    if (side == TILE) {
        (m->field.colored ? measure_colored_tile : measure_plain_tile)(m, x, y, list);
        return;
    }
    int32_t half = side / 2;
    gk_floats limits[8];
    if (m->field.colored)
        find_colored_limits(m, quarters_of(m, x, y, half), list, limits);
    else
        find_plain_limit(m, quarters_of(m, x, y, half), list, limits);
    uint32_t *ends[4];
    for (size_t quarter = 0; quarter < 4; quarter++)
        ends[quarter] = room + quarter * list.count;
    for (size_t i = 0; i < list.count; i++) {
        uint32_t edge = list.edges[i];
        unsigned is_near = gk_ints_bits(m->distances[i] <= limits[m->edges[edge].channels]);
        for (int quarter = 0; quarter < 4; quarter++) {
            *ends[quarter] = edge;
            ends[quarter] += is_near >> quarter & 1;
        }
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        int32_t left = x + quarter % 2 * half, top = y + quarter / 2 * half;
        uint32_t *kept = room + (size_t)quarter * list.count;
        if (left < m->bitmap.width && top < m->bitmap.height)
            measure_square(m, left, top, half, (shortlist){kept, (size_t)(ends[quarter] - kept)},
                           room + 4 * list.count);
    }
}

gk_status GK_THIS_FORM(gk_field_measure)(gk_painter *painter, const gk_field *field)
{
    measurer m = {*field, field->sprite->bitmap, .edges = painter->edges.items};
    int32_t side = TILE;
    size_t count = painter->edges.count, room = count;
    for (; side < GK_MAX(m.bitmap.width, m.bitmap.height); side *= 2)
        room += 4 * count;
    m.distances = gk_vector_scratch(painter, count * sizeof *m.distances);
    if (!m.distances || !GK_SCRATCH(&painter->candidates, room))
        return GK_NO_MEMORY;
    uint32_t *all = painter->candidates.items;
    for (size_t i = 0; i < count; i++)
        all[i] = (uint32_t)i;
    measure_square(&m, 0, 0, side, (shortlist){all, count}, all + count);
    return GK_OK;
}
