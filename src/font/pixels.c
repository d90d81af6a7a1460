/* FreeType's bitmaps and outlines, turned into our own types. */
#include "font/pixels.h"

#include <string.h>

#include FT_OUTLINE_H

static uint8_t unpremultiply(unsigned value, unsigned alpha)
{
    return alpha ? (uint8_t)GK_MIN((value * 255 + alpha / 2) / alpha, 255) : 0;
}

static void copy_row(const FT_Bitmap *from, const uint8_t *row, uint8_t *out)
{
    if (from->pixel_mode == FT_PIXEL_MODE_GRAY) {
        memcpy(out, row, from->width);
    } else if (from->pixel_mode == FT_PIXEL_MODE_BGRA) {
        for (unsigned x = 0; x < from->width; x++, row += 4, out += 4) {
            for (int channel = 0; channel < 3; channel++)
                out[channel] = unpremultiply(row[2 - channel], row[3]);
            out[3] = row[3];
        }
    } else {
        unsigned bits = from->pixel_mode == FT_PIXEL_MODE_MONO    ? 1
                        : from->pixel_mode == FT_PIXEL_MODE_GRAY2 ? 2
                                                                  : 4;
        unsigned full = (1U << bits) - 1;
        for (unsigned x = 0, bit = 0; x < from->width; x++, bit += bits)
            out[x] = (uint8_t)((row[bit / 8] >> (8 - bits - bit % 8) & full) * 255 / full);
    }
}

gk_status gk_slot_copy_sprite(FT_GlyphSlot slot, gk_sprite *sprite)
{
    const FT_Bitmap *from = &slot->bitmap;
    *sprite = (gk_sprite){.left = slot->bitmap_left, .top = -slot->bitmap_top};
    GK_TRY(gk_bitmap_init(&sprite->bitmap, from->buffer ? (int32_t)from->width : 0,
                          (int32_t)from->rows, from->pixel_mode == FT_PIXEL_MODE_BGRA ? 4 : 1));
    bool is_packed = from->pixel_mode == FT_PIXEL_MODE_GRAY && from->pitch == (int)from->width;
    if (is_packed && sprite->bitmap.texels)
        memcpy(sprite->bitmap.texels, from->buffer, gk_bitmap_bytes(&sprite->bitmap));
    for (int32_t y = 0; !is_packed && y < sprite->bitmap.height; y++) {
        /* With a negative pitch, the buffer starts at the bottom row. */
        ptrdiff_t row = from->pitch < 0 ? y - (sprite->bitmap.height - 1) : y;
        copy_row(from, from->buffer + row * from->pitch, gk_bitmap_at(&sprite->bitmap, 0, y));
    }
    gk_sprite_trim(sprite);
    return GK_OK;
}

typedef struct tracer {
    gk_outline *outline;
    float units_per_px;
    gk_point pen;
    bool moved, out_of_memory;
} tracer;

static gk_point to_point(const tracer *trace, const FT_Vector *vector)
{
    return (gk_point){(float)vector->x / trace->units_per_px,
                      (float)-vector->y / trace->units_per_px};
}

static int add_segment(tracer *trace, const FT_Vector *const *points, uint8_t degree)
{
    trace->out_of_memory = !GK_RESERVE(trace->outline, 1);
    if (trace->out_of_memory)
        return 1;
    gk_segment *segment = &trace->outline->items[trace->outline->count++];
    *segment = (gk_segment){{trace->pen}, degree, trace->moved};
    for (int i = 0; i < degree; i++)
        trace->pen = segment->points[i + 1] = to_point(trace, points[i]);
    trace->moved = false;
    return 0;
}

static int move_to(const FT_Vector *to, void *user)
{
    tracer *trace = user;
    trace->pen = to_point(trace, to);
    trace->moved = true;
    return 0;
}

static int line_to(const FT_Vector *to, void *user)
{
    return add_segment(user, &to, 1);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user)
{
    return add_segment(user, (const FT_Vector *[]){control, to}, 2);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user)
{
    return add_segment(user, (const FT_Vector *[]){first, second, to}, 3);
}

gk_status gk_slot_copy_outline(FT_GlyphSlot slot, int magnification, gk_outline *outline)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, 0, 0};
    tracer trace = {.outline = outline, .units_per_px = 64 * (float)magnification};
    outline->count = 0;
    FT_Error error = FT_Outline_Decompose(&slot->outline, &steps, &trace);
    return trace.out_of_memory ? GK_NO_MEMORY : error ? GK_BAD_INPUT : GK_OK;
}

static gk_status grow_to_hold(gk_sprite *sprite, const gk_sprite *other)
{
    gk_sprite old = sprite->bitmap.texels ? *sprite : (gk_sprite){{0}, other->left, other->top};
    gk_sprite grown = {.left = GK_MIN(old.left, other->left), .top = GK_MIN(old.top, other->top)};
    int32_t right = GK_MAX(old.left + old.bitmap.width, other->left + other->bitmap.width);
    int32_t bottom = GK_MAX(old.top + old.bitmap.height, other->top + other->bitmap.height);
    GK_TRY(gk_bitmap_init(&grown.bitmap, right - grown.left, bottom - grown.top, 4));
    for (int32_t y = 0; y < old.bitmap.height; y++)
        memcpy(gk_bitmap_at(&grown.bitmap, old.left - grown.left, old.top - grown.top + y),
               gk_bitmap_at(&old.bitmap, 0, y), (size_t)old.bitmap.width * 4);
    gk_bitmap_free(&sprite->bitmap);
    *sprite = grown;
    return GK_OK;
}

gk_status gk_sprite_add_layer(gk_sprite *sprite, const gk_sprite *layer, gk_color color)
{
    if (!layer->bitmap.texels)
        return GK_OK;
    GK_TRY(grow_to_hold(sprite, layer));
    const uint8_t paint[3] = {color.red, color.green, color.blue};
    for (int32_t y = 0; y < layer->bitmap.height; y++) {
        const uint8_t *coverage = gk_bitmap_at(&layer->bitmap, 0, y);
        uint8_t *texel =
            gk_bitmap_at(&sprite->bitmap, layer->left - sprite->left, layer->top - sprite->top + y);
        for (int32_t x = 0; x < layer->bitmap.width; x++, texel += 4) {
            unsigned alpha = gk_scale_by_alpha(color.alpha, coverage[x]);
            unsigned over = alpha * 255, under = texel[3] * (255 - alpha), both = over + under;
            for (int i = 0; i < 3 && both; i++)
                texel[i] = (uint8_t)((paint[i] * over + texel[i] * under + both / 2) / both);
            texel[3] = (uint8_t)((both + 127) / 255);
        }
    }
    return GK_OK;
}
