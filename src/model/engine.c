/* What each game engine's loader demands of an atlas. docs/engines.md says how each is known. */
#include "model/engine.h"

enum {
    USUAL = GK_ENGINE_NO_GRAY | GK_ENGINE_NO_CHANNEL_PACKING,
    PREMULTIPLIES = GK_ENGINE_NO_PREMULTIPLY | GK_ENGINE_NO_MTSDF,
    ONE_PAGE = GK_ENGINE_ONE_PAGE,
    BMP_ONLY = GK_ENGINE_BMP_ONLY,
};

const gk_engine gk_engines[] = {
    {"godot4", "Godot 4", GK_FORMAT_TEXT, GK_ENGINE_NO_GRAY_ALPHA, 0, .pages = GK_LOADS_ANY_TGA},
    {"godot3", "Godot 3", GK_FORMAT_TEXT, USUAL, 0,
     .pages = GK_LOADS_ANY_TGA | GK_LOADS_DDS | GK_LOADS_DDS_BC3},
    {"love", "LÖVE", GK_FORMAT_TEXT, USUAL, 0, .pages = GK_LOADS_ANY_TGA | GK_LOADS_DDS},
    {"libgdx", "libGDX", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_BYTE_KERNING | GK_ENGINE_PADDING_MOVES_TEXT, 0,
     .pages = GK_LOADS_ANY_TGA},
    {"pixi", "PixiJS", GK_FORMAT_XML,
     USUAL | PREMULTIPLIES | GK_ENGINE_WHOLE_RANGE | GK_ENGINE_NAMES_WIDE_CHARS, 0,
     .pages = GK_LOADS_DDS_BC3 | GK_LOADS_KTX2},
    {"phaser", "Phaser", GK_FORMAT_XML,
     USUAL | PREMULTIPLIES | ONE_PAGE | BMP_ONLY | GK_ENGINE_NO_ROTATION, 0, .pages = 0},
    {"cocos", "Cocos2d-x", GK_FORMAT_TEXT, USUAL | ONE_PAGE | BMP_ONLY, 512,
     .pages = GK_LOADS_DDS_BC3},
    {"raylib", "raylib", GK_FORMAT_TEXT,
     GK_ENGINE_NO_CHANNEL_PACKING | ONE_PAGE | GK_ENGINE_SHORT_PAGE_NAMES, 256,
     .pages = GK_LOADS_DDS | GK_LOADS_DDS_BC3},
    {"monogame", "MonoGame.Extended", GK_FORMAT_TEXT, USUAL, 0, .pages = GK_LOADS_ANY_TGA},
    {"defold", "Defold", GK_FORMAT_TEXT, USUAL | ONE_PAGE, 0, .pages = 0},
    {"heaps", "Heaps", GK_FORMAT_TEXT, USUAL | ONE_PAGE, 0,
     .pages = GK_LOADS_TGA | GK_LOADS_DDS | GK_LOADS_DDS_BC3},
    {"three", "three-bmfont-text", GK_FORMAT_JSON, USUAL | BMP_ONLY | GK_ENGINE_EQUAL_PAGES, 0,
     .pages = 0},
    {NULL, NULL, GK_FORMAT_TEXT, 0, 0, 0},
};

const gk_engine *gk_engine_with(uint32_t engines, gk_engine_trait trait)
{
    for (size_t i = 0; gk_engines[i].name; i++)
        if ((engines >> i & 1) && (gk_engines[i].traits & trait))
            return &gk_engines[i];
    return NULL;
}

static const struct {
    gk_engine_pages bit;
    gk_image_format format;
    gk_blocks blocks;
} page_kinds[] = {
    {GK_LOADS_TGA, GK_IMAGE_TGA, GK_BLOCKS_NONE},
    {GK_LOADS_DDS, GK_IMAGE_DDS, GK_BLOCKS_NONE},
    {GK_LOADS_DDS_BC3, GK_IMAGE_DDS, GK_BLOCKS_BC3},
    {GK_LOADS_KTX2, GK_IMAGE_KTX2, GK_BLOCKS_NONE},
};

bool gk_engine_loads(const gk_engine *engine, gk_storage storage)
{
    if (storage.format == GK_IMAGE_PNG)
        return true;
    if (storage.pixels != GK_PIXELS_RGBA || gk_storage_has_runs(storage))
        return storage.format == GK_IMAGE_TGA && (engine->pages & GK_LOADS_OTHER_TGA);
    for (size_t i = 0; i < GK_COUNT(page_kinds); i++)
        if (page_kinds[i].format == storage.format && page_kinds[i].blocks == storage.blocks)
            return engine->pages & page_kinds[i].bit;
    return false;
}

void gk_engine_list_pages(const gk_engine *engine, gk_buffer *out)
{
    gk_buffer_add_text(out, "`format: png`");
    for (size_t i = 0; i < GK_COUNT(page_kinds); i++) {
        if (!(engine->pages & page_kinds[i].bit))
            continue;
        gk_buffer_printf(out, ", or `%s`", gk_image_format_names[page_kinds[i].format]);
        if (page_kinds[i].blocks)
            gk_buffer_printf(out, " with `blocks: %s`", gk_blocks_names[page_kinds[i].blocks]);
    }
}
