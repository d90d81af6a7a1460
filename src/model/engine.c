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
     .draws_zero_advance = true, .draws_above_ffff = true, .pages = GK_LOADS_ANY_TGA},

    {"godot3", "Godot 3", GK_FORMAT_TEXT, USUAL, .endings = {".fnt"}, .draws_zero_advance = true,
     .draws_above_ffff = true, .drops_leading_marks = true,
     .pages = GK_LOADS_ANY_TGA | GK_LOADS_DDS | GK_LOADS_DDS_BC3},

    {"love", "LÖVE", GK_FORMAT_TEXT, USUAL, DRAWS_ANY_ADVANCE, .draws_above_ffff = true,
     .pages = GK_LOADS_ANY_TGA | GK_LOADS_DDS},

    {"libgdx", "libGDX", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_BYTE_KERNING | GK_ENGINE_SUBTRACTS_PADDING, DRAWS_ANY_ADVANCE,
     .pages = GK_LOADS_ANY_TGA},

    {"pixi", "PixiJS", GK_FORMAT_XML,
     USUAL | STRAIGHT_ALPHA_ONLY | GK_ENGINE_WHOLE_RANGE | GK_ENGINE_NAMES_WIDE_CHARS |
         GK_ENGINE_READS_SCALE_IN_NAME,
     .endings = {".xml", ".fnt"}, DRAWS_ANY_ADVANCE, .draws_above_ffff = true,
     .pages = GK_LOADS_DDS_BC3 | GK_LOADS_KTX2},

    {"phaser", "Phaser", GK_FORMAT_XML,
     USUAL | STRAIGHT_ALPHA_ONLY | BMP_ONLY | GK_ENGINE_NO_ROTATION, .most_pages = 1,
     DRAWS_ANY_ADVANCE},

    {"cocos", "Cocos2d-x", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_PREMULTIPLIES | GK_ENGINE_KERNS_WRONG_GLYPH, .line_bytes = 512,
     .most_pages = 1, DRAWS_ANY_ADVANCE, .pages = GK_LOADS_DDS_BC3},

    {"cocos-creator", "Cocos Creator", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_NO_SPACES_IN_NAMES, .most_pages = 1, .endings = {".fnt"},
     DRAWS_ANY_ADVANCE},

    {"raylib", "raylib", GK_FORMAT_TEXT, GK_ENGINE_NO_CHANNEL_PACKING | GK_ENGINE_SHORT_PAGE_NAMES,
     .line_bytes = 256, .most_pages = 1, .endings = {".fnt"}, .draws_negative_advance = true,
     .draws_above_ffff = true, .pages = GK_LOADS_DDS | GK_LOADS_DDS_BC3},

    {"monogame", "MonoGame.Extended", GK_FORMAT_TEXT, USUAL | GK_ENGINE_MAY_PREMULTIPLY,
     DRAWS_ANY_ADVANCE},

    {"defold", "Defold", GK_FORMAT_TEXT, USUAL | GK_ENGINE_PREMULTIPLIES | GK_ENGINE_SHIFTS_GRAY,
     .most_pages = 1, .endings = {".fnt"}, DRAWS_ANY_ADVANCE, .draws_above_ffff = true},

    {"heaps", "Heaps", GK_FORMAT_TEXT, USUAL, .most_pages = 1, DRAWS_ANY_ADVANCE,
     .pages = GK_LOADS_TGA | GK_LOADS_DDS | GK_LOADS_DDS_BC3},

    {"three", "three.js with layout-bmfont-text", GK_FORMAT_JSON,
     USUAL | BMP_ONLY | GK_ENGINE_EQUAL_PAGES, DRAWS_ANY_ADVANCE},

    {"osu", "osu!framework", GK_FORMAT_BINARY,
     USUAL | BMP_ONLY | GK_ENGINE_TRIES_EACH_ENDING | GK_ENGINE_NO_EMPTY_GLYPHS |
         GK_ENGINE_KEEPS_ONLY_ALPHA,
     .endings = {".fnt", ".bin"}, .own_ending = ".bin", DRAWS_ANY_ADVANCE},

    {"unity", "Unity's Bitmap Font Importer", GK_FORMAT_TEXT,
     USUAL | BMP_ONLY | GK_ENGINE_EQUAL_PAGES, .most_pages = 5, .endings = {".fnt"},
     DRAWS_ANY_ADVANCE, .pages = GK_LOADS_ANY_TGA},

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
