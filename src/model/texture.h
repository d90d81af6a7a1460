/* How pages are stored, and what they look like once decoded. */
#pragma once

#include "model/bitmap.h"

typedef enum gk_pixels {
    GK_PIXELS_RGBA,
    GK_PIXELS_INDEXED,
    GK_PIXELS_GRAY,
    GK_PIXELS_GRAY_ALPHA,
    GK_PIXELS_RGB,
} gk_pixels;
typedef enum gk_compression { GK_COMPRESSION_FAST, GK_COMPRESSION_BEST } gk_compression;

/* Each has a row in image/formats.c. */
typedef enum gk_image_format {
    GK_IMAGE_PNG,
    GK_IMAGE_TGA,
    GK_IMAGE_DDS,
    GK_IMAGE_KTX2,
    GK_IMAGE_FORMAT_COUNT
} gk_image_format;

/* The ways to compress squares of 4x4 texels, which a GPU reads as they are. */
typedef enum gk_blocks {
    GK_BLOCKS_NONE,
    GK_BLOCKS_BC3,
    GK_BLOCKS_BC4,
    GK_BLOCKS_ETC2,
    GK_BLOCKS_EAC,
    GK_BLOCKS_BC1, /* these two are only read */
    GK_BLOCKS_BC2,
} gk_blocks;

enum { GK_BLOCK_SIDE = 4 };

/* The users' names for these enums, in their order; each list ends with NULL. */
extern const char *const gk_pixels_names[], *const gk_image_format_names[],
                                                *const gk_blocks_names[];

typedef struct gk_storage {
    gk_pixels pixels; /* gray for blocks of one channel, and rgba for the others */
    gk_compression compression;
    bool premultiply; /* a four-channel page already is; a one-channel page becomes so */
    gk_image_format format;
    gk_blocks blocks;
    int32_t mipmaps;     /* when not 0, the texture has every level down to 1x1 */
    int32_t colors;      /* 0 for any number */
    bool alpha_is_apart; /* it holds glyphs or a field of its own, and is not the colors' opacity */
} gk_storage;

/* The color that a texel of a one-channel page decodes to. */
static inline gk_color gk_storage_color(gk_storage storage, uint8_t value)
{
    if (storage.pixels == GK_PIXELS_GRAY)
        return (gk_color){value, value, value, 255};
    uint8_t white = storage.premultiply ? value : 255;
    return (gk_color){white, white, white, value};
}

/* Writes row `y` of a page as RGBA. Its file decodes to that, unless it has blocks. */
void gk_storage_expand_row(gk_storage storage, const gk_bitmap *page, int32_t y, uint8_t *rgba);

static inline bool gk_storage_has_runs(gk_storage storage)
{
    return storage.format == GK_IMAGE_TGA && storage.compression == GK_COMPRESSION_BEST;
}

/* Other formats leave it to the engine to make the smaller levels. */
static inline bool gk_storage_holds_mipmaps(gk_storage storage)
{
    return storage.mipmaps && (storage.format == GK_IMAGE_DDS || storage.format == GK_IMAGE_KTX2);
}

/* Whether a file that was read holds its texels as one that is written for `wanted` would. */
bool gk_is_stored_as(gk_storage stored, gk_storage wanted);

static inline bool gk_blocks_have_one_channel(gk_blocks blocks)
{
    return blocks == GK_BLOCKS_BC4 || blocks == GK_BLOCKS_EAC;
}

/* The bytes of one block. */
static inline size_t gk_block_bytes(gk_blocks blocks)
{
    return gk_blocks_have_one_channel(blocks) || blocks == GK_BLOCKS_BC1 ? 8 : 16;
}

/* How many blocks cover this many texels in a row or a column. */
static inline int32_t gk_blocks_along(int32_t texels)
{
    return (texels + GK_BLOCK_SIDE - 1) / GK_BLOCK_SIDE;
}

/* How many levels there are from a page down to 1x1, with both of those. */
int gk_level_count(gk_size page);
/* Level 0 is the page. */
gk_size gk_level_size(gk_size page, int level);

/* The memory that a GPU needs for these pages. */
uint64_t gk_texture_bytes(gk_storage storage, const gk_size *pages, size_t count);
