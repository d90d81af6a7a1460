/* Prepares a shape's pieces for measuring, and gives each its channels.
 *
 * A side is the edges between two corners. Its color is a choice of two of the three channels.
 * Sides that meet must differ in color, or their corner is rounded. Sides that face each other
 * across less than a few texels should differ too: each then has a channel to itself, and the
 * stroke or gap between them keeps its width.
 *
 * The conflict between two sides measures how much it would harm them to have the same color.
 * Colors are chosen to make the total conflict between sides of the same color small. */
#include "paint/field/edges.h"

#include "paint/painter.h"
#include "paint/shape/contacts.h"

enum {
    MAX_SIDES = 512, /* a glyph with more keeps its first coloring */
    MAX_CONFLICT = 1 << 15,
    /* The conflict of sides that meet; more than all others together. */
    MEETING = MAX_SIDES * MAX_CONFLICT * 2,
    PASSES = 3,
};

/* Sides further apart than this many texels never share a cell. */
#define CONFLICT_REACH 1.5F

/* The edges from one corner to the next, which have one color. */
typedef struct gk_side {
    uint32_t next; /* in its loop */
    int color;     /* the channel that it lacks */
} gk_side;

gk_status gk_edges_make(gk_painter *painter)
{
    const gk_shape *shape = &painter->shape;
    if (!GK_SCRATCH(&painter->edges, shape->count))
        return GK_NO_MEMORY;
    painter->edges.count = shape->count;
    for (size_t i = 0; i < shape->count; i++) {
        gk_edge *edge = &painter->edges.items[i];
        *edge = (gk_edge){.from = shape->items[i].from,
                          .channels = GK_ALL_COLORS,
                          .ends_at_from = 1,
                          .ends_at_to = 1};
        edge->length = gk_unit_heading(&shape->items[i], &edge->heading);
    }
    return GK_OK;
}

/* Marks the corners of a loop. Returns how many there are, and sets *start to one of them. */
static size_t find_corners(const gk_shape_piece *pieces, gk_edge *edges, size_t count,
                           size_t *start)
{
    size_t corners = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        if ((pieces[before].smooth_to && pieces[i].smooth_from) ||
            !gk_is_corner(edges[before].heading, edges[i].heading))
            continue;
        edges[before].ends_at_to = edges[i].ends_at_from = 0;
        if (corners++ == 0)
            *start = i;
    }
    return corners;
}

/* Divides a loop into sides, with the three colors in turn. A loop with one corner is cut in three,
 * so that the corner has two sides. The caller has reserved room for the sides. */
static void add_sides(gk_painter *painter, size_t first, size_t count)
{
    gk_edge *edges = painter->edges.items + first;
    size_t start = 0, corners = find_corners(painter->shape.items + first, edges, count, &start);
    size_t base = painter->sides.count, sides = corners == 1 ? 3 : GK_MAX(corners, 1);
    for (size_t i = 0, side = 0; i < count; i++) {
        gk_edge *edge = &edges[start + i < count ? start + i : start + i - count];
        side = corners == 1 ? 3 * i / count : side + (i > 0 && edge->ends_at_from == 0);
        edge->side = (uint32_t)(base + side);
    }
    for (size_t i = 0; i < sides; i++) {
        bool is_last = i + 1 == sides;
        painter->sides.items[painter->sides.count++] =
            (gk_side){.next = (uint32_t)(is_last ? base : base + i + 1),
                      .color = is_last && i % 3 == 0 ? 1 : (int)(i % 3)};
    }
}

/* The conflict between two edges. It is greater when the space between them is longer and
 * narrower. */
static int32_t conflict_of(const gk_edge *a, const gk_edge *b)
{
    const gk_edge *shorter = a->length < b->length ? a : b, *longer = shorter == a ? b : a;
    gk_f32x4 steps = (gk_f32x4){0.125F, 0.375F, 0.625F, 0.875F} * shorter->length;
    gk_edge_offsets offsets =
        gk_edge_offsets_of(longer, shorter->from.x + steps * shorter->heading.x,
                           shorter->from.y + steps * shorter->heading.y);
    gk_f32x4 nearness =
        gk_f32x4_max(CONFLICT_REACH - gk_f32x4_sqrt(gk_distance_squared(offsets)), gk_f32x4_all(0));
    nearness *= nearness;
    float sum = nearness[0] + nearness[1] + nearness[2] + nearness[3];
    return (int32_t)(GK_MIN(sum * shorter->length, 1000) * 4);
}

typedef struct coloring {
    gk_side *sides;
    size_t count;
    int32_t *conflict;  /* of each side with each */
    int32_t *totals[3]; /* of each side with all sides of one color */
} coloring;

/* Counts a side among those of its color, or with a sign of -1 takes it out. */
static inline void add_to_totals(const coloring *c, size_t side, int32_t sign)
{
    int32_t *restrict totals = c->totals[c->sides[side].color];
    const int32_t *conflicts = &c->conflict[side * c->count];
    for (size_t i = 0; i < c->count; i++)
        totals[i] += sign * conflicts[i];
}

static void recolor(const coloring *c, size_t side, int color)
{
    if (color == c->sides[side].color)
        return;
    add_to_totals(c, side, -1);
    c->sides[side].color = color;
    add_to_totals(c, side, 1);
}

/* Gives a side and the next one the two colors with the least conflict. False if they already have
 * those colors. */
static bool improve(const coloring *c, size_t index)
{
    const gk_side *a = &c->sides[index], *b = &c->sides[a->next];
    int32_t mutual = c->conflict[index * c->count + a->next];
    int32_t least = c->totals[a->color][index] + c->totals[b->color][a->next];
    int first = a->color, second = b->color;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            int32_t total = c->totals[i][index] + c->totals[j][a->next] -
                            mutual * ((i == b->color) + (j == a->color));
            if ((i == j) == (a == b) && total < least) {
                least = total;
                first = i;
                second = j;
            }
        }
    bool changes = first != a->color || second != b->color;
    recolor(c, index, first);
    recolor(c, a->next, second);
    return changes;
}

static void measure_conflicts(const gk_painter *painter, coloring c)
{
    for (size_t i = 0; i < painter->contacts.count; i++) {
        const gk_edge *a = &painter->edges.items[painter->contacts.items[i].first];
        const gk_edge *b = &painter->edges.items[painter->contacts.items[i].second];
        if (a->side == b->side)
            continue;
        int32_t *conflict = &c.conflict[a->side * c.count + b->side];
        *conflict += conflict_of(a, b);
        c.conflict[b->side * c.count + a->side] = *conflict = GK_MIN(*conflict, MAX_CONFLICT);
    }
    for (size_t i = 0; i < c.count; i++) {
        size_t next = c.sides[i].next;
        if (next != i)
            c.conflict[i * c.count + next] = c.conflict[next * c.count + i] = MEETING;
    }
    for (size_t i = 0; i < c.count; i++)
        add_to_totals(&c, i, 1);
}

static gk_status reduce_conflicts(gk_painter *painter)
{
    size_t count = painter->sides.count;
    GK_TRY(gk_contacts_find(painter, &painter->shape, CONFLICT_REACH));
    if (!GK_SCRATCH(&painter->sums, (count + 3) * count))
        return GK_NO_MEMORY;
    int32_t *sums = memset(painter->sums.items, 0, (count + 3) * count * sizeof *sums);
    coloring c = {
        painter->sides.items, count, sums + 3 * count, {sums, sums + count, sums + 2 * count}};
    measure_conflicts(painter, c);
    bool changed = true;
    for (int pass = 0; changed && pass < PASSES; pass++) {
        changed = false;
        for (size_t i = 0; i < c.count; i++)
            changed |= improve(&c, i);
    }
    return GK_OK;
}

gk_status gk_edges_color(gk_painter *painter)
{
    const gk_shape *shape = &painter->shape;
    if (!GK_SCRATCH(&painter->sides, shape->count))
        return GK_NO_MEMORY;
    for (size_t first = 0, end; first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        add_sides(painter, first, end - first);
    }
    if (painter->sides.count <= MAX_SIDES)
        GK_TRY(reduce_conflicts(painter));
    for (size_t i = 0; i < shape->count; i++) {
        gk_edge *edge = &painter->edges.items[i];
        edge->channels = (uint8_t)(GK_ALL_COLORS ^ 1 << painter->sides.items[edge->side].color);
    }
    return GK_OK;
}
