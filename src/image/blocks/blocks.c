/* Cutting a page into blocks, and joining the parts that each kind of block has. */
#include "image/blocks/blocks.h"

#include <string.h>

#include "image/blocks/parts.h"

enum { SIDE = GK_BLOCK_SIDE };

/* Color parts that are white all over. That of ETC2 adds 2 to white, and is clamped. */
static const uint8_t bc3_white[GK_PART_BYTES] = {255, 255, 255, 255};
static const uint8_t etc2_white[GK_PART_BYTES] = {255, 255, 255};

static bool is_etc(gk_blocks kind)
{
    return kind == GK_BLOCKS_ETC2 || kind == GK_BLOCKS_EAC;
}

/* ---- Encoding ---- */

/* Past the page's edge, the texels at the edge are repeated. */
static inline void take_texels(const gk_bitmap *page, int32_t left, int32_t top, size_t channels,
                               uint8_t *out)
{
    for (int32_t y = 0; y < SIDE; y++, out += SIDE * channels) {
        const uint8_t *row = gk_bitmap_at(page, left, GK_MIN(top + y, page->height - 1));
        if (left + SIDE <= page->width)
            memcpy(out, row, SIDE * channels);
        else
            for (int32_t x = 0; x < SIDE; x++)
                memcpy(out + (size_t)x * channels,
                       row + (size_t)GK_MIN(x, page->width - 1 - left) * channels, channels);
    }
}

static void encode_values(gk_storage storage, const uint8_t *values, uint8_t *block)
{
    (is_etc(storage.blocks) ? gk_eac_encode : gk_bc4_encode)(values, block);
    if (storage.blocks == GK_BLOCKS_BC3 && storage.premultiply) {
        gk_color texels[GK_BLOCK_TEXELS];
        for (int i = 0; i < GK_BLOCK_TEXELS; i++)
            texels[i] = gk_storage_color(storage, values[i]);
        gk_bc1_encode(texels, true, block + GK_PART_BYTES);
    } else if (!gk_blocks_have_one_channel(storage.blocks)) {
        memcpy(block + GK_PART_BYTES, is_etc(storage.blocks) ? etc2_white : bc3_white,
               GK_PART_BYTES);
    }
}

static void encode_colors(gk_storage storage, const gk_color *texels, uint8_t *block)
{
    uint8_t alphas[GK_BLOCK_TEXELS];
    for (int i = 0; i < GK_BLOCK_TEXELS; i++)
        alphas[i] = texels[i].alpha;
    gk_bc4_encode(alphas, block);
    gk_bc1_encode(texels, storage.premultiply, block + GK_PART_BYTES);
}

/* Each caller gives a constant number of channels, so that it gets a loop of its own. */
static inline void encode_row(gk_storage storage, const gk_bitmap *page, int32_t top,
                              size_t channels, uint8_t *blocks)
{
    size_t bytes = gk_block_bytes(storage.blocks);
    gk_color texels[GK_BLOCK_TEXELS], before[GK_BLOCK_TEXELS];
    for (int32_t left = 0; left < page->width; left += SIDE, blocks += bytes) {
        take_texels(page, left, top, channels, (uint8_t *)texels);
        if (left && memcmp(texels, before, GK_BLOCK_TEXELS * channels) == 0)
            memcpy(blocks, blocks - bytes, bytes);
        else if (channels == 1)
            encode_values(storage, (const uint8_t *)texels, blocks);
        else
            encode_colors(storage, texels, blocks);
        memcpy(before, texels, GK_BLOCK_TEXELS * channels);
    }
}

void gk_blocks_encode_row(gk_storage storage, const gk_bitmap *page, int32_t top, uint8_t *blocks)
{
    if (page->channels == 1)
        encode_row(storage, page, top, 1, blocks);
    else
        encode_row(storage, page, top, 4, blocks);
}

/* ---- Decoding ---- */

/* The alphas, or the grays, of any kind but BC1. */
static void decode_values(gk_blocks kind, const uint8_t *block, uint8_t *values)
{
    if (kind != GK_BLOCKS_BC2)
        (is_etc(kind) ? gk_eac_decode : gk_bc4_decode)(block, values);
    else
        for (int i = 0; i < GK_BLOCK_TEXELS; i++)
            values[i] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
}

static void decode_colors(gk_blocks kind, const uint8_t *block, gk_color *texels)
{
    if (kind == GK_BLOCKS_BC1) {
        gk_bc1_decode(block, true, texels);
        return;
    }
    uint8_t values[GK_BLOCK_TEXELS];
    decode_values(kind, block, values);
    if (kind == GK_BLOCKS_BC2 || kind == GK_BLOCKS_BC3) {
        gk_bc1_decode(block + GK_PART_BYTES, false, texels);
        for (int i = 0; i < GK_BLOCK_TEXELS; i++)
            texels[i].alpha = values[i];
        return;
    }
    gk_storage storage = {.pixels = kind == GK_BLOCKS_ETC2 ? GK_PIXELS_RGBA : GK_PIXELS_GRAY};
    for (int i = 0; i < GK_BLOCK_TEXELS; i++)
        texels[i] = gk_storage_color(storage, values[i]);
}

bool gk_blocks_decode_row(gk_blocks kind, const uint8_t *blocks, gk_bitmap *page, int32_t top)
{
    size_t channels = (size_t)page->channels;
    for (int32_t left = 0; left < page->width; left += SIDE, blocks += gk_block_bytes(kind)) {
        if (kind == GK_BLOCKS_ETC2 &&
            memcmp(blocks + GK_PART_BYTES, etc2_white, GK_PART_BYTES) != 0)
            return false;
        gk_color texels[GK_BLOCK_TEXELS];
        if (channels == 1)
            decode_values(kind, blocks, (uint8_t *)texels);
        else
            decode_colors(kind, blocks, texels);
        size_t row_bytes = (size_t)GK_MIN(SIDE, page->width - left) * channels;
        for (int32_t y = 0; y < SIDE && top + y < page->height; y++)
            memcpy(gk_bitmap_at(page, left, top + y),
                   (uint8_t *)texels + (size_t)y * SIDE * channels, row_bytes);
    }
    return true;
}
