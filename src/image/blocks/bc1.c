/* The colors of BC1 to BC3: two ends of 5, 6 and 5 bits, and a two-bit index for each texel.
 *
 * The ends start as the two colors that are farthest apart, and are then fitted by least squares.
 * A color counts as much as it shows, so the unseen colors of clear texels cost nothing. */
#include "image/blocks/parts.h"
#include "image/bytes.h"

enum { CHANNELS = 3, MOST_FITS = 2 };

static const int channel_bits[CHANNELS] = {5, 6, 5};
/* By index: how many thirds of the first end are in the color. */
static const int thirds[4] = {3, 0, 2, 1};

typedef struct block {
    int16_t colors[CHANNELS][GK_BLOCK_TEXELS];
    int16_t weights[GK_BLOCK_TEXELS];
    bool ends_in_black; /* the second end must, or clear texels would add light */
} block;

typedef struct choice {
    int ends[2][CHANNELS]; /* in their own bits */
    int32_t indices[GK_BLOCK_TEXELS];
    int32_t error; /* the weighted sum of the squares; under 2^30 */
} choice;

static inline int widen(int value, int channel)
{
    int bits = channel_bits[channel];
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static inline int narrow(int value, int channel)
{
    return (GK_CLAMP(value, 0, 255) * ((1 << channel_bits[channel]) - 1) + 127) / 255;
}

static inline int mix(int first, int second, int index, int channel)
{
    return (thirds[index] * widen(first, channel) + (3 - thirds[index]) * widen(second, channel)) /
           3;
}

static inline int32_t distance_to(const block *b, int texel, const int16_t *color)
{
    int32_t sum = 0;
    for (int c = 0; c < CHANNELS; c++) {
        int16_t apart = (int16_t)(b->colors[c][texel] - color[c]);
        sum += (uint16_t)(apart * apart);
    }
    return sum;
}

static void choose_indices(const block *b, choice *out)
{
    int16_t palette[4][CHANNELS];
    for (int index = 0; index < 4; index++)
        for (int c = 0; c < CHANNELS; c++)
            palette[index][c] = (int16_t)mix(out->ends[0][c], out->ends[1][c], index, c);
    int32_t error = 0;
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        int32_t nearest = INT32_MAX; /* the distance, with the index in its lowest bits */
        for (int index = 0; index < 4; index++) {
            int32_t key = distance_to(b, i, palette[index]) * 4 + index;
            nearest = GK_MIN(nearest, key);
        }
        out->indices[i] = nearest & 3;
        error += (nearest >> 2) * b->weights[i];
    }
    out->error = error;
}

/* Of the texels that count. Gives its distance. */
static int32_t find_farthest(const block *b, const int16_t *from, int16_t *color)
{
    int32_t farthest = 0; /* the distance plus one, with the texel in its lowest bits */
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        int32_t key = ((distance_to(b, i, from) + 1) * GK_BLOCK_TEXELS + i) * (b->weights[i] > 0);
        farthest = GK_MAX(farthest, key);
    }
    for (int c = 0; c < CHANNELS; c++)
        color[c] = b->colors[c][farthest % GK_BLOCK_TEXELS];
    return farthest / GK_BLOCK_TEXELS - 1;
}

/* A mix of two ends often comes nearer to one color than an end can. */
static void fit_one_color(const int16_t *color, choice *out)
{
    for (int c = 0; c < CHANNELS; c++) {
        int near = narrow(color[c], c), most = (1 << channel_bits[c]) - 1, least_error = 256;
        for (int i = 0; i < 9; i++) {
            static const int moves[] = {0, -1, 1};
            int first = GK_CLAMP(near + moves[i / 3], 0, most);
            int second = GK_CLAMP(near + moves[i % 3], 0, most);
            int error = gk_value_distance((uint8_t)mix(first, second, 2, c), (uint8_t)color[c]);
            if (error < least_error) {
                least_error = error;
                out->ends[0][c] = first;
                out->ends[1][c] = second;
            }
        }
    }
}

static inline int divide_rounded(int64_t top, int64_t bottom)
{
    int64_t quotient = (2 * top + bottom) / (2 * bottom);
    return (int)GK_CLAMP(quotient, 0, 255);
}

/* The best ends for the indices of `from`. False when those do not settle them. */
static bool fit_ends(const block *b, const choice *from, choice *out)
{
    /* Sums over the texels, where f and s are their thirds of the first and the second end. */
    int32_t ff = 0, fs = 0, ss = 0, f_color[CHANNELS] = {0}, s_color[CHANNELS] = {0};
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        int32_t f = thirds[from->indices[i]], s = 3 - f, weight = b->weights[i];
        ff += weight * f * f;
        fs += weight * f * s;
        ss += weight * s * s;
        for (int c = 0; c < CHANNELS; c++) {
            f_color[c] += weight * f * b->colors[c][i] * 3;
            s_color[c] += weight * s * b->colors[c][i] * 3;
        }
    }
    if (b->ends_in_black) {
        fs = s_color[0] = s_color[1] = s_color[2] = 0;
        ss = 1;
    }
    int64_t bottom = (int64_t)ff * ss - (int64_t)fs * fs;
    for (int c = 0; c < CHANNELS && bottom; c++) {
        int64_t first = (int64_t)f_color[c] * ss - (int64_t)s_color[c] * fs;
        int64_t second = (int64_t)s_color[c] * ff - (int64_t)f_color[c] * fs;
        out->ends[0][c] = narrow(divide_rounded(first, bottom), c);
        out->ends[1][c] = narrow(divide_rounded(second, bottom), c);
    }
    return bottom != 0;
}

static choice choose(const block *b)
{
    int16_t first[CHANNELS], second[CHANNELS] = {0};
    find_farthest(b, second, first);
    bool has_one_color = !b->ends_in_black && find_farthest(b, first, second) == 0;
    choice best, tried;
    if (has_one_color) {
        fit_one_color(first, &best);
        choose_indices(b, &best);
        return best;
    }
    if (!b->ends_in_black)
        find_farthest(b, second, first);
    for (int c = 0; c < CHANNELS; c++) {
        best.ends[0][c] = narrow(first[c], c);
        best.ends[1][c] = narrow(second[c], c);
    }
    choose_indices(b, &best);
    for (int fits = 0; fits < MOST_FITS && best.error && fit_ends(b, &best, &tried); fits++) {
        if (memcmp(tried.ends, best.ends, sizeof best.ends) == 0)
            break;
        choose_indices(b, &tried);
        if (tried.error >= best.error)
            break;
        best = tried;
    }
    return best;
}

static block weigh(const gk_color *texels, bool premultiplied)
{
    block b;
    uint8_t least = 255, most = 0;
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        least = GK_MIN(least, texels[i].alpha);
        most = GK_MAX(most, texels[i].alpha);
    }
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        b.colors[0][i] = texels[i].red;
        b.colors[1][i] = texels[i].green;
        b.colors[2][i] = texels[i].blue;
        /* Filtering shows the colors of a clear block beside the ink of the next. */
        int alpha = premultiplied || !most ? 255 : texels[i].alpha;
        b.weights[i] = (int16_t)((alpha * alpha + 254) / 255);
    }
    b.ends_in_black = premultiplied && !least;
    return b;
}

static uint32_t join_end(const int *end)
{
    return (uint32_t)(end[0] << 11 | end[1] << 5 | end[2]);
}

void gk_bc1_encode(const gk_color *texels, bool premultiplied, uint8_t *part)
{
    block b = weigh(texels, premultiplied);
    choice best = choose(&b);
    uint32_t first = join_end(best.ends[0]), second = join_end(best.ends[1]), indices = 0;
    for (int i = 0; i < GK_BLOCK_TEXELS; i++)
        indices |= (uint32_t)best.indices[i] << 2 * i;
    /* Some GPUs read BC3 as they read BC1, which has four colors only if the first is greater. */
    gk_store_number(part, 2, GK_MAX(first, second));
    gk_store_number(part + 2, 2, GK_MIN(first, second));
    gk_store_number(part + 4, 4, first < second ? indices ^ 0x55555555 : indices);
}

void gk_bc1_decode(const uint8_t *part, bool is_whole_block, gk_color *texels)
{
    static const int shifts[CHANNELS] = {11, 5, 0};
    uint32_t first = gk_load_number(part, 2), second = gk_load_number(part + 2, 2);
    bool has_clear = is_whole_block && first <= second;
    uint8_t palette[4][4] = {{0}};
    for (int index = 0; index < 4 - has_clear; index++) {
        for (int c = 0; c < CHANNELS; c++) {
            uint32_t mask = (1U << channel_bits[c]) - 1;
            int from = (int)(first >> shifts[c] & mask), to = (int)(second >> shifts[c] & mask);
            bool is_half = has_clear && index == 2;
            palette[index][c] =
                (uint8_t)(is_half ? (widen(from, c) + widen(to, c)) / 2 : mix(from, to, index, c));
        }
        palette[index][3] = 255;
    }
    uint32_t indices = gk_load_number(part + 4, 4);
    for (int i = 0; i < GK_BLOCK_TEXELS; i++)
        memcpy(&texels[i], palette[indices >> 2 * i & 3], sizeof *texels);
}
