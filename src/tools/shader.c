/* One glyph's rectangle drawn onto a picture, as a GPU would draw its quad. */
#include "tools/shader.h"

#include <math.h>

enum { RED, GREEN, BLUE, ALPHA, CHANNELS, WHOLE_COLOR = -1 };

/* Channels run from 0 to 1. */
typedef struct shade {
    double channel[CHANNELS];
} shade;

/* The channel that holds the glyph's one value, unless it has a color. */
static int value_channel(const gk_shader *shader, const gk_glyph *glyph)
{
    static const int by_bit[] = {BLUE, GREEN, RED, ALPHA};
    unsigned bits = (unsigned)glyph->channels & GK_ALL_CHANNELS;
    if (shader->packed && gk_count_bits(bits) == 1)
        return by_bit[gk_lowest_bit(bits)];
    if (shader->gray)
        return RED;
    return shader->mode == GK_MODE_SDF ? ALPHA : WHOLE_COLOR;
}

static void add_texel(shade *sum, const gk_bitmap *page, int32_t x, int32_t y, double weight)
{
    const uint8_t *texel =
        gk_bitmap_at(page, GK_CLAMP(x, 0, page->width - 1), GK_CLAMP(y, 0, page->height - 1));
    for (int i = 0; i < CHANNELS; i++)
        sum->channel[i] += texel[i] * weight / 255;
}

/* Filtering reaches the texels around the rectangle, so too little spacing shows as it will in a
 * game. */
static shade sample(const gk_bitmap *page, double x, double y, bool bilinear)
{
    shade sum = {0};
    if (!bilinear) {
        add_texel(&sum, page, (int32_t)x, (int32_t)y, 1);
        return sum;
    }
    int32_t left = (int32_t)floor(x - 0.5), top = (int32_t)floor(y - 0.5);
    double across = x - 0.5 - left, down = y - 0.5 - top;
    add_texel(&sum, page, left, top, (1 - across) * (1 - down));
    add_texel(&sum, page, left + 1, top, across * (1 - down));
    add_texel(&sum, page, left, top + 1, (1 - across) * down);
    add_texel(&sum, page, left + 1, top + 1, across * down);
    return sum;
}

static double median(double a, double b, double c)
{
    return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

/* The premultiplied color that a sample stands for. */
static shade color_of(const gk_shader *shader, shade texel, int channel)
{
    double *in = texel.channel;
    if (shader->mode == GK_MODE_BITMAP && channel == WHOLE_COLOR) {
        for (int i = 0; i < ALPHA && !shader->premultiplied; i++)
            in[i] *= in[ALPHA];
        return texel;
    }
    double value = channel == WHOLE_COLOR ? median(in[RED], in[GREEN], in[BLUE]) : in[channel];
    if (shader->mode != GK_MODE_BITMAP) {
        double distance_px = (value - 0.5) * shader->distance_range * shader->scale;
        value = GK_CLAMP(distance_px + 0.5, 0, 1);
    }
    return (shade){{value, value, value, value}};
}

static void blend(uint8_t *pixel, shade source)
{
    double kept = pixel[ALPHA] / 255.0 * (1 - source.channel[ALPHA]);
    double alpha = source.channel[ALPHA] + kept;
    if (alpha * 255 < 0.5)
        return;
    for (int i = 0; i < ALPHA; i++)
        pixel[i] = (uint8_t)fmin((source.channel[i] * 255 + pixel[i] * kept) / alpha + 0.5, 255);
    pixel[ALPHA] = (uint8_t)(alpha * 255 + 0.5);
}

/* The first pixel whose centre is at or past an edge. */
static int32_t first_pixel(int32_t edge, double scale, int32_t limit)
{
    return (int32_t)GK_CLAMP(ceil(edge * scale - 0.5), 0, limit);
}

void gk_shader_draw(const gk_shader *shader, const gk_bitmap *page, const gk_glyph *glyph,
                    int32_t x, int32_t y, gk_bitmap *picture)
{
    double scale = shader->scale;
    int channel = value_channel(shader, glyph);
    int32_t left = first_pixel(x, scale, picture->width);
    int32_t right = first_pixel(x + glyph->width, scale, picture->width);
    int32_t bottom = first_pixel(y + glyph->height, scale, picture->height);
    for (int32_t row = first_pixel(y, scale, picture->height); row < bottom; row++) {
        for (int32_t column = left; column < right; column++) {
            shade texel = sample(page, glyph->x + ((column + 0.5) / scale - x),
                                 glyph->y + ((row + 0.5) / scale - y), shader->bilinear);
            blend(gk_bitmap_at(picture, column, row), color_of(shader, texel, channel));
        }
    }
}
