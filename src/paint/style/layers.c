/* Makes the mask of each layer of a style.
 *
 * With antialiasing, masks are drawn from a shape that is grown by the whole width at once, so
 * errors do not add up from ring to ring. Without it, each is made from the one before, in whole
 * texels. */
#include "paint/style/layers.h"

#include "paint/painter.h"
#include "paint/shape/border.h"
#include "paint/shape/scan.h"
#include "paint/shape/trace.h"
#include "paint/style/bevel.h"
#include "paint/style/mask.h"
#include "paint/style/stroke.h"

/* How far, in pixels, a shape may stray from the curves that it follows. */
#define TOLERANCE 0.05F

/* How far a round join may stand out from its circle. Further from the letter, joins take most of
 * the time, and a little more does not show. */
#define FIRST_JOIN_TOLERANCE 0.025F
#define OUTER_JOIN_TOLERANCE 0.08F

enum { SMALL_SIDE = 64 }; /* px */

typedef struct maker {
    gk_painter *painter;
    const gk_style *style;
    bool antialias;
    bool uses_shapes; /* otherwise masks are made from masks */
    bool is_traced;   /* the glyph's shape comes from its coverage */
    gk_layers *layers;
    const gk_sprite *ink;
    const gk_sprite *body; /* the ink with the rings and the depth that are made so far */
    gk_shape *core;        /* what the rings grow from: the glyph's shape, or one around it */
    size_t rings_in_core;
    const gk_shape *shape; /* the one that was grown last */
} maker;

static gk_status find_shape(maker *m, const gk_outline *outline)
{
    const gk_style *style = m->style;
    bool is_needed = style->ring_count || style->has_depth || style->has_bevel;
    for (size_t i = 0; i < style->shadow_count; i++)
        is_needed |= style->shadows[i].spread > 0;
    if (!is_needed || !m->antialias)
        return GK_OK;
    /* A bevel shows each straight piece of a curve as a facet, unless it is about 2 px short. */
    float side = (float)GK_MAX(m->ink->bitmap.width, m->ink->bitmap.height);
    float tolerance = style->has_bevel ? GK_MIN(TOLERANCE, 1 / side) : TOLERANCE;
    GK_TRY(outline ? gk_shape_from_outline(m->painter, outline, tolerance)
                   : gk_shape_from_coverage(m->painter, m->ink, &m->painter->shape));
    m->uses_shapes = m->painter->shape.count <= GK_MAX_TRACED;
    m->is_traced = !outline;
    return GK_OK;
}

/* ---- Rings ---- */

static void raise_to(uint8_t *texel, uint8_t least)
{
    *texel = GK_MAX(*texel, least);
}

/* An outline must cover at least what the ink would cover if it were moved by the outline's width.
 * Sampling can miss a faint tip. This restores such tips at the four sides, so that the box grows
 * by exactly the width. */
static void keep_tips(const gk_sprite *ink, int32_t width, gk_sprite *body)
{
    const gk_bitmap *from = &ink->bitmap, *to = &body->bitmap;
    int32_t margin = ink->left - body->left, right = from->width - 1, bottom = from->height - 1;
    for (int32_t x = 0; x <= right; x++) {
        raise_to(gk_bitmap_at(to, margin + x, margin - width), *gk_bitmap_at(from, x, 0));
        raise_to(gk_bitmap_at(to, margin + x, margin + bottom + width),
                 *gk_bitmap_at(from, x, bottom));
    }
    for (int32_t y = 0; y <= bottom; y++) {
        raise_to(gk_bitmap_at(to, margin - width, margin + y), *gk_bitmap_at(from, 0, y));
        raise_to(gk_bitmap_at(to, margin + right + width, margin + y),
                 *gk_bitmap_at(from, right, y));
    }
}

/* Sets the maker's shape to the glyph with its first `count` rings and a round `spread`. Round
 * rings go around the corners of the last square one, so that they keep their width there. */
static gk_status grow_shape(maker *m, size_t count, double spread)
{
    gk_painter *painter = m->painter;
    size_t squared = count;
    while (squared > m->rings_in_core && m->style->rings[squared - 1].join != GK_JOIN_SQUARE)
        squared--;
    double square = gk_style_rings_width(m->style, squared);
    double widths[] = {square - gk_style_rings_width(m->style, m->rings_in_core),
                       gk_style_rings_width(m->style, count) - square + spread};
    float tolerance = m->body == m->ink ? FIRST_JOIN_TOLERANCE : OUTER_JOIN_TOLERANCE;
    m->shape = m->core;
    for (int i = 0; i < 2; i++) {
        if (widths[i] <= 0)
            continue;
        GK_TRY(gk_shape_grow(m->shape, (float)widths[i], i ? GK_JOIN_ROUND : GK_JOIN_SQUARE,
                             tolerance, &painter->grown[i]));
        m->shape = &painter->grown[i];
    }
    return GK_OK;
}

/* Most edges of a small glyph lie deep inside its first ring, so further rings grow much faster
 * from the border of that one. It can be traced closely if it has no tight corner. */
static bool can_grow_from_body(const maker *m, size_t index)
{
    const gk_ring *rings = m->style->rings;
    if (m->rings_in_core || m->body == m->ink || rings[index - 1].width < 1.5 ||
        rings[index].width < 1 ||
        GK_MAX(m->body->bitmap.width, m->body->bitmap.height) > SMALL_SIDE)
        return false;
    for (size_t i = index - 1; i < m->style->ring_count; i++)
        if (rings[i].join != GK_JOIN_ROUND)
            return false;
    return true;
}

static gk_status make_outer_ring(maker *m, size_t index, gk_sprite *out)
{
    const gk_ring *ring = &m->style->rings[index];
    if (!m->uses_shapes)
        return gk_mask_spread(m->painter, m->body, ring->width, ring->join, out);
    double width = gk_style_rings_width(m->style, index + 1);
    GK_TRY(gk_mask_around(m->ink, (int32_t)ceil(width), (gk_offset){0}, out));
    if (can_grow_from_body(m, index)) {
        m->core = &m->painter->traced;
        m->rings_in_core = index;
        GK_TRY(gk_shape_from_coverage(m->painter, m->body, m->core));
        gk_shape_simplify(m->core, TOLERANCE);
    }
    GK_TRY(grow_shape(m, index + 1, 0));
    GK_TRY(gk_scan_coverage(m->painter, m->shape, out));
    keep_tips(m->ink, (int32_t)width, out);
    return GK_OK;
}

/* Makes what a ring inside the ink leaves of it. */
static gk_status make_face(const maker *m, const gk_ring *ring, gk_sprite *out)
{
    gk_painter *painter = m->painter;
    if (!m->uses_shapes)
        return gk_mask_shrink(painter, m->ink, ring->width, ring->join, out);
    GK_TRY(gk_mask_around(m->ink, 0, (gk_offset){0}, out));
    gk_extent frame = {(float)out->left - 1, (float)out->top - 1,
                       (float)(out->left + out->bitmap.width + 1),
                       (float)(out->top + out->bitmap.height + 1)};
    GK_TRY(gk_shape_invert(&painter->shape, frame, &painter->flat));
    GK_TRY(gk_shape_grow(&painter->flat, (float)ring->width, ring->join, FIRST_JOIN_TOLERANCE,
                         &painter->grown[0]));
    GK_TRY(gk_scan_coverage(painter, &painter->grown[0], out));
    uint8_t *texels = out->bitmap.texels;
    for (size_t i = 0, count = gk_bitmap_bytes(&out->bitmap); i < count; i++)
        texels[i] = (uint8_t)GK_MIN(255 - texels[i], m->ink->bitmap.texels[i]);
    return GK_OK;
}

/* ---- Depth and shadows ---- */

/* Draws the maker's shape, which has all the rings and this spread, with the depth. */
static gk_status draw_whole_shape(const maker *m, double spread, gk_sprite *out)
{
    const gk_style *style = m->style;
    gk_offset side = style->has_depth ? style->depth.offset : (gk_offset){0};
    double width = gk_style_rings_width(style, style->ring_count) + spread;
    GK_TRY(gk_mask_around(m->ink, (int32_t)ceil(width), side, out));
    if (!style->has_depth)
        return gk_scan_coverage(m->painter, m->shape, out);
    GK_TRY(gk_shape_sweep(m->shape, (gk_point){(float)side.right, (float)side.down},
                          &m->painter->flat));
    return gk_scan_coverage(m->painter, &m->painter->flat, out);
}

/* The font's own coverage differs a little from that of the shape, and more so with a gamma. So
 * this clears the texels to which the sweep added nothing, or they would show as a dark rim. */
static gk_status clear_unswept(const maker *m, gk_sprite *depth)
{
    gk_sprite still;
    gk_status status = gk_mask_around(depth, 0, (gk_offset){0}, &still);
    if (status == GK_OK)
        status = gk_scan_coverage(m->painter, &m->painter->shape, &still);
    uint8_t *texels = depth->bitmap.texels;
    for (size_t i = 0; status == GK_OK && i < gk_bitmap_bytes(&still.bitmap); i++)
        if (texels[i] == still.bitmap.texels[i] && texels[i] < 255)
            texels[i] = 0;
    gk_bitmap_free(&still.bitmap);
    return status;
}

static gk_status make_depth(const maker *m, gk_sprite *out)
{
    if (!m->uses_shapes)
        return gk_mask_sweep(m->body, m->style->depth.offset, out);
    GK_TRY(draw_whole_shape(m, 0, out));
    if (m->body == m->ink)
        GK_TRY(clear_unswept(m, out));
    gk_mask_add(m->body, (gk_offset){0}, out);
    gk_mask_add(m->body, m->style->depth.offset, out);
    return GK_OK;
}

static gk_status spread_body(maker *m, double spread, gk_sprite *out)
{
    if (!m->uses_shapes)
        return gk_mask_spread(m->painter, m->body, spread, GK_JOIN_ROUND, out);
    GK_TRY(grow_shape(m, m->style->ring_count, spread));
    return draw_whole_shape(m, spread, out);
}

static gk_status make_shadow(maker *m, const gk_shadow *shadow, gk_sprite *out)
{
    gk_sprite wider = {0};
    const gk_sprite *caster = shadow->spread > 0 ? &wider : m->body;
    gk_status status = shadow->spread > 0 ? spread_body(m, shadow->spread, &wider) : GK_OK;
    if (status == GK_OK)
        status = m->antialias || shadow->blur <= 0
                     ? gk_mask_blur(m->painter, caster, shadow->blur, out)
                     : gk_mask_spread(m->painter, caster, shadow->blur, GK_JOIN_ROUND, out);
    gk_bitmap_free(&wider.bitmap);
    out->left += shadow->offset.right;
    out->top += shadow->offset.down;
    return status;
}

/* ---- On the face ---- */

/* Shades what `lit` does not cover. A sharp shadow shares a texel with the face by area, so an edge
 * that runs along the offset stays clean. A blurred one lies evenly over the whole texel. */
static void shade_face(const gk_sprite *face, const gk_sprite *lit, float softness, gk_sprite *out)
{
    gk_mask_add(lit, (gk_offset){0}, out);
    const uint8_t *restrict coverage = face->bitmap.texels;
    uint8_t *restrict texels = out->bitmap.texels;
    for (size_t i = 0, count = gk_bitmap_bytes(&out->bitmap); i < count; i++) {
        int area = coverage[i] + (int)((float)(255 - coverage[i]) * softness);
        float shaded = (float)GK_MAX(area - texels[i], 0) / (float)GK_MAX(area, 1);
        texels[i] = (uint8_t)(int)(shaded * 255 + 0.5F);
    }
}

static gk_status make_inner_shadow(const maker *m, const gk_shadow *shadow, gk_sprite *out)
{
    const gk_sprite *face = &m->layers->face;
    gk_sprite lit;
    gk_status status = m->antialias || shadow->blur <= 0
                           ? gk_mask_blur(m->painter, face, shadow->blur, &lit)
                           : gk_mask_shrink(m->painter, face, shadow->blur, GK_JOIN_ROUND, &lit);
    lit.left += shadow->offset.right;
    lit.top += shadow->offset.down;
    if (status == GK_OK)
        status = gk_mask_around(face, 0, (gk_offset){0}, out);
    if (status == GK_OK)
        shade_face(face, &lit, (float)GK_MIN(shadow->blur, 1), out);
    gk_bitmap_free(&lit.bitmap);
    return status;
}

static gk_status make_light(const maker *m, gk_sprite *out)
{
    const gk_style *style = m->style;
    GK_TRY(gk_mask_around(&m->layers->face, 0, (gk_offset){0}, out));
    if (!m->uses_shapes) {
        gk_bevel_light_texels(&style->bevel, &m->layers->face.bitmap, &out->bitmap);
        return GK_OK;
    }
    /* A traced edge wavers a little, which would show as streaks across the bevel. */
    if (m->is_traced)
        gk_shape_smooth(&m->painter->shape, (int)GK_MIN(4 * style->bevel.width, 64));
    double inset = style->ring_count && style->rings[0].inside ? style->rings[0].width : 0;
    return gk_bevel_light(m->painter, &style->bevel, inset, out);
}

/* ---- All of them ---- */

gk_status gk_layers_make(gk_painter *painter, const gk_brush *brush, const gk_sprite *glyph,
                         const gk_outline *outline, gk_layers *layers)
{
    const gk_style *style = brush->style;
    *layers = (gk_layers){0};
    bool has_inner_ring = style->ring_count && style->rings[0].inside;
    gk_sprite *ink = has_inner_ring ? &layers->rings[0] : &layers->face;
    maker m = {painter,    style,       brush->antialias,        .layers = layers,
               .ink = ink, .body = ink, .core = &painter->shape, .shape = &painter->shape};
    GK_TRY(gk_mask_copy(glyph, 0, ink));
    GK_TRY(find_shape(&m, outline));
    if (has_inner_ring)
        GK_TRY(make_face(&m, &style->rings[0], &layers->face));
    for (size_t i = has_inner_ring; i < style->ring_count; i++) {
        GK_TRY(make_outer_ring(&m, i, &layers->rings[i]));
        m.body = &layers->rings[i];
    }
    if (style->has_depth) {
        GK_TRY(make_depth(&m, &layers->depth));
        m.body = &layers->depth;
    }
    for (size_t i = 0; i < style->shadow_count; i++)
        GK_TRY(make_shadow(&m, &style->shadows[i], &layers->shadows[i]));
    if (style->has_inner_shadow)
        GK_TRY(make_inner_shadow(&m, &style->inner_shadow, &layers->inner_shadow));
    /* This comes last, since it uses up the shape. */
    return style->has_bevel ? make_light(&m, &layers->light) : GK_OK;
}

void gk_layers_free(gk_layers *layers)
{
    gk_bitmap_free(&layers->face.bitmap);
    gk_bitmap_free(&layers->depth.bitmap);
    gk_bitmap_free(&layers->inner_shadow.bitmap);
    gk_bitmap_free(&layers->light.bitmap);
    for (size_t i = 0; i < GK_MAX_LISTED; i++) {
        gk_bitmap_free(&layers->rings[i].bitmap);
        gk_bitmap_free(&layers->shadows[i].bitmap);
    }
}
