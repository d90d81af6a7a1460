/* From a glyph's outline to the border of its ink: flatten the curves, cut the pieces where they
 * meet, and keep those that have ink on one side only. */
#include "paint/shape/border.h"

#include "paint/painter.h"
#include "paint/shape/cut.h"
#include "paint/shape/flatten.h"
#include "paint/shape/merge.h"
#include "paint/shape/scan.h"
#include "paint/shape/trace.h"

enum {
    /* An outline past either limit counts as tangled. Real glyphs stay far below both. */
    MAX_PIECES = 1 << 16,
    MAX_LENGTH = 1 << 21, /* px */
    ATTEMPTS = 3,
    TRACE_SIDE = 512,
};

static bool is_too_long(const gk_shape *shape)
{
    float length = 0;
    for (size_t i = 0; i < shape->count; i++) {
        gk_point heading = gk_heading(&shape->items[i]);
        length += fabsf(heading.x) + fabsf(heading.y);
    }
    return shape->count > MAX_PIECES || length > MAX_LENGTH;
}

/* The fallback for a tangled outline: draws `flat` as a bitmap, and traces that. Its cost has a
 * limit for any outline. */
static gk_status redraw(gk_painter *painter)
{
    gk_extent box = gk_shape_bounds(&painter->flat);
    float scale = TRACE_SIDE / GK_MAX(GK_MAX(box.right - box.left, box.bottom - box.top), 16);
    gk_sprite picture = {0};
    GK_TRY(gk_bitmap_init(&picture.bitmap, TRACE_SIDE, TRACE_SIDE, 1));
    gk_shape_transform(&painter->flat, (gk_point){-box.left, -box.top}, scale, (gk_point){0});
    gk_status status = gk_scan_coverage(painter, &painter->flat, &picture);
    if (status == GK_OK)
        status = gk_shape_from_coverage(painter, &picture, &painter->shape);
    if (status == GK_OK)
        gk_shape_transform(&painter->shape, (gk_point){0}, 1 / scale,
                           (gk_point){box.left, box.top});
    gk_bitmap_free(&picture.bitmap);
    return status;
}

gk_status gk_shape_from_outline(gk_painter *painter, const gk_outline *outline, float tolerance)
{
    painter->shape.count = 0;
    GK_TRY(gk_shape_flatten(&painter->flat, outline, tolerance));
    if (painter->flat.count == 0)
        return GK_OK;
    if (is_too_long(&painter->flat))
        return redraw(painter);
    /* Bending a piece to pass through a corner that it touches can make it cross a third piece. So
     * if the pieces do not join into loops, cut again. */
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        bool tangled;
        GK_TRY(gk_shape_cut(painter, &tangled));
        if (tangled)
            break;
        GK_TRY(gk_shape_merge(painter, &tangled));
        if (!tangled)
            return GK_OK;
    }
    return redraw(painter);
}
