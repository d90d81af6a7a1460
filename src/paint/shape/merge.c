/* Removes overlaps from a shape whose pieces meet only at their ends.
 *
 * The winding number beside a piece can change only where another touches it. The pieces between
 * two such places are a run. One test, at one piece (the probe), tells whether a whole run borders
 * the ink. The runs that do are joined end to end. */
#include "paint/shape/merge.h"

#include "paint/painter.h"

/* A limit on the number of runs multiplied by the number of pieces. So many tests take about a
 * tenth of a second. */
enum { MAX_WORK = 1 << 26 };

/* Runs that meet further apart than this many pixels show that the cuts missed a crossing. */
#define MAX_GAP (8 * GK_TOUCH)

/* Consecutive pieces that no other piece touches, except at the two ends of the run. */
typedef struct gk_piece_run {
    uint32_t first, count;
    bool reversed;
    gk_point from, to; /* after reversing */
} gk_piece_run;

typedef enum ink_side { INK_ON_BOTH_OR_NEITHER, INK_ON_RIGHT, INK_ON_LEFT } ink_side;

/* Rotates a point by a quarter turn if asked. That does not swap right and left. */
static inline gk_point turned(gk_point point, bool turn)
{
    return turn ? (gk_point){-point.y, point.x} : point;
}

/* Counts the pieces that a ray from the middle of `probe` crosses on its way right. Of several
 * pieces with the same ends, only the first can border the ink. */
static inline ink_side cast_ray(const gk_shape *shape, const gk_shape_piece *probe, bool turn)
{
    gk_point start = turned(probe->from, turn), end = turned(probe->to, turn);
    double x = ((double)start.x + end.x) / 2, y = ((double)start.y + end.y) / 2;
    int beyond = 0, here = 0;
    for (const gk_shape_piece *piece = shape->items; piece < shape->items + shape->count; piece++) {
        gk_point a = turned(piece->from, turn), b = turned(piece->to, turn);
        int direction = (b.y > y) - (a.y > y);
        if (direction == 0)
            continue;
        if ((gk_is_same_point(a, start) && gk_is_same_point(b, end)) ||
            (gk_is_same_point(a, end) && gk_is_same_point(b, start))) {
            if (piece < probe)
                return INK_ON_BOTH_OR_NEITHER;
            here += direction;
        } else {
            double side = ((double)b.x - a.x) * (y - a.y) - ((double)b.y - a.y) * (x - a.x);
            beyond += side * direction > 0 ? direction : 0;
        }
    }
    bool ink_ahead = beyond != 0, ink_behind = beyond + here != 0;
    if (ink_ahead == ink_behind)
        return INK_ON_BOTH_OR_NEITHER;
    return ink_ahead == (end.y < start.y) ? INK_ON_RIGHT : INK_ON_LEFT;
}

/* Tests a run at its longest piece. A run that is almost a single point borders nothing. */
static ink_side find_ink(const gk_shape *shape, size_t first, size_t end)
{
    const gk_shape_piece *probe = NULL;
    float longest = GK_TOUCH * GK_TOUCH / 16;
    for (size_t i = first; i < end; i++) {
        float length = gk_gap_squared(shape->items[i].from, shape->items[i].to);
        if (length > longest) {
            longest = length;
            probe = &shape->items[i];
        }
    }
    if (!probe)
        return INK_ON_BOTH_OR_NEITHER;
    gk_point heading = gk_heading(probe);
    return fabsf(heading.x) > fabsf(heading.y) ? cast_ray(shape, probe, true)
                                               : cast_ray(shape, probe, false);
}

static bool opens_run(const gk_shape_piece *piece)
{
    return piece->opens_run || piece->opens_loop;
}

/* Lists the runs that border the ink. */
static gk_status find_runs(gk_painter *painter, bool *tangled)
{
    gk_shape *flat = &painter->flat;
    painter->runs.count = 0;
    for (size_t first = 0, end, work = 0; first < flat->count; first = end) {
        work += flat->count;
        *tangled = work > MAX_WORK;
        if (*tangled)
            break;
        for (end = first + 1; end < flat->count && !opens_run(&flat->items[end]);)
            end++;
        ink_side side = find_ink(flat, first, end);
        if (side == INK_ON_BOTH_OR_NEITHER)
            continue;
        gk_shape_piece *head = &flat->items[first], *tail = &flat->items[end - 1];
        if (head->opens_run || !gk_is_same_point(head->from, tail->to))
            head->smooth_from = tail->smooth_to = false; /* it may meet another at any angle */
        bool reversed = side == INK_ON_LEFT;
        GK_TRY(GK_PUSH(&painter->runs, (gk_piece_run){(uint32_t)first, (uint32_t)(end - first),
                                                      reversed, reversed ? tail->to : head->from,
                                                      reversed ? head->from : tail->to}));
    }
    return GK_OK;
}

/* The caller has reserved room for the pieces. */
static void append_run(gk_shape *shape, const gk_shape *flat, gk_piece_run run)
{
    for (uint32_t i = 0; i < run.count; i++) {
        gk_shape_piece piece = flat->items[run.first + (run.reversed ? run.count - 1 - i : i)];
        if (run.reversed)
            piece = (gk_shape_piece){.from = piece.to,
                                     .to = piece.from,
                                     .smooth_from = piece.smooth_to,
                                     .smooth_to = piece.smooth_from};
        piece.opens_loop = false;
        shape->items[shape->count++] = piece;
    }
}

/* Takes runs from the list until they close a loop. False if the loop has a gap. */
static bool join_loop(gk_painter *painter)
{
    gk_shape *shape = &painter->shape;
    gk_piece_run *runs = painter->runs.items;
    size_t first = shape->count, next = painter->runs.count - 1;
    gk_point home = runs[next].from;
    for (bool closed = false; !closed;) {
        gk_piece_run run = runs[next];
        runs[next] = runs[--painter->runs.count];
        append_run(shape, &painter->flat, run);
        float nearest = gk_gap_squared(run.to, home);
        closed = true;
        for (size_t i = 0; i < painter->runs.count && nearest > 0; i++) {
            float gap = gk_gap_squared(run.to, runs[i].from);
            if (gap < nearest) {
                nearest = gap;
                next = i;
                closed = false;
            }
        }
        if (nearest > MAX_GAP * MAX_GAP)
            return false;
        gk_shape_piece *last = &shape->items[shape->count - 1];
        last->to = closed ? home : runs[next].from;
        shape->count -= gk_is_same_point(last->from, last->to);
    }
    if (shape->count < first + 3)
        shape->count = first;
    else
        shape->items[first].opens_loop = true;
    return true;
}

gk_status gk_shape_merge(gk_painter *painter, bool *tangled)
{
    if (!GK_SCRATCH(&painter->shape, painter->flat.count))
        return GK_NO_MEMORY;
    GK_TRY(find_runs(painter, tangled));
    while (!*tangled && painter->runs.count > 0)
        *tangled = !join_loop(painter);
    return GK_OK;
}
