/* Paints a glyph with its fill, outline and shadow.
 *
 * The outline is a ring around the fill: the two share each texel by area, so neither shows through
 * the other and no gap opens between them. Both lie over the shadow, which they cast together. */
#include "paint/painter.h"
#include "paint/shape/border.h"
#include "paint/shape/scan.h"
#include "paint/shape/trace.h"
#include "paint/style/mask.h"
#include "paint/style/stroke.h"

/* How far, in pixels, an outline may stray from the curves that it follows. */
#define TOLERANCE 0.05F

/* With more pieces than this, growing the traced shape is slower than it is worth. Only a picture
 * of noise has so many. */
enum { MAX_TRACED = 1 << 18 };

/* One channel of coverage each. Those that the style lacks are empty. */
typedef struct layers {
    gk_sprite ink;
    gk_sprite body; /* the ink with its outline */
    gk_sprite shadow;
} layers;

/* Copies the last channel of `source` to the middle of a new sprite. */
static gk_status copy_coverage(const gk_sprite *source, int32_t margin, gk_sprite *out)
{
    const gk_bitmap *from = &source->bitmap;
    out->left = source->left - margin;
    out->top = source->top - margin;
    GK_TRY(gk_bitmap_init(&out->bitmap, from->width + 2 * margin, from->height + 2 * margin, 1));
    size_t width = (size_t)from->width;
    for (int32_t y = 0; y < from->height; y++) {
        const uint8_t *texels = gk_bitmap_at(from, 0, y);
        uint8_t *row = gk_bitmap_at(&out->bitmap, margin, margin + y);
        if (from->channels == 1)
            memcpy(row, texels, width);
        else
            for (size_t x = 0; x < width; x++)
                row[x] = texels[4 * x + 3];
    }
    return GK_OK;
}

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

static gk_status make_body(gk_painter *painter, const gk_brush *brush, const gk_outline *outline,
                           layers *all)
{
    double width = brush->style->outline_width;
    gk_join join = brush->style->outline_join;
    if (brush->antialias)
        GK_TRY(outline ? gk_shape_from_outline(painter, outline, TOLERANCE)
                       : gk_shape_from_coverage(painter, &all->ink));
    if (!brush->antialias || painter->shape.count > MAX_TRACED) {
        GK_TRY(copy_coverage(&all->ink, gk_mask_spread_reach(width), &all->body));
        return gk_mask_spread(painter, &all->body.bitmap, width, join);
    }
    GK_TRY(copy_coverage(&all->ink, (int32_t)ceil(width), &all->body));
    GK_TRY(gk_shape_grow(&painter->shape, (float)width, join, &painter->flat));
    GK_TRY(gk_scan_coverage(painter, &painter->flat, &all->body));
    keep_tips(&all->ink, (int32_t)width, &all->body);
    return GK_OK;
}

static gk_status make_shadow(gk_painter *painter, const gk_brush *brush, layers *all)
{
    const gk_style *style = brush->style;
    double blur = style->shadow_blur;
    bool spreads = !brush->antialias && blur > 0;
    int32_t margin = spreads ? gk_mask_spread_reach(blur) : (int32_t)ceil(blur);
    GK_TRY(copy_coverage(all->body.bitmap.texels ? &all->body : &all->ink, margin, &all->shadow));
    all->shadow.left += style->shadow_x;
    all->shadow.top += style->shadow_y;
    if (spreads)
        return gk_mask_spread(painter, &all->shadow.bitmap, blur, GK_JOIN_ROUND);
    return blur > 0 ? gk_mask_blur(painter, &all->shadow.bitmap, blur) : GK_OK;
}

/* Red, green and blue from 0 to 255, each times the alpha, which is from 0 to 1. */
static gk_f32x4 premultiplied(gk_color color)
{
    return (gk_f32x4){color.red, color.green, color.blue, 1} * ((float)color.alpha / 255);
}

/* The fill of the texels whose top is `y` below the baseline. */
static gk_f32x4 fill_at(const gk_brush *brush, int32_t y)
{
    const gk_stop *stops = brush->style->fill.items;
    size_t count = brush->style->fill.count, next = 0;
    if (count == 0)
        return (gk_f32x4){255, 255, 255, 1};
    double span = brush->span_bottom - brush->span_top;
    double at = span > 0 ? (y + 0.5 - brush->span_top) / span : 0;
    while (next < count && stops[next].at <= at)
        next++;
    if (next == 0 || next == count)
        return premultiplied(stops[next ? count - 1 : 0].color);
    gk_f32x4 upper = premultiplied(stops[next - 1].color), lower = premultiplied(stops[next].color);
    double share = (at - stops[next - 1].at) / (stops[next].at - stops[next - 1].at);
    return upper + (lower - upper) * (float)share;
}

/* One row of each layer. It is as wide as the result, rounded up to whole vectors. */
typedef struct rows {
    size_t width;
    uint8_t *ink, *body, *shadow;
    uint8_t *colors[3]; /* of a color glyph */
    uint8_t *result;
} rows;

/* Copies the part of a sprite that lies in row `y` of `frame`. */
static void fetch_row(const gk_sprite *sprite, int channel, const gk_sprite *frame, int32_t y,
                      uint8_t *row)
{
    const gk_bitmap *bitmap = &sprite->bitmap;
    if (!bitmap->texels)
        return;
    y += frame->top - sprite->top;
    row += sprite->left - frame->left;
    if (y < 0 || y >= bitmap->height)
        memset(row, 0, (size_t)bitmap->width);
    else if (bitmap->channels == 1)
        memcpy(row, gk_bitmap_at(bitmap, 0, y), (size_t)bitmap->width);
    else
        for (int32_t x = 0; x < bitmap->width; x++)
            row[x] = gk_bitmap_at(bitmap, x, y)[channel];
}

/* The color that clear texels are likeliest to be filtered with. */
static gk_color outermost_color(const gk_style *style)
{
    if (style->has_shadow && (style->shadow_blur > 0 || style->outline_width <= 0))
        return style->shadow_color;
    if (style->outline_width > 0)
        return style->outline_color;
    return style->fill.count > 0 ? style->fill.items[0].color : (gk_color){255, 255, 255, 0};
}

/* Whether nothing but the outline can be next to a clear texel. */
static bool is_enclosed(const gk_style *style, const gk_sprite *glyph, const gk_outline *outline)
{
    bool shows = style->outline_color.alpha > 0;
    for (size_t i = 0; i < style->fill.count; i++)
        shows &= style->fill.items[i].color.alpha > 0;
    return shows && style->outline_width >= 2 && !style->has_shadow && outline &&
           glyph->bitmap.channels == 1;
}

static void blend_row(const gk_style *style, gk_f32x4 fill, bool own_colors, rows r)
{
    gk_f32x4 outline = premultiplied(style->outline_color);
    gk_f32x4 shadow = premultiplied(style->shadow_color);
    gk_color outermost = outermost_color(style);
    gk_f32x4 rest = {outermost.red, outermost.green, outermost.blue, 0};
    for (size_t x = 0; x < r.width; x += 4) {
        /* How much of each layer shows, from 0 to 255. */
        gk_f32x4 ink = gk_f32x4_from_bytes(r.ink + x);
        gk_f32x4 ring = gk_f32x4_max(gk_f32x4_from_bytes(r.body + x) - ink, gk_f32x4_all(0));
        gk_f32x4 alpha = ink * fill[3] + ring * outline[3];
        gk_f32x4 shade = gk_f32x4_from_bytes(r.shadow + x) * (255 - alpha) * (1.0F / 255);
        /* A texel that the text touches keeps an alpha of at least 1, however translucent the text
         * is. */
        gk_f32x4 least = gk_f32x4_pick(alpha > 0, gk_f32x4_all(1), gk_f32x4_all(0));
        alpha += shade * shadow[3];

        gk_f32x4 straighten = 1 / gk_f32x4_max(alpha, gk_f32x4_all(1e-6F));
        gk_i32x4 channels[4];
        for (int i = 0; i < 3; i++) {
            gk_f32x4 color =
                own_colors ? gk_f32x4_from_bytes(r.colors[i] + x) : gk_f32x4_all(fill[i]);
            color = (ink * color + ring * outline[i] + shade * shadow[i]) * straighten;
            channels[i] = gk_f32x4_round(gk_f32x4_pick(alpha > 0, color, gk_f32x4_all(rest[i])));
        }
        channels[3] = gk_f32x4_round(gk_f32x4_max(alpha, least));
        gk_i32x4_store_texels(r.result + 4 * x, channels);
    }
}

/* Makes `out` just large enough for every layer. */
static gk_status make_frame(const layers *all, gk_sprite *out)
{
    const gk_sprite *a = all->body.bitmap.texels ? &all->body : &all->ink;
    const gk_sprite *b = all->shadow.bitmap.texels ? &all->shadow : a;
    out->left = GK_MIN(a->left, b->left);
    out->top = GK_MIN(a->top, b->top);
    int32_t right = GK_MAX(a->left + a->bitmap.width, b->left + b->bitmap.width);
    int32_t bottom = GK_MAX(a->top + a->bitmap.height, b->top + b->bitmap.height);
    return gk_bitmap_init(&out->bitmap, right - out->left, bottom - out->top, 4);
}

static gk_status compose(gk_painter *painter, const gk_brush *brush, const gk_sprite *glyph,
                         const layers *all, gk_sprite *out)
{
    GK_TRY(make_frame(all, out));
    size_t width = ((size_t)out->bitmap.width + 3) / 4 * 4, bytes = (6 + 4) * width;
    if (!GK_SCRATCH(&painter->rows, bytes))
        return GK_NO_MEMORY;
    uint8_t *at = memset(painter->rows.items, 0, bytes);
    rows r = {.width = width,
              .ink = at,
              .body = at + width,
              .shadow = at + 2 * width,
              .colors = {at + 3 * width, at + 4 * width, at + 5 * width},
              .result = at + 6 * width};
    bool own_colors = glyph->bitmap.channels == 4;
    for (int32_t y = 0; y < out->bitmap.height; y++) {
        fetch_row(&all->ink, 0, out, y, r.ink);
        fetch_row(&all->body, 0, out, y, r.body);
        fetch_row(&all->shadow, 0, out, y, r.shadow);
        for (int i = 0; own_colors && i < 3; i++)
            fetch_row(glyph, i, out, y, r.colors[i]);
        gk_f32x4 fill = own_colors ? gk_f32x4_all(1) : fill_at(brush, out->top + y);
        blend_row(brush->style, fill, own_colors, r);
        memcpy(gk_bitmap_at(&out->bitmap, 0, y), r.result, 4 * (size_t)out->bitmap.width);
    }
    return GK_OK;
}

gk_status gk_paint_style(gk_painter *painter, const gk_brush *brush, const gk_sprite *glyph,
                         const gk_outline *outline, gk_sprite *out)
{
    const gk_style *style = brush->style;
    *out = (gk_sprite){.bitmap.channels = 4};
    layers all = {0};
    gk_status status = copy_coverage(glyph, 0, &all.ink);
    if (status == GK_OK && style->outline_width > 0)
        status = make_body(painter, brush, outline, &all);
    if (status == GK_OK && style->has_shadow)
        status = make_shadow(painter, brush, &all);
    if (status == GK_OK)
        status = compose(painter, brush, glyph, &all, out);
    gk_bitmap_free(&all.ink.bitmap);
    gk_bitmap_free(&all.body.bitmap);
    gk_bitmap_free(&all.shadow.bitmap);
    if (status != GK_OK) {
        gk_bitmap_free(&out->bitmap);
        return status;
    }
    gk_sprite_trim(out);
    if (!is_enclosed(style, glyph, outline))
        gk_paint_bleed(&out->bitmap, outermost_color(style));
    return GK_OK;
}
