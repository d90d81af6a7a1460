/* What each game engine's loader demands of an atlas. */
#pragma once

#include "base/buffer.h"
#include "model/descriptor.h"
#include "model/texture.h"

typedef enum gk_engine_trait {
    /* Checked against the config. */
    GK_ENGINE_NO_GRAY = 1 << 0,
    GK_ENGINE_NO_GRAY_ALPHA = 1 << 1,
    GK_ENGINE_NO_CHANNEL_PACKING = 1 << 2,
    GK_ENGINE_EQUAL_PAGES = 1 << 3,
    GK_ENGINE_WHOLE_RANGE = 1 << 4,    /* distance_range is a whole number */
    GK_ENGINE_NO_PREMULTIPLY = 1 << 5, /* it multiplies by alpha itself, as it loads a page */
    GK_ENGINE_NO_MTSDF = 1 << 6,       /* which that would ruin */
    GK_ENGINE_NO_ROTATION = 1 << 7,
    /* Checked against the baked atlas, or worked around in it. */
    GK_ENGINE_ONE_PAGE = 1 << 8,
    GK_ENGINE_BMP_ONLY = 1 << 9, /* nothing above U+FFFF */
    GK_ENGINE_BYTE_KERNING = 1 << 10,
    GK_ENGINE_PADDING_MOVES_TEXT = 1 << 11, /* so the descriptor declares none */
    GK_ENGINE_NAMES_WIDE_CHARS = 1 << 12,
    GK_ENGINE_SHORT_PAGE_NAMES = 1 << 13, /* under 128 bytes */
} gk_engine_trait;

/* The pages besides PNG from which a loader draws text with its own shader. None does so from
 * blocks of one channel, which come out red. */
typedef enum gk_engine_pages {
    GK_LOADS_TGA = 1 << 0,       /* of 32 bits, with no runs */
    GK_LOADS_OTHER_TGA = 1 << 1, /* gray, rgb, or with runs */
    GK_LOADS_DDS = 1 << 2,       /* rgba, with no blocks */
    GK_LOADS_DDS_BC3 = 1 << 3,
    GK_LOADS_KTX2 = 1 << 4, /* rgba, with no blocks */
    GK_LOADS_ANY_TGA = GK_LOADS_TGA | GK_LOADS_OTHER_TGA,
} gk_engine_pages;

typedef struct gk_engine {
    const char *name;  /* in a config */
    const char *title; /* in messages */
    gk_format format;
    unsigned traits;
    size_t line_bytes; /* a text descriptor's lines must be shorter than this; 0 for any length */
    unsigned pages;    /* of gk_engine_pages; 0 for PNG only */
} gk_engine;

/* Ends with a NULL name. A set of engines has one bit for each index here. */
extern const gk_engine gk_engines[];

/* The first engine of the set that has the trait, or NULL. */
const gk_engine *gk_engine_with(uint32_t engines, gk_engine_trait trait);

bool gk_engine_loads(const gk_engine *engine, gk_storage storage);
/* Appends the settings of the pages that it loads, for a message. */
void gk_engine_list_pages(const gk_engine *engine, gk_buffer *out);
