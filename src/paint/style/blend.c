/* Blends a style's layers, from front to back and a row at a time.
 *
 * The face, the rings and the depth each enclose the one before, so they share a texel by area. No
 * gap opens between two of them, and none shows as a rim around another. Shadows lie under all. */
#include "paint/style/blend.h"

#include "paint/painter.h"
#include "paint/style/bevel.h"
#include "paint/style/colors.h"

typedef enum layer_kind {
    BAND,   /* shows only outside the layers before it */
    SIDE,   /* also shows through them, where they are translucent */
    SHADOW, /* its edges have nothing to do with theirs */
} layer_kind;

typedef struct layer {
    layer_kind kind;
    const gk_sprite *mask;
    gk_placed_paint paint; /* zeroed for a shadow */
    bool varies;           /* `colors` has one quad for each of the row's, and not one for all */
    uint8_t *coverage;     /* of the row */
    gk_quad *colors;
} layer;

enum { MOST_LAYERS = GK_PAINTS + GK_MAX_LISTED };

typedef struct blender {
    const gk_style *style;
    const gk_sprite *glyph;
    const gk_layers *masks;
    gk_sprite *out;
    layer layers[MOST_LAYERS]; /* the face first */
    size_t count;
    size_t quads;    /* in a row of `out` */
    uint8_t *spare;  /* one more row of coverage */
    uint8_t *result; /* a row of RGBA */
} blender;

static void add_layer(blender *b, layer_kind kind, const gk_sprite *mask, gk_placed_paint paint)
{
    b->layers[b->count++] =
        (layer){.kind = kind, .mask = mask, .paint = paint, .varies = gk_varies_in_a_row(&paint)};
}

static void list_layers(blender *b, const gk_brush *brush)
{
    const gk_style *style = b->style;
    const gk_layers *masks = b->masks;
    add_layer(b, BAND, &masks->face, gk_place_paint(brush, GK_FILL_PAINT, b->glyph));
    b->layers[0].varies |=
        b->glyph->bitmap.channels == 4 || style->has_inner_shadow || style->has_bevel;
    for (size_t i = 0; i < style->ring_count; i++)
        add_layer(b, BAND, &masks->rings[i], gk_place_paint(brush, GK_RING_PAINTS + i, b->glyph));
    if (style->has_depth)
        add_layer(b, SIDE, &masks->depth, gk_place_paint(brush, GK_DEPTH_PAINT, b->glyph));
    for (size_t i = 0; i < style->shadow_count; i++)
        add_layer(b, SHADOW, &masks->shadows[i], (gk_placed_paint){0});
}

/* Makes `out` just large enough for every layer. */
static gk_status make_frame(const blender *b)
{
    int32_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (size_t i = 0; i < b->count; i++) {
        const gk_sprite *mask = b->layers[i].mask;
        left = GK_MIN(left, mask->left);
        top = GK_MIN(top, mask->top);
        right = GK_MAX(right, mask->left + mask->bitmap.width);
        bottom = GK_MAX(bottom, mask->top + mask->bitmap.height);
    }
    b->out->left = left;
    b->out->top = top;
    return gk_bitmap_init(&b->out->bitmap, right - left, bottom - top, 4);
}

static gk_status make_rows(blender *b, gk_painter *painter)
{
    b->quads = ((size_t)b->out->bitmap.width + 3) / 4;
    size_t width = 4 * b->quads, bytes = (b->count + 1 + 4) * width;
    if (!GK_SCRATCH(&painter->rows, bytes) || !GK_SCRATCH(&painter->quads, b->count * b->quads))
        return GK_NO_MEMORY;
    uint8_t *rows = memset(painter->rows.items, 0, bytes);
    const gk_shadow *shadow = b->style->shadows;
    for (size_t i = 0; i < b->count; i++) {
        layer *each = &b->layers[i];
        each->coverage = rows + i * width;
        each->colors = painter->quads.items + i * b->quads;
        if (each->kind == SHADOW)
            *each->colors = gk_quad_of(shadow++->color);
    }
    b->spare = rows + b->count * width;
    b->result = b->spare + width;
    return GK_OK;
}

/* ---- The colors of a row ---- */

/* The quads of a row that a mask lies in; `end` is past them. */
typedef struct range {
    size_t first, end;
} range;

static range range_of(const blender *b, const gk_sprite *mask)
{
    size_t left = (size_t)(mask->left - b->out->left);
    return (range){left / 4, (left + (size_t)mask->bitmap.width + 3) / 4};
}

/* Copies one channel of a sprite's row to its place in a row of `out`, and returns that row. */
static const uint8_t *fetch_row(const blender *b, const gk_sprite *sprite, int channel, int32_t y,
                                uint8_t *row)
{
    const gk_bitmap *bitmap = &sprite->bitmap;
    const uint8_t *from = gk_bitmap_at(bitmap, 0, y - sprite->top);
    uint8_t *to = row + (sprite->left - b->out->left);
    if (bitmap->channels == 1)
        memcpy(to, from, (size_t)bitmap->width);
    else
        for (int32_t x = 0; x < bitmap->width; x++)
            to[x] = from[4 * x + channel];
    return row;
}

static void take_own_colors(const blender *b, int32_t y, range part, gk_quad *colors)
{
    for (int channel = 0; channel < 3; channel++) {
        const uint8_t *row = fetch_row(b, b->glyph, channel, y, b->spare);
        for (size_t i = part.first; i < part.end; i++)
            colors[i].channels[channel] = gk_f32x4_from_bytes(row + 4 * i);
    }
    for (size_t i = part.first; i < part.end; i++)
        colors[i].channels[3] = gk_f32x4_all(1);
}

/* Lays the inner shadow and then the bevel over the fill's colors. */
static void light_face(const blender *b, int32_t y, range part, gk_quad *colors)
{
    const gk_style *style = b->style;
    if (b->masks->inner_shadow.bitmap.texels) {
        const uint8_t *row = fetch_row(b, &b->masks->inner_shadow, 0, y, b->spare);
        gk_quad shadow = gk_quad_of(style->inner_shadow.color);
        for (size_t i = part.first; i < part.end; i++)
            gk_quad_tint(&colors[i], &shadow, gk_f32x4_from_bytes(row + 4 * i) / 255);
    }
    if (b->masks->light.bitmap.texels) {
        const uint8_t *row = fetch_row(b, &b->masks->light, 0, y, b->spare);
        gk_quad highlight = gk_quad_of(style->bevel.highlight);
        gk_quad shade = gk_quad_of(style->bevel.shade);
        for (size_t i = part.first; i < part.end; i++) {
            gk_f32x4 light = (gk_f32x4_from_bytes(row + 4 * i) - (float)GK_FLAT) / 127;
            gk_quad_tint(&colors[i], &highlight, gk_f32x4_max(light, gk_f32x4_all(0)));
            gk_quad_tint(&colors[i], &shade, gk_f32x4_max(-light, gk_f32x4_all(0)));
        }
    }
}

static void prepare_row(const blender *b, const layer *each, int32_t y)
{
    fetch_row(b, each->mask, 0, y, each->coverage);
    if (each->kind == SHADOW)
        return;
    bool is_face = each == b->layers;
    range part = each->varies ? range_of(b, each->mask) : (range){0, 1};
    if (is_face && b->glyph->bitmap.channels == 4)
        take_own_colors(b, y, part, each->colors);
    else
        gk_color_row(&each->paint, b->out->left + 4 * (int32_t)part.first, y, part.end - part.first,
                     each->colors + part.first);
    if (is_face)
        light_face(b, y, part, each->colors);
}

/* ---- Blending a row ---- */

/* `sum` has its alpha from 0 to 255, and its colors times that. */
static inline void store_quad(const gk_f32x4 sum[4], gk_i32x4 has_body, gk_color rest,
                              uint8_t *texels)
{
    const float rest_channels[] = {rest.red, rest.green, rest.blue};
    gk_f32x4 straighten = 1 / gk_f32x4_max(sum[3], gk_f32x4_all(1e-6F));
    gk_i32x4 channels[4];
    for (int i = 0; i < 3; i++)
        channels[i] = gk_f32x4_round(
            gk_f32x4_pick(sum[3] > 0, sum[i] * straighten, gk_f32x4_all(rest_channels[i])));
    /* A texel that the text touches keeps an alpha of at least 1, however translucent the text is.
     */
    gk_f32x4 least = gk_f32x4_pick(has_body, gk_f32x4_all(1), gk_f32x4_all(0));
    channels[3] = gk_f32x4_round(gk_f32x4_max(sum[3], least));
    gk_i32x4_store_texels(texels, channels);
}

static void blend_row(const layer *const *layers, size_t count, size_t quads, gk_color rest,
                      uint8_t *result)
{
    for (size_t x = 0; x < quads; x++) {
        gk_f32x4 sum[4] = {{0}}, enclosed = {0};
        gk_i32x4 has_body = {0};
        for (size_t i = 0; i < count; i++) {
            const layer *each = layers[i];
            if (memcmp(each->coverage + 4 * x, &(uint32_t){0}, 4) == 0)
                continue;
            /* How much of the layer shows, from 0 to 255. */
            gk_f32x4 shown = gk_f32x4_from_bytes(each->coverage + 4 * x);
            if (each->kind == SHADOW) {
                shown = shown * (255 - sum[3]) * (1.0F / 255);
            } else {
                gk_f32x4 hidden = each->kind == BAND ? enclosed : sum[3];
                enclosed = gk_f32x4_max(enclosed, shown);
                shown = gk_f32x4_max(enclosed - hidden, gk_f32x4_all(0));
            }
            const gk_quad *color = &each->colors[each->varies ? x : 0];
            for (int channel = 0; channel < 4; channel++)
                sum[channel] += shown * color->channels[channel];
            if (each->kind != SHADOW)
                has_body = sum[3] > 0;
            if (!gk_i32x4_bits(sum[3] != 255))
                break;
        }
        store_quad(sum, has_body, rest, result + 16 * x);
    }
}

gk_status gk_blend_layers(gk_painter *painter, const gk_brush *brush, const gk_sprite *glyph,
                          const gk_layers *masks, gk_color rest, gk_sprite *out)
{
    blender b = {.style = brush->style, .glyph = glyph, .masks = masks, .out = out};
    list_layers(&b, brush);
    GK_TRY(make_frame(&b));
    GK_TRY(make_rows(&b, painter));
    for (int32_t y = out->top; y < out->top + out->bitmap.height; y++) {
        const layer *in_row[MOST_LAYERS];
        size_t count = 0;
        for (const layer *each = b.layers; each < b.layers + b.count; each++) {
            if (y < each->mask->top || y >= each->mask->top + each->mask->bitmap.height)
                continue;
            prepare_row(&b, each, y);
            in_row[count++] = each;
        }
        blend_row(in_row, count, b.quads, rest, b.result);
        memcpy(gk_bitmap_at(&out->bitmap, 0, y - out->top), b.result,
               4 * (size_t)out->bitmap.width);
    }
    return GK_OK;
}
