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
    bool varies;           /* a row of it can have more than one color */
    gk_color_group color;  /* of a shadow */
} layer;

enum { MOST_LAYERS = GK_PAINTS + GK_MAX_LISTED };

typedef struct blender {
    const gk_style *style;
    const gk_sprite *glyph;
    const gk_layers *masks;
    gk_sprite *out;
    layer layers[MOST_LAYERS]; /* the face first */
    size_t count;
    /* One row of each of these, as wide as `out` and rounded up to whole groups. */
    size_t groups;
    uint8_t *bytes;
    gk_bytes *result;
    gk_color_group *colors;
    gk_color_group *sums;  /* so far: alpha from 0 to 255, and the colors times that */
    gk_floats *enclosed;   /* the greatest coverage so far */
    gk_floats *body_alpha; /* before the shadows */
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
        b->layers[b->count++] = (layer){SHADOW, &masks->shadows[i],
                                        .color = gk_color_group_of(style->shadows[i].color)};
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
    b->groups = ((size_t)b->out->bitmap.width + GK_LANES - 1) / GK_LANES;
    b->colors = gk_vector_scratch(painter,
                                  b->groups * (2 * sizeof(gk_color_group) + 4 * sizeof(gk_floats)));
    if (!b->colors)
        return GK_NO_MEMORY;
    b->sums = b->colors + b->groups;
    b->enclosed = (gk_floats *)(b->sums + b->groups);
    b->body_alpha = b->enclosed + b->groups;
    b->result = (gk_bytes *)(b->body_alpha + b->groups);
    b->bytes = (uint8_t *)(b->result + b->groups);
    memset(b->sums, 0, b->groups * sizeof *b->sums);
    memset(b->enclosed, 0, 2 * b->groups * sizeof *b->enclosed);
    return GK_OK;
}

/* ---- The colors of a row ---- */

/* The groups of a row that a mask lies in; `end` is past them. */
typedef struct range {
    size_t first, end;
} range;

static range range_of(const blender *b, const gk_sprite *mask)
{
    size_t left = (size_t)(mask->left - b->out->left);
    return (range){left / GK_LANES, (left + (size_t)mask->bitmap.width + GK_LANES - 1) / GK_LANES};
}

/* Gives one channel of a sprite's row at its place in a row of `out`. It is valid in the sprite's
 * range, and until the next call. */
static const uint8_t *fetch_row(const blender *b, const gk_sprite *sprite, int channel, int32_t y)
{
    const gk_bitmap *bitmap = &sprite->bitmap;
    const uint8_t *from = gk_bitmap_at(bitmap, 0, y - sprite->top);
    uint8_t *to = b->bytes + (sprite->left - b->out->left);
    range part = range_of(b, sprite);
    memset(b->bytes + GK_LANES * part.first, 0, GK_LANES);
    memset(b->bytes + GK_LANES * (part.end - 1), 0, GK_LANES);
    if (bitmap->channels == 1)
        memcpy(to, from, (size_t)bitmap->width);
    else
        for (int32_t x = 0; x < bitmap->width; x++)
            to[x] = from[4 * x + channel];
    return b->bytes;
}

static void take_own_colors(const blender *b, int32_t y, range part, gk_color_group *colors)
{
    for (int channel = 0; channel < 3; channel++) {
        const uint8_t *row = fetch_row(b, b->glyph, channel, y);
        for (size_t i = part.first; i < part.end; i++)
            colors[i].channels[channel] = gk_floats_from_bytes(row + GK_LANES * i);
    }
    for (size_t i = part.first; i < part.end; i++)
        colors[i].channels[3] = gk_floats_all(1);
}

/* Lays the inner shadow and then the bevel over the fill's colors. */
static void light_face(const blender *b, int32_t y, range part, gk_color_group *colors)
{
    const gk_style *style = b->style;
    if (b->masks->inner_shadow.bitmap.texels) {
        const uint8_t *row = fetch_row(b, &b->masks->inner_shadow, 0, y);
        gk_color_group shadow = gk_color_group_of(style->inner_shadow.color);
        for (size_t i = part.first; i < part.end; i++)
            gk_color_group_tint(&colors[i], &shadow,
                                gk_floats_from_bytes(row + GK_LANES * i) / 255);
    }
    if (b->masks->light.bitmap.texels) {
        const uint8_t *row = fetch_row(b, &b->masks->light, 0, y);
        gk_color_group highlight = gk_color_group_of(style->bevel.highlight);
        gk_color_group shade = gk_color_group_of(style->bevel.shade);
        for (size_t i = part.first; i < part.end; i++) {
            gk_floats light = (gk_floats_from_bytes(row + GK_LANES * i) - (float)GK_FLAT) / 127;
            gk_color_group_tint(&colors[i], &highlight, gk_floats_max(light, gk_floats_all(0)));
            gk_color_group_tint(&colors[i], &shade, gk_floats_max(-light, gk_floats_all(0)));
        }
    }
}

/* Sets the blender's `colors` in a layer's range, or only the first if the layer does not vary. */
static void find_colors(const blender *b, const layer *each, int32_t y)
{
    bool is_face = each == b->layers;
    range part = each->varies ? range_of(b, each->mask) : (range){0, 1};
    if (is_face && b->glyph->bitmap.channels == 4)
        take_own_colors(b, y, part, b->colors);
    else
        gk_color_row(&each->paint, b->out->left + GK_LANES * (int32_t)part.first, y,
                     part.end - part.first, b->colors + part.first);
    if (is_face)
        light_face(b, y, part, b->colors);
}

/* ---- Blending a row ---- */

/* `shown` is how much of the color shows, from 0 to 255. */
static inline void add_color(gk_color_group *restrict sum, const gk_color_group *restrict color,
                             gk_floats shown)
{
    for (int channel = 0; channel < 4; channel++)
        sum->channels[channel] += shown * color->channels[channel];
}

static void add_body(const blender *b, const layer *each, int32_t y)
{
    find_colors(b, each, y);
    const uint8_t *coverage = fetch_row(b, each->mask, 0, y);
    range part = range_of(b, each->mask);
    for (size_t x = part.first; x < part.end; x++) {
        gk_floats hidden = each->kind == BAND ? b->enclosed[x] : b->body_alpha[x];
        gk_floats enclosed =
            gk_floats_max(b->enclosed[x], gk_floats_from_bytes(coverage + GK_LANES * x));
        add_color(&b->sums[x], &b->colors[each->varies ? x : 0],
                  gk_floats_max(enclosed - hidden, gk_floats_all(0)));
        b->enclosed[x] = enclosed;
        b->body_alpha[x] = b->sums[x].channels[3];
    }
}

static void add_shadow(const blender *b, const layer *each, int32_t y)
{
    const uint8_t *coverage = fetch_row(b, each->mask, 0, y);
    range part = range_of(b, each->mask);
    for (size_t x = part.first; x < part.end; x++) {
        gk_floats open = 255 - b->sums[x].channels[3];
        add_color(&b->sums[x], &each->color,
                  gk_floats_from_bytes(coverage + GK_LANES * x) * open * (1.0F / 255));
    }
}

/* Turns the sums into RGBA with straight alpha, and clears them. */
static void finish_row(const blender *b, gk_color rest)
{
    const float rest_channels[] = {rest.red, rest.green, rest.blue};
    for (size_t x = 0; x < b->groups; x++) {
        const gk_floats *sum = b->sums[x].channels;
        gk_floats straighten = 1 / gk_floats_max(sum[3], gk_floats_all(1e-6F));
        gk_ints channels[4];
        for (int i = 0; i < 3; i++)
            channels[i] = gk_floats_round(
                gk_floats_pick(sum[3] > 0, sum[i] * straighten, gk_floats_all(rest_channels[i])));
        /* A texel that the text touches keeps an alpha of at least 1, however translucent the text
         * is. */
        gk_floats least = gk_floats_pick(b->body_alpha[x] > 0, gk_floats_all(1), gk_floats_all(0));
        channels[3] = gk_floats_round(gk_floats_max(sum[3], least));
        b->result[x] = gk_texels_of(channels);
        for (int i = 0; i < 4; i++)
            b->sums[x].channels[i] = gk_floats_all(0);
        b->enclosed[x] = b->body_alpha[x] = gk_floats_all(0);
    }
}

gk_status GK_THIS_FORM(gk_blend_layers)(gk_painter *painter, const gk_brush *brush,
                                        const gk_sprite *glyph, const gk_layers *masks,
                                        gk_color rest, gk_sprite *out)
{
    blender b = {.style = brush->style, .glyph = glyph, .masks = masks, .out = out};
    list_layers(&b, brush);
    GK_TRY(make_frame(&b));
    GK_TRY(make_rows(&b, painter));
    for (int32_t y = out->top; y < out->top + out->bitmap.height; y++) {
        for (const layer *each = b.layers; each < b.layers + b.count; each++) {
            if (y < each->mask->top || y >= each->mask->top + each->mask->bitmap.height)
                continue;
            if (each->kind == SHADOW)
                add_shadow(&b, each, y);
            else
                add_body(&b, each, y);
        }
        finish_row(&b, rest);
        memcpy(gk_bitmap_at(&out->bitmap, 0, y - out->top), b.result,
               4 * (size_t)out->bitmap.width);
    }
    return GK_OK;
}
