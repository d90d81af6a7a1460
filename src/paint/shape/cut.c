/* Finds where a shape's pieces cross or touch, and cuts them there.
 *
 * Contours in fonts often share a corner, a side or part of a side, apart from rounding errors. So
 * corners that are close are moved together (welded), and a piece that passes close to a corner is
 * bent to pass through it. Pieces that lay on top of each other then have exactly the same ends. */
#include "paint/shape/cut.h"

#include "paint/painter.h"
#include "paint/shape/contacts.h"

/* A point at which to cut a piece. */
typedef struct gk_cut {
    uint32_t piece;
    float along; /* orders the cuts of one piece */
    gk_point at;
} gk_cut;

static bool is_near(gk_point a, gk_point b)
{
    return gk_gap_squared(a, b) <= GK_TOUCH * GK_TOUCH;
}

/* Moves corners onto earlier ones that they touch. Returns whether any touch. */
static bool weld(gk_painter *painter)
{
    gk_shape *shape = &painter->flat;
    bool touched = false;
    for (size_t i = 0; i < painter->contacts.count; i++) {
        gk_shape_piece *a = &shape->items[painter->contacts.items[i].first];
        gk_shape_piece *b = &shape->items[painter->contacts.items[i].second];
        if (is_near(a->from, b->from)) {
            b->from = a->from;
            a->opens_run = b->opens_run = touched = true;
        }
    }
    for (size_t first = 0, end; touched && first < shape->count; first = end) {
        end = gk_loop_end(shape, first);
        gk_loop_close(shape, first, end);
    }
    return touched;
}

/* Whether a point touches a piece between its ends. */
static bool lies_on(gk_point point, const gk_shape_piece *piece)
{
    gk_point heading = gk_heading(piece), offset = gk_minus(point, piece->from);
    float aside = gk_cross(heading, offset);
    return aside * aside <= GK_TOUCH * GK_TOUCH * gk_dot(heading, heading) &&
           gk_dot(offset, heading) > 0 && gk_dot(gk_minus(point, piece->to), heading) < 0;
}

/* Twice the area of the triangle of a piece and a point, signed by the side that it is on. */
static double side_of(const gk_shape_piece *piece, gk_point point)
{
    double x = piece->from.x, y = piece->from.y;
    return (piece->to.x - x) * (point.y - y) - (piece->to.y - y) * (point.x - x);
}

/* Finds where two pieces cross, unless they meet at an end of either. */
static bool find_crossing(const gk_shape_piece *a, const gk_shape_piece *b, gk_point *at)
{
    double before = side_of(b, a->from), after = side_of(b, a->to);
    if (before * after >= 0 || side_of(a, b->from) * side_of(a, b->to) >= 0)
        return false;
    if (lies_on(a->from, b) || lies_on(a->to, b) || lies_on(b->from, a) || lies_on(b->to, a))
        return false;
    double t = before / (before - after), x = a->from.x, y = a->from.y;
    *at = (gk_point){(float)(x + (a->to.x - x) * t), (float)(y + (a->to.y - y) * t)};
    return true;
}

/* The caller has reserved room for the cut. */
static void add_cut(gk_painter *painter, uint32_t index, gk_point at)
{
    const gk_shape_piece *piece = &painter->flat.items[index];
    float along = gk_dot(gk_minus(at, piece->from), gk_heading(piece));
    painter->cuts.items[painter->cuts.count++] = (gk_cut){index, along, at};
}

static gk_status find_cuts(gk_painter *painter)
{
    painter->cuts.count = 0;
    for (size_t i = 0; i < painter->contacts.count; i++) {
        if (!GK_RESERVE(&painter->cuts, 2))
            return GK_NO_MEMORY;
        gk_contact pair = painter->contacts.items[i];
        gk_shape_piece *a = &painter->flat.items[pair.first],
                       *b = &painter->flat.items[pair.second];
        /* Only the starts are tested. A piece's end is the start of the next piece, which is tested
         * in its own pairs. */
        if (lies_on(a->from, b)) {
            add_cut(painter, pair.second, a->from);
            a->opens_run = true;
        }
        if (lies_on(b->from, a)) {
            add_cut(painter, pair.first, b->from);
            b->opens_run = true;
        }
        gk_point at;
        if (find_crossing(a, b, &at)) {
            add_cut(painter, pair.first, at);
            add_cut(painter, pair.second, at);
        }
    }
    return GK_OK;
}

static int compare_cuts(const void *left, const void *right)
{
    const gk_cut *a = left, *b = right;
    if (a->piece != b->piece)
        return GK_COMPARE(a->piece, b->piece);
    if (a->along != b->along)
        return GK_COMPARE(a->along, b->along);
    return a->at.x != b->at.x ? GK_COMPARE(a->at.x, b->at.x) : GK_COMPARE(a->at.y, b->at.y);
}

/* Makes the cuts, and drops the pieces that have no length. */
static gk_status apply_cuts(gk_painter *painter)
{
    gk_shape whole = painter->flat, *parts = &painter->shape;
    const gk_cut *cuts = painter->cuts.items;
    if (!GK_SCRATCH(parts, whole.count + painter->cuts.count))
        return GK_NO_MEMORY;
    gk_sort(painter->cuts.items, painter->cuts.count, sizeof *cuts, compare_cuts);
    bool opens_loop = false;
    for (size_t i = 0, next = 0; i < whole.count; i++) {
        gk_shape_piece rest = whole.items[i];
        opens_loop |= rest.opens_loop;
        for (bool is_cut = true; is_cut; next += is_cut) {
            gk_shape_piece part = rest;
            is_cut = next < painter->cuts.count && cuts[next].piece == i;
            if (is_cut) {
                part.to = rest.from = cuts[next].at;
                rest.opens_run = true;
            }
            if (gk_is_same_point(part.from, part.to))
                continue;
            part.opens_loop = opens_loop;
            parts->items[parts->count++] = part;
            opens_loop = false;
        }
    }
    painter->flat = *parts;
    painter->shape = whole;
    return GK_OK;
}

gk_status gk_shape_cut(gk_painter *painter, bool *tangled)
{
    GK_TRY(gk_contacts_find(painter, &painter->flat, GK_TOUCH));
    *tangled = painter->contacts.count > GK_MAX_CONTACTS;
    if (*tangled)
        return GK_OK;
    bool welded = weld(painter);
    GK_TRY(find_cuts(painter));
    return welded || painter->cuts.count > 0 ? apply_cuts(painter) : GK_OK;
}
