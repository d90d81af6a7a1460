/* Scales sprites with the Catmull-Rom filter, widened when it shrinks so that every texel counts.
 *
 * Colors are weighted by their alpha, so the colors of clear texels have no effect. */
#include "paint/painter.h"

/* The filter along one axis. */
typedef struct axis {
    double scale, widening;
    int32_t source_start, source_count; /* in texels from the pen */
    int32_t start, count;
    int32_t taps;
    bool fades;      /* past the source's ends all is clear */
    gk_resizing how; /* unless it fades */
} axis;

static axis make_axis(int32_t start, int32_t count, double scale)
{
    double spill = GK_MAX(scale - 1, 0) / 2; /* enlarging softens the edge on both its sides */
    axis a = {.scale = scale, .source_start = start, .source_count = count, .fades = true};
    a.widening = GK_MAX(1 / scale, 1);
    a.start = (int32_t)floor(start * scale - spill);
    a.count = GK_MAX((int32_t)ceil((start + count) * scale + spill) - a.start, 1);
    a.taps = (int32_t)GK_MIN(4 * a.widening + 2, count);
    return a;
}

static axis make_whole_axis(int32_t from, int32_t to, gk_resizing how)
{
    axis a = make_axis(0, from, (double)to / from);
    a.start = 0;
    a.count = to;
    a.fades = false;
    a.how = how;
    if (how != GK_RESIZE_PICTURE)
        a.taps = how == GK_RESIZE_TILE ? (int32_t)(4 * a.widening + 2) : 1;
    return a;
}

static double catmull_rom(double x)
{
    x = fabs(x);
    if (x < 1)
        return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

/* Where the middle of a result's texel lies, as an index into the source. */
static double centre_of(const axis *a, int32_t index)
{
    return (a->start + index + 0.5) / a->scale - a->source_start - 0.5;
}

/* Only for a tile can taps lie past the source's ends. */
static int32_t first_tap(const axis *a, int32_t index)
{
    if (a->how == GK_RESIZE_PIXELS)
        return (int32_t)((2 * (int64_t)index + 1) * a->source_count / (2 * (int64_t)a->count));
    double first = ceil(centre_of(a, index) - 2 * a->widening);
    return (int32_t)(a->how == GK_RESIZE_TILE ? first
                                              : GK_CLAMP(first, 0, a->source_count - a->taps));
}

/* The sum of the filter over the texels from `first` up to `end`. */
static double filter_sum(const axis *a, double centre, int32_t first, double end)
{
    double total = 0;
    for (int32_t i = first; i < end; i++)
        total += catmull_rom((i - centre) / a->widening);
    return total;
}

/* Sets the weights of the source texels (the taps) that make one texel of the result. They sum to
 * 1, together with the clear taps past the ends of a source that fades. There, a filter far wider
 * than the source is divided by its theoretical area instead of the exact sum. */
static void weigh(const axis *a, int32_t index, float *weights)
{
    double centre = centre_of(a, index), total = a->widening, reach = 2 * a->widening;
    int32_t first = first_tap(a, index);
    if (!a->fades)
        total = filter_sum(a, centre, first, first + a->taps);
    else if (a->widening < 64)
        total = filter_sum(a, centre, (int32_t)ceil(centre - reach), centre + reach);
    for (int32_t i = 0; i < a->taps; i++)
        weights[i] = (float)(catmull_rom((first + i - centre) / a->widening) / total);
}

/* Colors times alpha, and alpha. */
static gk_f32x4 read_texel(const gk_bitmap *bitmap, int32_t x, int32_t y)
{
    const uint8_t *texel = gk_bitmap_at(bitmap, x, y);
    if (bitmap->channels == 1)
        return (gk_f32x4){0, 0, 0, texel[0]};
    return gk_f32x4_pick((gk_i32x4){-1, -1, -1, 0}, gk_f32x4_from_bytes(texel), gk_f32x4_all(1)) *
           (float)texel[3];
}

static void write_texel(const gk_bitmap *bitmap, int32_t x, int32_t y, gk_f32x4 sum)
{
    if (sum[3] < 0.5F)
        return;
    gk_f32x4 straight = sum / (gk_f32x4){sum[3], sum[3], sum[3], 1};
    gk_i32x4 values =
        gk_f32x4_round(gk_f32x4_min(gk_f32x4_max(straight, gk_f32x4_all(0)), gk_f32x4_all(255)));
    for (int i = 0; i < bitmap->channels; i++)
        gk_bitmap_at(bitmap, x, y)[i] = (uint8_t)values[4 - bitmap->channels + i];
}

static gk_status filter(gk_painter *painter, const gk_bitmap *source, axis across, axis down,
                        gk_bitmap *out)
{
    size_t taps = (size_t)across.taps;
    if (!GK_SCRATCH(&painter->weights, taps * (size_t)across.count + (size_t)down.taps) ||
        !GK_SCRATCH(&painter->distances, (size_t)source->width))
        return GK_NO_MEMORY;
    GK_TRY(gk_bitmap_init(out, across.count, down.count, source->channels));

    float *row_weights = painter->weights.items, *column_weights = row_weights + down.taps;
    gk_f32x4 *row = painter->distances.items;
    for (int32_t x = 0; x < across.count; x++)
        weigh(&across, x, column_weights + (size_t)x * taps);
    for (int32_t y = 0; y < down.count; y++) {
        weigh(&down, y, row_weights);
        memset(row, 0, (size_t)source->width * sizeof *row);
        for (int32_t i = 0, first = first_tap(&down, y); i < down.taps; i++)
            for (int32_t x = 0, at = gk_wrap(first + i, source->height); x < source->width; x++)
                row[x] += read_texel(source, x, at) * row_weights[i];
        for (int32_t x = 0; x < across.count; x++) {
            int32_t at = gk_wrap(first_tap(&across, x), source->width);
            gk_f32x4 sum = {0};
            for (size_t i = 0; i < taps; i++, at = at + 1 < source->width ? at + 1 : 0)
                sum += row[at] * column_weights[(size_t)x * taps + i];
            write_texel(out, x, y, sum);
        }
    }
    return GK_OK;
}

gk_status gk_paint_resample(gk_painter *painter, const gk_sprite *sprite, double scale,
                            gk_sprite *out)
{
    const gk_bitmap *source = &sprite->bitmap;
    *out = (gk_sprite){.bitmap.channels = source->channels};
    if (!source->texels)
        return GK_OK;
    axis across = make_axis(sprite->left, source->width, scale);
    axis down = make_axis(sprite->top, source->height, scale);
    GK_TRY(filter(painter, source, across, down, &out->bitmap));
    out->left = across.start;
    out->top = down.start;
    gk_sprite_trim(out);
    return GK_OK;
}

gk_status gk_paint_resize(gk_painter *painter, const gk_bitmap *bitmap, gk_size size,
                          gk_resizing how, gk_bitmap *out)
{
    *out = (gk_bitmap){.channels = bitmap->channels};
    return filter(painter, bitmap, make_whole_axis(bitmap->width, size.width, how),
                  make_whole_axis(bitmap->height, size.height, how), out);
}
