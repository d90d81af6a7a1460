/* Signed distance fields, with one channel or three.
 *
 * The three-channel kind is Viktor Chlumský's ("Shape Decomposition for Multi-channel Distance
 * Fields", 2015). Each channel holds the distance to the nearest edge that has that channel, with
 * edges extended in a straight line past corners. The median of the three then keeps the corners
 * sharp under bilinear filtering.
 *
 * The bitmap is divided into quarters again and again, down to tiles of 4 by 4 texels. Each quarter
 * keeps only the edges that can be nearest to some texel of it. So the cost hardly depends on the
 * range. */
#include "paint/field/correct.h"
#include "paint/field/distances.h"
#include "paint/field/edges.h"
#include "paint/painter.h"
#include "paint/shape/border.h"
#include "paint/shape/scan.h"
#include "paint/shape/trace.h"
#include "paint/style/mask.h"

enum { TILE = 4 };

/* Spare pixels around a frame, so that it also holds the field of a slightly different polygon. */
#define SLACK 0.1F

typedef struct field {
    const gk_edge *edges;
    gk_sprite *sprite; /* its last channel starts as 255 in the ink and 0 outside */
    bool colored;
    float levels;               /* per pixel */
    float reach;                /* edges further from a texel than this are ignored */
    const gk_corner_grid *grid; /* unless NULL, it takes the distances in place of the sprite */
} field;

/* The edges that can be nearest to some texel of a square. After `count` items, both arrays have
 * room for the lists of its quarters. */
typedef struct shortlist {
    uint32_t *edges;
    gk_f32x4 *distances;
    size_t count;
} shortlist;

/* Converts distances, which are positive in the ink, to bytes. */
static inline gk_i32x4 encode(const field *f, gk_f32x4 distance)
{
    gk_f32x4 value = 127.5F + distance * f->levels;
    return gk_f32x4_round(gk_f32x4_min(gk_f32x4_max(value, gk_f32x4_all(0)), gk_f32x4_all(255)));
}

/* The centres of the four texels from column `x` on. */
static inline gk_f32x4 centres_from(const field *f, int32_t x)
{
    return (float)(f->sprite->left + x) + (gk_f32x4){0.5F, 1.5F, 2.5F, 3.5F};
}

static inline gk_f32x4 centre_of_row(const field *f, int32_t y)
{
    return gk_f32x4_all((float)(f->sprite->top + y) + 0.5F);
}

static void measure_plain_tile(const field *f, int32_t x, int32_t y, shortlist list)
{
    gk_f32x4 xs = centres_from(f, x), nearest[TILE];
    for (int row = 0; row < TILE; row++)
        nearest[row] = gk_f32x4_all(INFINITY);
    for (size_t i = 0; i < list.count; i++)
        for (int row = 0; row < TILE; row++) {
            gk_edge_offsets b =
                gk_edge_offsets_of(&f->edges[list.edges[i]], xs, centre_of_row(f, y + row));
            nearest[row] = gk_f32x4_min(nearest[row], gk_distance_squared(b));
        }
    for (int row = 0; row < TILE; row++) {
        uint8_t *texels = gk_bitmap_at(&f->sprite->bitmap, x, y + row);
        gk_f32x4 side = gk_f32x4_from_bytes(texels) - 1;
        gk_f32x4 distance = gk_f32x4_sqrt(nearest[row]);
        if (f->grid) {
            f->grid->values[(size_t)(y + row) * f->grid->vectors_in_a_row + (size_t)x / TILE] =
                gk_f32x4_signed(gk_f32x4_min(distance, gk_f32x4_all(f->reach)), side);
            continue;
        }
        gk_i32x4 values = encode(f, gk_f32x4_signed(distance, side));
        for (int i = 0; i < TILE; i++)
            texels[i] = (uint8_t)values[i];
    }
}

/* The nearest edge so far to each of four texels, in one channel. */
typedef struct choice {
    gk_f32x4 rank;
    gk_f32x4 square; /* the squared distance to the extended edge, with its sign */
} choice;

static inline void offer(choice *best, choice offered)
{
    best->square = gk_f32x4_pick(offered.rank < best->rank, offered.square, best->square);
    best->rank = gk_f32x4_min(offered.rank, best->rank);
}

static inline choice choice_of(const gk_edge *edge, gk_edge_offsets b)
{
    gk_f32x4 square = gk_distance_squared(b), aside = b.aside * b.aside;
    b.before *= (float)!edge->corner_from;
    b.after *= (float)!edge->corner_to;
    /* Beyond a corner its two edges are equally near. The one that faces the texel must win. */
    return (choice){square - aside * (1.0F / 128),
                    gk_f32x4_signed(gk_distance_squared(b), b.aside)};
}

static void store_colored_row(const field *f, uint8_t *texels, const choice best[3],
                              gk_f32x4 nearest)
{
    gk_f32x4 side = (gk_f32x4){texels[3], texels[7], texels[11], texels[15]} - 1;
    gk_f32x4 true_distance = gk_f32x4_signed(gk_f32x4_sqrt(nearest), side), distances[3];
    for (int i = 0; i < 3; i++) {
        gk_f32x4 size = gk_f32x4_sqrt(gk_f32x4_max(best[i].square, -best[i].square));
        distances[i] = gk_f32x4_pick(best[i].rank < f->reach * f->reach,
                                     gk_f32x4_signed(size, best[i].square), true_distance);
    }
    gk_i32x4 votes = (distances[0] > 0) + (distances[1] > 0) + (distances[2] > 0);
    gk_i32x4 agrees = (votes < -1) == (side > 0);
    gk_i32x4 channels[4] = {[3] = encode(f, true_distance)};
    for (int i = 0; i < 3; i++)
        channels[i] = encode(f, gk_f32x4_pick(agrees, distances[i], true_distance));
    gk_i32x4_store_texels(texels, channels);
}

static void measure_colored_tile(const field *f, int32_t x, int32_t y, shortlist list)
{
    gk_f32x4 xs = centres_from(f, x), nearest[TILE];
    choice best[TILE][3];
    for (int row = 0; row < TILE; row++) {
        nearest[row] = gk_f32x4_all(INFINITY);
        best[row][0] = best[row][1] = best[row][2] = (choice){.rank = nearest[row]};
    }
    for (size_t i = 0; i < list.count; i++) {
        const gk_edge *edge = &f->edges[list.edges[i]];
        choice offered[TILE];
        for (int row = 0; row < TILE; row++) {
            gk_edge_offsets b = gk_edge_offsets_of(edge, xs, centre_of_row(f, y + row));
            nearest[row] = gk_f32x4_min(nearest[row], gk_distance_squared(b));
            offered[row] = choice_of(edge, b);
        }
        for (unsigned channels = edge->channels; channels; channels &= channels - 1)
            for (int row = 0; row < TILE; row++)
                offer(&best[row][gk_lowest_bit(channels)], offered[row]);
    }
    for (int row = 0; row < TILE; row++)
        store_colored_row(f, gk_bitmap_at(&f->sprite->bitmap, x, y + row), best[row], nearest[row]);
}

/* Fills a square that no edge comes near. */
static void saturate(const field *f, int32_t x, int32_t y, int32_t side)
{
    const gk_bitmap *bitmap = &f->sprite->bitmap;
    if (!f->colored || gk_bitmap_at(bitmap, x, y)[3] == 0)
        return;
    for (int32_t row = y; row < GK_MIN(y + side, bitmap->height); row++)
        memset(gk_bitmap_at(bitmap, x, row), 255, 4 * (size_t)GK_MIN(side, bitmap->width - x));
}

/* Sets the list's distances, with one lane for each quarter of a square. Where a lane is above 0,
 * that edge cannot be the nearest to any texel of the quarter, and can be left out. */
static void cull_edges(const field *f, int32_t x, int32_t y, int32_t half, shortlist list)
{
    float size = (float)half, radius = (size - 1) * 0.7072F; /* to a quarter's furthest centre */
    gk_f32x4 xs = (float)(f->sprite->left + x) + (gk_f32x4){0.5F, 1.5F, 0.5F, 1.5F} * size;
    gk_f32x4 ys = (float)(f->sprite->top + y) + (gk_f32x4){0.5F, 0.5F, 1.5F, 1.5F} * size;
    gk_f32x4 nearest[8]; /* by an edge's channels */
    for (int i = 0; i < 8; i++)
        nearest[i] = gk_f32x4_all(f->reach - radius);
    for (size_t i = 0; i < list.count; i++) {
        const gk_edge *edge = &f->edges[list.edges[i]];
        list.distances[i] = gk_f32x4_sqrt(gk_distance_squared(gk_edge_offsets_of(edge, xs, ys)));
        nearest[edge->channels] = gk_f32x4_min(nearest[edge->channels], list.distances[i]);
    }
    gk_f32x4 red = gk_f32x4_min(nearest[7], gk_f32x4_min(nearest[3], nearest[5]));
    gk_f32x4 green = gk_f32x4_min(nearest[7], gk_f32x4_min(nearest[3], nearest[6]));
    gk_f32x4 blue = gk_f32x4_min(nearest[7], gk_f32x4_min(nearest[5], nearest[6]));
    nearest[3] = gk_f32x4_max(red, green);
    nearest[5] = gk_f32x4_max(red, blue);
    nearest[6] = gk_f32x4_max(green, blue);
    nearest[7] = gk_f32x4_max(nearest[3], blue);
    for (size_t i = 0; i < list.count; i++)
        list.distances[i] -= nearest[f->edges[list.edges[i]].channels] + 2 * radius;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the bitmap's side */
static void measure_square(const field *f, int32_t x, int32_t y, int32_t side, shortlist list)
{
    if (list.count == 0) {
        saturate(f, x, y, side);
        return;
    }
    if (side == TILE) {
        (f->colored ? measure_colored_tile : measure_plain_tile)(f, x, y, list);
        return;
    }
    int32_t half = side / 2;
    cull_edges(f, x, y, half, list);
    for (int quarter = 0; quarter < 4; quarter++) {
        int32_t left = x + quarter % 2 * half, top = y + quarter / 2 * half;
        if (left >= f->sprite->bitmap.width || top >= f->sprite->bitmap.height)
            continue;
        shortlist kept = {list.edges + list.count, list.distances + list.count, 0};
        for (size_t i = 0; i < list.count; i++) {
            kept.edges[kept.count] = list.edges[i];
            kept.count += list.distances[i][quarter] <= 0;
        }
        measure_square(f, left, top, half, kept);
    }
}

/* Makes a clear sprite of whole tiles that holds every texel within `margin` of the shape. */
static gk_status make_frame(const gk_shape *shape, float margin, int32_t channels, gk_sprite *out)
{
    gk_extent box = gk_shape_bounds(shape);
    out->left = gk_ceiling(box.left - margin - 0.5F);
    out->top = gk_ceiling(box.top - margin - 0.5F);
    int32_t width = gk_ceiling(box.right + margin - 0.5F) - out->left;
    int32_t height = gk_ceiling(box.bottom + margin - 0.5F) - out->top;
    return gk_bitmap_init(&out->bitmap, (width + TILE - 1) / TILE * TILE,
                          (height + TILE - 1) / TILE * TILE, channels);
}

/* Measures to the painter's edges from each texel of the sprite. */
static gk_status measure_sprite(gk_painter *painter, const field *f)
{
    int32_t side = TILE;
    size_t count = painter->edges.count, room = count;
    for (; side < GK_MAX(f->sprite->bitmap.width, f->sprite->bitmap.height); side *= 2)
        room += count;
    if (!GK_SCRATCH(&painter->candidates, room) || !GK_SCRATCH(&painter->distances, room))
        return GK_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        painter->candidates.items[i] = (uint32_t)i;
    measure_square(f, 0, 0, side,
                   (shortlist){painter->candidates.items, painter->distances.items, count});
    return GK_OK;
}

gk_status gk_corner_distances(gk_painter *painter, const gk_sprite *box, float reach,
                              gk_corner_grid *grid)
{
    /* Each corner of a texel becomes the centre of one. */
    gk_shape_transform(&painter->shape, (gk_point){0.5F, 0.5F}, 1, (gk_point){0});
    GK_TRY(gk_edges_make(painter));
    int32_t across = box->bitmap.width / TILE + 1, height = (box->bitmap.height / TILE + 1) * TILE;
    size_t count = (size_t)across * (size_t)height;
    if (!GK_SCRATCH(&painter->corners, count))
        return GK_NO_MEMORY;
    *grid = (gk_corner_grid){painter->corners.items, (size_t)across};
    gk_sprite ink = {.left = box->left, .top = box->top};
    GK_TRY(gk_bitmap_init(&ink.bitmap, across * TILE, height, 1));
    gk_scan_centres(&painter->shape, &ink);
    for (size_t i = 0; i < count; i++)
        grid->values[i] = gk_f32x4_signed(gk_f32x4_all(reach),
                                          gk_f32x4_from_bytes(ink.bitmap.texels + TILE * i) - 1);
    field f = {painter->edges.items, &ink, .reach = reach, .grid = grid};
    gk_status status = measure_sprite(painter, &f);
    gk_bitmap_free(&ink.bitmap);
    return status;
}

/* Makes the field of the painter's shape. */
static gk_status measure(gk_painter *painter, bool colored, float range, gk_sprite *out)
{
    if (painter->shape.count == 0)
        return GK_OK;
    GK_TRY(gk_edges_make(painter));
    if (colored)
        GK_TRY(gk_edges_color(painter));
    GK_TRY(make_frame(&painter->shape, GK_MAX(range / 2, 1) + SLACK, colored ? 4 : 1, out));
    /* An extended edge has an effect further away: at a right angle, further by a factor of the
     * square root of two. */
    float reach = colored ? GK_MAX(range * 0.75F, 3) : range / 2;
    field f = {painter->edges.items, out, colored, 255 / range, reach, NULL};
    gk_scan_centres(&painter->shape, out);
    GK_TRY(measure_sprite(painter, &f));
    return colored ? gk_field_correct(painter, out, range) : GK_OK;
}

/* Makes a field that is not yet trimmed, with the distance to the nearest edge in its last
 * channel. */
static gk_status make_field(gk_painter *painter, bool colored, float range,
                            const gk_outline *outline, gk_sprite *out)
{
    *out = (gk_sprite){.bitmap.channels = colored ? 4 : 1};
    GK_TRY(gk_shape_from_outline(painter, outline, gk_field_tolerance(colored, range)));
    if (colored)
        gk_shape_swell(&painter->shape);
    return measure(painter, colored, range, out);
}

/* Replaces a field's alpha with exactly the one-channel field. */
static gk_status add_true_distance(gk_painter *painter, float range, const gk_outline *outline,
                                   gk_sprite *out)
{
    gk_sprite plain;
    gk_status status = make_field(painter, false, range, outline, &plain);
    for (int32_t y = 0; status == GK_OK && y < out->bitmap.height; y++)
        for (int32_t x = 0; x < out->bitmap.width; x++)
            gk_bitmap_at(&out->bitmap, x, y)[3] =
                gk_coverage_at(&plain.bitmap, x + out->left - plain.left, y + out->top - plain.top);
    gk_bitmap_free(&plain.bitmap);
    return status;
}

/* Trims a field that was made with this status, or frees it. */
static gk_status finish_field(gk_status status, gk_mode mode, gk_sprite *out)
{
    if (status != GK_OK) {
        gk_bitmap_free(&out->bitmap);
        return status;
    }
    gk_sprite_trim(out);
    for (size_t i = 3; mode == GK_MODE_MSDF && i < gk_bitmap_bytes(&out->bitmap); i += 4)
        out->bitmap.texels[i] = 255;
    return GK_OK;
}

gk_status gk_paint_field(gk_painter *painter, gk_mode mode, double range, const gk_outline *outline,
                         gk_sprite *out)
{
    gk_status status = make_field(painter, mode != GK_MODE_SDF, (float)range, outline, out);
    if (status == GK_OK && mode == GK_MODE_MTSDF)
        status = add_true_distance(painter, (float)range, outline, out);
    return finish_field(status, mode, out);
}

gk_status gk_paint_image_field(gk_painter *painter, gk_mode mode, double range,
                               const gk_sprite *image, double scale, gk_sprite *out)
{
    *out = (gk_sprite){.bitmap.channels = mode == GK_MODE_SDF ? 1 : 4};
    gk_sprite alpha;
    GK_TRY(gk_mask_copy(image, 0, &alpha));
    gk_status status = gk_shape_from_coverage(painter, &alpha, &painter->shape);
    gk_bitmap_free(&alpha.bitmap);
    GK_TRY(status);
    if (painter->shape.count > GK_MAX_TRACED)
        return GK_BAD_INPUT;
    gk_shape_transform(&painter->shape, (gk_point){0}, (float)scale, (gk_point){0});
    return finish_field(measure(painter, mode != GK_MODE_SDF, (float)range, out), mode, out);
}
