/* Fuzzes the PNG writer: any page must decode to itself.
 *
 * The first three bytes give the storage and the width. The rest are steps of five bytes, and each
 * adds texels to the page. So a short input makes long runs, wide rows and several strips. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "image/png/png.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Two rows of 8,192 RGBA texels are too far apart for deflate to copy one from the other. */
enum { HEADER_BYTES = 3, STEP_BYTES = 5, MOST_TEXELS = 2 * 8192 + 1024 };

typedef enum step_kind { RUN, SLOPE, COPY_ABOVE, COPY_EARLIER, NOISE, RARE_VALUES } step_kind;

typedef struct canvas {
    uint8_t bytes[4 * MOST_TEXELS];
    size_t size, channels, stride;
    uint32_t random;
} canvas;

static uint32_t next_random(canvas *c)
{
    c->random = c->random * 1664525 + 1013904223;
    return c->random >> 8;
}

static uint8_t earlier_byte(const canvas *c, size_t distance)
{
    return distance <= c->size ? c->bytes[c->size - distance] : 0;
}

static uint8_t next_byte(canvas *c, step_kind kind, const uint8_t values[3])
{
    uint8_t value = values[c->size % c->channels * 2 / 3]; /* red and green are equal */
    switch (kind) {
    case RUN:
        return value;
    case SLOPE:
        return (uint8_t)(earlier_byte(c, c->channels) + value);
    case COPY_ABOVE:
        return earlier_byte(c, c->stride);
    case COPY_EARLIER:
        return earlier_byte(c, (1 + values[0] + 256U * values[1]) * c->channels);
    case NOISE:
        return (uint8_t)(next_random(c) & value);
    default: /* each is half as common as the one before it, which gives long Huffman codes */
        return (uint8_t)(value + gk_lowest_bit(next_random(c) | 1U << 24));
    }
}

static void take_step(canvas *c, const uint8_t step[STEP_BYTES])
{
    size_t texels = 1 + step[1];
    texels *= step[0] >= 248 ? 32 : 1;
    size_t end = GK_MIN(c->size + texels * c->channels, MOST_TEXELS * c->channels);
    for (; c->size < end; c->size++)
        c->bytes[c->size] = next_byte(c, (step_kind)(step[0] % (RARE_VALUES + 1)), step + 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const gk_pixels pixels[] = {GK_PIXELS_RGBA, GK_PIXELS_INDEXED, GK_PIXELS_GRAY,
                                       GK_PIXELS_GRAY_ALPHA, GK_PIXELS_RGB};
    if (size < HEADER_BYTES)
        return 0;
    bool is_best = data[0] >= 224; /* seldom, since it is slow */
    gk_storage storage = {.pixels = pixels[(data[0] & 7) % GK_COUNT(pixels)],
                          .premultiply = data[0] & 8,
                          .compression = is_best ? GK_COMPRESSION_BEST : GK_COMPRESSION_FAST};
    gk_bitmap page = {.width = 1 + (data[1] + 256 * data[2]) % GK_MAX_SIDE,
                      .channels = data[0] & 16 ? 4 : 1};
    canvas c = {.channels = (size_t)page.channels, .stride = (size_t)page.width * page.channels};
    for (size_t at = HEADER_BYTES; at + STEP_BYTES <= size; at += STEP_BYTES)
        take_step(&c, data + at);
    page.height = (int32_t)GK_MIN(c.size / c.stride, (size_t)GK_MAX_SIDE);
    /* A block of the exact size, so that a sanitizer sees any read outside the page. */
    if (!page.height || gk_bitmap_init(&page, page.width, page.height, page.channels) != GK_OK)
        return 0;
    memcpy(page.texels, c.bytes, gk_bitmap_bytes(&page));

    gk_page_source source = gk_source_of(&page);
    gk_buffer file = {0};
    gk_image_match match = GK_IMAGE_SAME;
    if (gk_image_encode(&page, storage, &file) == GK_OK)
        gk_png_compare((const uint8_t *)file.bytes, file.size, &source, storage, &match);
    if (match != GK_IMAGE_SAME)
        abort();
    gk_buffer_free(&file);
    gk_bitmap_free(&page);
    return 0;
}
