/* What each game engine's loader demands of an atlas. docs/engines.md says how each is known. */
#include "model/engine.h"

enum {
    USUAL = GK_ENGINE_NO_GRAY | GK_ENGINE_NO_CHANNEL_PACKING,
    PREMULTIPLIES = GK_ENGINE_NO_PREMULTIPLY | GK_ENGINE_NO_MTSDF,
    ONE_PAGE = GK_ENGINE_ONE_PAGE,
    BMP_ONLY = GK_ENGINE_BMP_ONLY,
};

const gk_engine gk_engines[] = {
    {"godot4", "Godot 4", GK_FORMAT_TEXT, GK_ENGINE_NO_GRAY_ALPHA, 0},
    {"godot3", "Godot 3", GK_FORMAT_TEXT, USUAL, 0},
    {"love", "LÖVE", GK_FORMAT_TEXT, USUAL, 0},
    {"libgdx", "libGDX", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_BYTE_KERNING | GK_ENGINE_PADDING_MOVES_TEXT, 0},
    {"pixi", "PixiJS", GK_FORMAT_XML,
     USUAL | PREMULTIPLIES | GK_ENGINE_WHOLE_RANGE | GK_ENGINE_NAMES_WIDE_CHARS, 0},
    {"phaser", "Phaser", GK_FORMAT_XML,
     USUAL | PREMULTIPLIES | ONE_PAGE | BMP_ONLY | GK_ENGINE_NO_ROTATION, 0},
    {"cocos", "Cocos2d-x", GK_FORMAT_TEXT, USUAL | ONE_PAGE | BMP_ONLY, 512},
    {"raylib", "raylib", GK_FORMAT_TEXT,
     GK_ENGINE_NO_CHANNEL_PACKING | ONE_PAGE | GK_ENGINE_SHORT_PAGE_NAMES, 256},
    {"monogame", "MonoGame.Extended", GK_FORMAT_TEXT, USUAL, 0},
    {"defold", "Defold", GK_FORMAT_TEXT, USUAL | ONE_PAGE, 0},
    {"heaps", "Heaps", GK_FORMAT_TEXT, USUAL | ONE_PAGE, 0},
    {"three", "three-bmfont-text", GK_FORMAT_JSON, USUAL | BMP_ONLY | GK_ENGINE_EQUAL_PAGES, 0},
    {NULL, NULL, GK_FORMAT_TEXT, 0, 0},
};

const gk_engine *gk_engine_with(uint32_t engines, gk_engine_trait trait)
{
    for (size_t i = 0; gk_engines[i].name; i++)
        if ((engines >> i & 1) && (gk_engines[i].traits & trait))
            return &gk_engines[i];
    return NULL;
}
