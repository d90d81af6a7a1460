/* Signed distance fields, with one channel or three.
 *
 * The three-channel kind is Viktor Chlumský's ("Shape Decomposition for Multi-channel Distance
 * Fields", 2015). Each channel holds the distance to the nearest edge that has that channel, with
 * edges extended in a straight line past corners. The median of the three then keeps the corners
 * sharp under bilinear filtering. */
#include "paint/field/correct.h"
#include "paint/field/edges.h"
#include "paint/field/measure.h"
#include "paint/painter.h"
#include "paint/shape/border.h"
#include "paint/shape/scan.h"
#include "paint/shape/trace.h"
#include "paint/style/mask.h"

/* Spare pixels around a frame, so that it also holds the field of a slightly different polygon. */
#define SLACK 0.1F

/* Makes a clear sprite of whole tiles that holds every texel within `margin` of the shape. */
static gk_status make_frame(const gk_shape *shape, float margin, int32_t channels, gk_sprite *out)
{
    gk_extent box = gk_shape_bounds(shape);
    out->left = gk_ceiling(box.left - margin - 0.5F);
    out->top = gk_ceiling(box.top - margin - 0.5F);
    int32_t width = gk_ceiling(box.right + margin - 0.5F) - out->left;
    int32_t height = gk_ceiling(box.bottom + margin - 0.5F) - out->top;
    return gk_bitmap_init(&out->bitmap, (width + GK_TILE - 1) / GK_TILE * GK_TILE,
                          (height + GK_TILE - 1) / GK_TILE * GK_TILE, channels);
}

gk_status gk_corner_distances(gk_painter *painter, const gk_sprite *box, float reach,
                              gk_corner_grid *grid)
{
    /* Each corner of a texel becomes the centre of one. */
    gk_shape_transform(&painter->shape, (gk_point){0.5F, 0.5F}, 1, (gk_point){0});
    GK_TRY(gk_edges_make(painter));
    int32_t across = box->bitmap.width / GK_TILE + 1,
            height = (box->bitmap.height / GK_TILE + 1) * GK_TILE;
    size_t count = (size_t)across * (size_t)height;
    if (!GK_SCRATCH(&painter->corners, count))
        return GK_NO_MEMORY;
    *grid = (gk_corner_grid){painter->corners.items, (size_t)across};
    gk_sprite ink = {.left = box->left, .top = box->top};
    GK_TRY(gk_bitmap_init(&ink.bitmap, across * GK_TILE, height, 1));
    gk_scan_centers(&painter->shape, &ink);
    for (size_t i = 0; i < count; i++)
        grid->values[i] = gk_floats_signed(
            gk_f32x4_all(reach), gk_f32x4_from_bytes(ink.bitmap.texels + GK_TILE * i) - 1);
    gk_field f = {&ink, .reach = reach, .grid = grid};
    gk_status status = gk_field_measure(painter, &f);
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
    gk_field f = {out, colored, 255 / range, reach, NULL};
    gk_scan_centers(&painter->shape, out);
    GK_TRY(gk_field_measure(painter, &f));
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
