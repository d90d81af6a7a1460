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
    /* It tries them in order, and fails if the first file is in another format. */
    GK_ENGINE_TRIES_EACH_ENDING = 1 << 8,
    /* Checked against the baked atlas, or worked around in it. */
    GK_ENGINE_BMP_ONLY = 1 << 9, /* characters above U+FFFF are left out, or refused */
    GK_ENGINE_BYTE_KERNING = 1 << 10,
    GK_ENGINE_SUBTRACTS_PADDING = 1 << 11, /* so a style's or field's reach is given as padding */
    GK_ENGINE_NAMES_WIDE_CHARS = 1 << 12,
    GK_ENGINE_SHORT_PAGE_NAMES = 1 << 13, /* under 128 bytes */
    GK_ENGINE_NO_SPACES_IN_NAMES = 1 << 14,
    GK_ENGINE_NO_EMPTY_GLYPHS = 1 << 15, /* so a blank glyph is one clear texel */
    /* Faults that give a warning or a note. */
    GK_ENGINE_PREMULTIPLIES = 1 << 16,
    GK_ENGINE_MAY_PREMULTIPLY = 1 << 17, /* in a pipeline that a game can do without */
    GK_ENGINE_SHIFTS_GRAY = 1 << 18,     /* it changes the gamma of a gray-alpha page */
    GK_ENGINE_KEEPS_ONLY_ALPHA = 1 << 19,
    GK_ENGINE_KERNS_WRONG_GLYPH = 1 << 20,
    GK_ENGINE_READS_SCALE_IN_NAME = 1 << 21, /* and then misplaces the glyphs of such a page */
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
    size_t line_bytes;  /* a text descriptor's lines must be shorter than this; 0 for any length */
    int32_t most_pages; /* 0 for any number */
    unsigned pages;     /* of gk_engine_pages; 0 for PNG only */
    /* The endings by which it finds its descriptor; none if the game gives any name. */
    const char *endings[2];
    const char *own_ending; /* what the preset writes, if that is not the format's usual ending */

    /* Which glyphs it draws as the descriptor says. Every engine takes any offsets, and several ids
     * on one rectangle. But a glyph with no advance should follow its letter: at the start of a
     * word Godot 3 leaves it out, and libGDX moves a line so that its first glyph's ink starts at
     * 0. */
    bool draws_zero_advance;     /* or else it moves the pen by the glyph's width */
    bool draws_negative_advance; /* the same */
    bool draws_above_ffff;
    bool drops_leading_marks; /* a glyph with no advance that starts a word */
} gk_engine;

/* Ends with a NULL name. A set of engines has one bit for each index here. */
extern const gk_engine gk_engines[];

/* The engine of the set that follows `previous`, or the first for NULL. NULL at the end. */
const gk_engine *gk_engine_next(uint32_t engines, const gk_engine *previous);

#define GK_ENGINES_EACH(engine, engines)                                                           \
    for (const gk_engine *(engine) = gk_engine_next(engines, NULL); (engine);                      \
         (engine) = gk_engine_next(engines, engine))

/* The first engine of the set that has the trait, or NULL. */
const gk_engine *gk_engine_with(uint32_t engines, gk_engine_trait trait);
/* The engine of the set that takes the fewest pages, or NULL if all take any number. */
const gk_engine *gk_engine_with_fewest_pages(uint32_t engines);

bool gk_engine_loads(const gk_engine *engine, gk_storage storage);
/* Appends the settings of the pages that it loads, for a message. */
void gk_engine_list_pages(const gk_engine *engine, gk_buffer *out);
