/* What each game engine's loader demands of an atlas. docs/engines.md says how each is known. */
#include "model/engine.h"

enum {
    USUAL = GK_ENGINE_NO_GRAY | GK_ENGINE_NO_CHANNEL_PACKING,
    STRAIGHT_ALPHA_ONLY = GK_ENGINE_NO_PREMULTIPLY | GK_ENGINE_NO_MTSDF,
    BMP_ONLY = GK_ENGINE_BMP_ONLY,
};

#define DRAWS_ANY_ADVANCE .draws_zero_advance = true, .draws_negative_advance = true

const gk_engine gk_engines[] = {
    {"godot4", "Godot 4", GK_FORMAT_TEXT, GK_ENGINE_NO_GRAY_ALPHA, .endings = {".fnt", ".font"},
     .draws_zero_advance = true, .draws_above_ffff = true},

    {"godot3", "Godot 3", GK_FORMAT_TEXT, USUAL, .endings = {".fnt"}, .draws_zero_advance = true,
     .draws_above_ffff = true},

    {"love", "LÖVE", GK_FORMAT_TEXT, USUAL, DRAWS_ANY_ADVANCE, .draws_above_ffff = true},

    {"libgdx", "libGDX", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_BYTE_KERNING | GK_ENGINE_SUBTRACTS_PADDING, DRAWS_ANY_ADVANCE},

    {"pixi", "PixiJS", GK_FORMAT_XML,
     USUAL | STRAIGHT_ALPHA_ONLY | GK_ENGINE_WHOLE_RANGE | GK_ENGINE_NAMES_WIDE_CHARS,
     .endings = {".xml", ".fnt"}, DRAWS_ANY_ADVANCE, .draws_above_ffff = true},

    {"phaser", "Phaser", GK_FORMAT_XML,
     USUAL | STRAIGHT_ALPHA_ONLY | BMP_ONLY | GK_ENGINE_NO_ROTATION, .most_pages = 1,
     DRAWS_ANY_ADVANCE},

    {"cocos", "Cocos2d-x", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_PREMULTIPLIES | GK_ENGINE_KERNS_WRONG_GLYPH, .line_bytes = 512,
     .most_pages = 1, DRAWS_ANY_ADVANCE},

    {"cocos-creator", "Cocos Creator", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_NO_SPACES_IN_NAMES, .most_pages = 1, .endings = {".fnt"},
     DRAWS_ANY_ADVANCE},

    {"raylib", "raylib", GK_FORMAT_TEXT, GK_ENGINE_NO_CHANNEL_PACKING | GK_ENGINE_SHORT_PAGE_NAMES,
     .line_bytes = 256, .most_pages = 1, .endings = {".fnt"}, .draws_negative_advance = true,
     .draws_above_ffff = true},

    {"monogame", "MonoGame.Extended", GK_FORMAT_TEXT, USUAL | GK_ENGINE_MAY_PREMULTIPLY,
     DRAWS_ANY_ADVANCE},

    {"defold", "Defold", GK_FORMAT_TEXT, USUAL | GK_ENGINE_PREMULTIPLIES | GK_ENGINE_SHIFTS_GRAY,
     .most_pages = 1, .endings = {".fnt"}, DRAWS_ANY_ADVANCE, .draws_above_ffff = true},

    {"heaps", "Heaps", GK_FORMAT_TEXT, USUAL, .most_pages = 1, DRAWS_ANY_ADVANCE},

    {"three", "three.js with layout-bmfont-text", GK_FORMAT_JSON,
     USUAL | BMP_ONLY | GK_ENGINE_EQUAL_PAGES, DRAWS_ANY_ADVANCE},

    {"osu", "osu!framework", GK_FORMAT_BINARY,
     USUAL | BMP_ONLY | GK_ENGINE_TRIES_EACH_ENDING | GK_ENGINE_NO_EMPTY_GLYPHS |
         GK_ENGINE_KEEPS_ONLY_ALPHA,
     .endings = {".fnt", ".bin"}, .own_ending = ".bin", DRAWS_ANY_ADVANCE},

    {"unity", "Unity's Bitmap Font Importer", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_EQUAL_PAGES, .most_pages = 5, .endings = {".fnt"},
     DRAWS_ANY_ADVANCE},

    {0},
};

const gk_engine *gk_engine_next(uint32_t engines, const gk_engine *previous)
{
    for (const gk_engine *engine = previous ? previous + 1 : gk_engines; engine->name; engine++)
        if (engines >> (engine - gk_engines) & 1)
            return engine;
    return NULL;
}

const gk_engine *gk_engine_with(uint32_t engines, gk_engine_trait trait)
{
    GK_ENGINES_EACH (engine, engines)
        if (engine->traits & trait)
            return engine;
    return NULL;
}

const gk_engine *gk_engine_with_fewest_pages(uint32_t engines)
{
    const gk_engine *fewest = NULL;
    GK_ENGINES_EACH (engine, engines)
        if (engine->most_pages && (!fewest || engine->most_pages < fewest->most_pages))
            fewest = engine;
    return fewest;
}
