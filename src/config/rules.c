/* The keys that cannot work together, and those that have no effect because of others. */
#include "config/rules.h"

#include "config/draft_style.h"
#include "model/engine.h"

/* A combination that gives an error. The error points at the value of `key`. */
typedef struct rule {
    bool broken;
    const char *key, *message;
} rule;

/* When several atlases inherit `key` from the top level, a note says which of them has the
 * error. */
static gk_status note_inherited(gk_config_reader *reader, const gk_draft *draft, const char *key)
{
    if (draft->atlases && gk_draft_given(draft, key).level == GK_LEVEL_TOP)
        gk_note(reader->diag, draft->recipe.place, "inherited",
                "this atlas takes `%s` from the top level; to use the default instead, set it to "
                "null in this atlas",
                key);
    return GK_BAD_INPUT;
}

#define refuse(reader, draft, key, code, ...)                                                      \
    (gk_report((reader)->diag, GK_ERROR, gk_recipe_place(&(draft)->recipe, key), code,             \
               __VA_ARGS__),                                                                       \
     note_inherited(reader, draft, key))

static gk_status apply(gk_config_reader *reader, const gk_draft *draft, const char *code,
                       const rule *rules, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rules[i].broken)
            return refuse(reader, draft, rules[i].key, code, "%s", rules[i].message);
    return GK_OK;
}

static bool has_height_in_ems(const gk_recipe *recipe)
{
    for (size_t i = 0; i < recipe->images.count; i++)
        if (recipe->images.items[i].height.is_in_ems)
            return true;
    return false;
}

static gk_status check_needs(gk_config_reader *reader, const gk_draft *draft)
{
    const gk_recipe *recipe = &draft->recipe;
    const rule rules[] = {
        {!recipe->fonts.count && !recipe->images.count, "fonts",
         "the atlas has neither `fonts` nor `images`; add a line such as `fonts: [MyFont.ttf]`"},
        {recipe->fonts.count && !draft->sizes.each.count && !recipe->fit_max, "size",
         "the atlas has no `size`; give one in pixels, such as `size: 32`, or give a range with "
         "`fit`"},
        {!recipe->fonts.count && has_height_in_ems(recipe), "images",
         "an image's `height` in ems needs `fonts` and a `size`; give it in pixels"},
        {!recipe->fonts.count && recipe->strings.shape != GK_SHAPE_NONE, "strings.shape",
         "shaping needs `fonts`, but the atlas has none; add a font, or remove `strings.shape`"},
        {!recipe->formats, "output.formats",
         "`output.formats` is empty, so no descriptor would be written; list a format or an "
         "engine"},
    };
    return apply(reader, draft, "missing-key", rules, GK_COUNT(rules));
}

/* Whether some image keeps its colors, and does not become a distance field. */
static bool copies_images(const gk_recipe *recipe)
{
    for (size_t i = 0; i < recipe->images.count; i++)
        if (!gk_makes_field_of(recipe, &recipe->images.items[i]))
            return true;
    return false;
}

static gk_status check_format(gk_config_reader *reader, const gk_draft *draft)
{
    gk_storage storage = draft->recipe.storage;
    gk_image_format format = storage.format;
    bool is_bc = storage.blocks == GK_BLOCKS_BC3 || storage.blocks == GK_BLOCKS_BC4;
    const rule rules[] = {
        {is_bc && format != GK_IMAGE_DDS && format != GK_IMAGE_KTX2, "texture.blocks",
         "only DDS and KTX2 files can store bc3 and bc4 blocks; use `format: dds` or `format: "
         "ktx2`"},
        {storage.blocks && !is_bc && format != GK_IMAGE_KTX2, "texture.blocks",
         "only KTX2 files can store etc2 and eac blocks; use `format: ktx2`"},
        {storage.pixels == GK_PIXELS_INDEXED && format != GK_IMAGE_PNG, "texture.pixels",
         "only PNG pages have a palette; use `pixels: rgba`, or `format: png`"},
        {storage.pixels == GK_PIXELS_GRAY_ALPHA && format == GK_IMAGE_TGA, "texture.pixels",
         "TGA pages cannot store gray with alpha; use `pixels: rgba` or `gray`, or another "
         "`format`"},
        {storage.colors && storage.pixels != GK_PIXELS_INDEXED, "texture.colors",
         "`colors` is the size of a PNG page's palette; use `pixels: indexed`, or remove `colors`"},
    };
    return apply(reader, draft, "conflict", rules, GK_COUNT(rules));
}

static gk_status check_blocks(gk_config_reader *reader, const gk_draft *draft)
{
    const gk_recipe *recipe = &draft->recipe;
    const gk_pack_rules *packing = &recipe->packing;
    gk_storage storage = recipe->storage;
    bool is_gray = gk_blocks_have_one_channel(storage.blocks);
    bool is_white = storage.blocks == GK_BLOCKS_ETC2;
    bool has_colors =
        recipe->images.count || (recipe->fonts.count && !gk_style_is_plain(&recipe->style));
    const rule rules[] = {
        {recipe->mode == GK_MODE_MSDF || recipe->mode == GK_MODE_MTSDF, "texture.blocks",
         "block compression mixes the channels, but msdf and mtsdf need them separate; remove "
         "`blocks`, or use `mode: "
         "sdf`"},
        {draft->channel_packing, "texture.blocks",
         "block compression mixes the channels, but `channel_packing` needs them separate; remove "
         "`channel_packing`, and use bc4 "
         "or eac for one channel"},
        {is_gray && has_colors, "texture.blocks",
         "bc4 and eac have one channel, which cannot store a `style` or `images`; use `blocks: "
         "bc3`"},
        {is_white && has_colors, "texture.blocks",
         "etc2 pages can store only white text, not a `style` or `images`; use `blocks: bc3`, or "
         "remove "
         "`blocks`"},
        {is_white && storage.premultiply, "texture.premultiply",
         "etc2 pages can store only white text, and premultiplying makes it gray; remove "
         "`premultiply`"},
        {is_gray && storage.pixels != GK_PIXELS_GRAY, "texture.pixels",
         "bc4 and eac have one channel; remove `pixels`, or use bc3 or etc2 for RGBA"},
        {!is_gray && storage.pixels != GK_PIXELS_RGBA, "texture.pixels",
         "bc3 and etc2 are RGBA; remove `pixels`, or use bc4 or eac for one channel"},
        {packing->max.width % GK_BLOCK_SIDE || packing->max.height % GK_BLOCK_SIDE, "texture.max",
         "a GPU needs whole blocks of 4x4 texels; make `texture.max` a multiple of 4"},
        {!packing->power_of_two && packing->align % GK_BLOCK_SIDE, "align",
         "with `power_of_two: false` a page's sides are multiples of `align`, and a GPU needs "
         "whole blocks of 4x4 texels; make `align` a multiple of 4"},
    };
    return storage.blocks ? apply(reader, draft, "conflict", rules, GK_COUNT(rules)) : GK_OK;
}

static gk_status check_pixels(gk_config_reader *reader, const gk_draft *draft)
{
    const gk_recipe *recipe = &draft->recipe;
    gk_pixels pixels = recipe->storage.pixels;
    bool styled = recipe->fonts.count && !gk_style_is_plain(&recipe->style);
    bool field = recipe->mode != GK_MODE_BITMAP, multi = field && recipe->mode != GK_MODE_SDF;
    bool packed = draft->channel_packing, images = copies_images(recipe);
    const rule rules[] = {
        {field && styled, "style",
         "a distance field cannot store a colour, an outline or a shadow, because the game's "
         "shader draws those; remove "
         "`style`, or use `mode: bitmap`"},
        {field && recipe->storage.premultiply, "texture.premultiply",
         "premultiplying would corrupt a distance field; remove `texture.premultiply`"},
        {field && !recipe->antialias, "antialias",
         "a distance field cannot be 1-bit; remove `antialias: false`, or use `mode: bitmap`"},
        {field && recipe->embedded_bitmaps, "embedded_bitmaps",
         "a distance field is made from outlines; remove `embedded_bitmaps`, or use `mode: "
         "bitmap`"},
        {pixels == GK_PIXELS_RGB && recipe->mode != GK_MODE_MSDF, "texture.pixels",
         "an rgb page has no alpha, so it works only with `mode: msdf`; use `pixels: rgba`"},
        {multi && pixels != GK_PIXELS_RGBA && pixels != GK_PIXELS_RGB, "texture.pixels",
         "msdf and mtsdf need every channel; use `pixels: rgba`, or `mode: sdf`"},
        {multi && packed, "texture.channel_packing",
         "msdf and mtsdf need every channel; remove `channel_packing`, or use `mode: sdf`"},
        {packed && styled, "texture.channel_packing",
         "channel packing gives each glyph one channel, which cannot store a `style`; remove one "
         "of "
         "them"},
        {packed && images, "texture.channel_packing",
         "channel packing gives each glyph one channel, which cannot store `images`; remove one of "
         "them"},
        {packed && pixels != GK_PIXELS_RGBA, "texture.channel_packing",
         "channel packing needs four channels; use `pixels: rgba`"},
        {packed && recipe->storage.premultiply, "texture.premultiply",
         "with channel packing, the alpha channel has its own glyphs, so it cannot multiply the "
         "others; remove `texture.premultiply`"},
        {pixels == GK_PIXELS_GRAY && styled, "texture.pixels",
         "a gray page has one channel, which cannot store a `style`; use `pixels: rgba`"},
        {pixels == GK_PIXELS_GRAY && images, "texture.pixels",
         "a gray page has one channel, which cannot store `images`; use `pixels: rgba`"},
        {pixels == GK_PIXELS_GRAY_ALPHA && styled && !gk_style_is_gray(&recipe->style),
         "texture.pixels",
         "a gray-alpha page cannot store the colours of this `style`; use `pixels: rgba`, or use "
         "only grays"},
    };
    return apply(reader, draft, "conflict", rules, GK_COUNT(rules));
}

static gk_status check_layout(gk_config_reader *reader, const gk_draft *draft)
{
    const gk_recipe *recipe = &draft->recipe;
    bool frames = gk_recipe_writes(recipe, GK_FORMAT_FRAMES);
    const rule rules[] = {
        {recipe->fit_min > recipe->fit_max, "fit",
         "`fit` has the larger size first; write [MIN, MAX]"},
        {draft->scales && gk_draft_gives(draft, "fit"), "scales",
         "`scales` multiplies a `size`, but `fit` chooses the size itself; give a `size`, or "
         "remove "
         "`scales`"},
        {recipe->rotate && !frames, "packing.rotate",
         "only the `frames` format can record that an image is rotated; add it to "
         "`output.formats`, or "
         "remove `packing.rotate`"},
        {frames && !recipe->images.count, "output.formats",
         "the `frames` format lists images, but the atlas has no `images`; add some, or remove the "
         "format"},
        {recipe->fonts.count && recipe->formats == 1U << GK_FORMAT_FRAMES, "output.formats",
         "the `frames` format lists no glyphs; add a format that does, such as `text`"},
        {draft->channel_packing && gk_recipe_writes(recipe, GK_FORMAT_MSDF_ATLAS),
         "texture.channel_packing",
         "the `msdf-atlas` format cannot record which channel a glyph is in; remove "
         "`channel_packing`"},
    };
    return apply(reader, draft, "conflict", rules, GK_COUNT(rules));
}

static gk_status check_pages(gk_config_reader *reader, const gk_draft *draft)
{
    const gk_pack_rules *rules = &draft->recipe.packing;
    gk_size min = rules->min, max = rules->max;
    if (rules->power_of_two && !gk_sides_are_powers_of_two(max))
        return refuse(reader, draft, "texture.max", "conflict",
                      "`texture.max` is %dx%d, but page sides must be powers of two; use a size "
                      "such as 1024 or 2048, or add `power_of_two: false`",
                      max.width, max.height);
    if (min.width > max.width || min.height > max.height)
        return refuse(
            reader, draft, "texture.min", "conflict",
            "`texture.min` is %dx%d, which is more than `texture.max`, %dx%d; change one of them",
            min.width, min.height, max.width, max.height);
    if (rules->square && GK_MAX(min.width, min.height) > GK_MIN(max.width, max.height))
        return refuse(reader, draft, "texture.square", "conflict",
                      "no square page has a size between `texture.min`, %dx%d, and `texture.max`, "
                      "%dx%d; change one of them, or remove `square`",
                      min.width, min.height, max.width, max.height);
    return GK_OK;
}

static gk_status refuse_page_kind(gk_config_reader *reader, const gk_draft *draft,
                                  const gk_engine *engine)
{
    gk_storage storage = draft->recipe.storage;
    const char *format = gk_image_format_names[storage.format];
    bool loads_format = gk_engine_loads(engine, (gk_storage){.format = storage.format});
    if (loads_format && !storage.blocks && storage.pixels != GK_PIXELS_RGBA)
        return refuse(reader, draft, "texture.pixels", "engine-limit",
                      "%s does not draw text from %s pages in %s; use `pixels: rgba`",
                      engine->title, format, gk_pixels_names[storage.pixels]);
    if (loads_format && gk_storage_has_runs(storage))
        return refuse(
            reader, draft, "texture.compression", "engine-limit",
            "%s does not load the run-length TGA files that `compression: best` writes; remove "
            "`compression`",
            engine->title);
    gk_buffer others = {0};
    gk_engine_list_pages(engine, &others);
    gk_status status = gk_buffer_status(&others);
    if (status == GK_OK)
        status = refuse(
            reader, draft, storage.blocks ? "texture.blocks" : "texture.format", "engine-limit",
            "%s is not known to draw text from %s pages in %s; use %s. For a loader "
            "of your own, give `output.formats` instead of `engine`",
            engine->title, format,
            storage.blocks ? gk_blocks_names[storage.blocks] : gk_pixels_names[storage.pixels],
            others.bytes);
    gk_buffer_free(&others);
    return status;
}

static gk_status check_page_kind(gk_config_reader *reader, const gk_draft *draft)
{
    GK_ENGINES_EACH (engine, draft->recipe.engines)
        if (!gk_engine_loads(engine, draft->recipe.storage))
            return refuse_page_kind(reader, draft, engine);
    return GK_OK;
}

static gk_status check_engines(gk_config_reader *reader, const gk_draft *draft)
{
    const gk_recipe *recipe = &draft->recipe;
    gk_pixels pixels = recipe->storage.pixels;
    bool split_range =
        recipe->mode != GK_MODE_BITMAP && recipe->distance_range != (int32_t)recipe->distance_range;
    const struct {
        gk_engine_trait trait;
        rule rule;
    } demands[] = {
        {GK_ENGINE_NO_GRAY,
         {pixels == GK_PIXELS_GRAY, "texture.pixels",
          "does not use the gray of a gray page as alpha; use `pixels: rgba`, or `indexed` for a "
          "small "
          "file"}},
        {GK_ENGINE_NO_GRAY_ALPHA,
         {pixels == GK_PIXELS_GRAY_ALPHA, "texture.pixels",
          "rejects gray-alpha pages; use `pixels: rgba`, or `indexed` for a small file"}},
        {GK_ENGINE_NO_CHANNEL_PACKING,
         {draft->channel_packing, "texture.channel_packing",
          "does not unpack channels; remove `channel_packing`"}},
        {GK_ENGINE_EQUAL_PAGES,
         {!recipe->packing.equal_pages, "texture.equal_pages",
          "needs all pages to have the same size; remove `equal_pages: false`"}},
        {GK_ENGINE_NO_PREMULTIPLY,
         {recipe->storage.premultiply, "texture.premultiply",
          "multiplies a page by its alpha as it loads it, so the text would be too dark; remove "
          "`premultiply`"}},
        {GK_ENGINE_NO_MTSDF,
         {recipe->mode == GK_MODE_MTSDF, "mode",
          "multiplies a page by its alpha as it loads it, which damages an mtsdf field; use `mode: "
          "msdf`"}},
        {GK_ENGINE_NO_ROTATION,
         {recipe->rotate, "packing.rotate",
          "stretches a rotated frame instead of rotating it back; remove `rotate`"}},
        {GK_ENGINE_WHOLE_RANGE,
         {split_range, "distance_range", "reads `distance_range` as a whole number; round it"}},
    };
    for (size_t i = 0; i < GK_COUNT(demands); i++) {
        const gk_engine *engine = gk_engine_with(recipe->engines, demands[i].trait);
        if (engine && demands[i].rule.broken)
            return refuse(reader, draft, demands[i].rule.key, "engine-limit", "%s %s",
                          engine->title, demands[i].rule.message);
    }
    return GK_OK;
}

gk_status gk_config_check(gk_config_reader *reader, const gk_draft *draft)
{
    GK_TRY(check_needs(reader, draft));
    if (gk_config_check_paints(reader, draft) != GK_OK)
        return note_inherited(reader, draft, "style");
    GK_TRY(check_layout(reader, draft));
    GK_TRY(check_format(reader, draft));
    GK_TRY(check_blocks(reader, draft));
    GK_TRY(check_pages(reader, draft));
    GK_TRY(check_pixels(reader, draft));
    GK_TRY(check_page_kind(reader, draft));
    return check_engines(reader, draft);
}

void gk_config_warn_no_effect(gk_config_reader *reader, const gk_draft *draft,
                              gk_config_level level)
{
    const gk_recipe *recipe = &draft->recipe;
    gk_algorithm algorithm = recipe->packing.algorithm;
    bool no_fonts = !recipe->fonts.count, field = recipe->mode != GK_MODE_BITMAP;
    gk_image_format format = recipe->storage.format;
    bool tries_all = algorithm == GK_ALGORITHM_BEST;
    const rule rules[] = {
        {no_fonts, "size", "without `fonts`, because images keep their own size"},
        {no_fonts, "fit", "without `fonts`, because images keep their own size"},
        {no_fonts, "style", "without `fonts`, because images keep their own colours"},
        {!field, "distance_range", "without a `mode` of sdf, msdf or mtsdf"},
        {field && recipe->gamma != 1, "gamma", "on a distance field"},
        {format == GK_IMAGE_DDS || format == GK_IMAGE_KTX2, "texture.compression",
         "on DDS and KTX2 pages; `blocks` compresses those"},
        {!tries_all && algorithm != GK_ALGORITHM_MAXRECTS, "packing.heuristic",
         "without `algorithm: maxrects`"},
        {!tries_all && algorithm != GK_ALGORITHM_SPACES, "packing.discard_step",
         "without `algorithm: spaces`"},
        {!gk_makes_copies(&recipe->strings), "strings.dir", "without `break_lines` or `shape`"},
        {!recipe->strings.boxes.count && recipe->strings.break_lines, "strings.break_lines",
         "without `boxes`"},
    };
    for (size_t i = 0; i < GK_COUNT(rules); i++)
        if (rules[i].broken && gk_draft_given(draft, rules[i].key).level >= level)
            gk_warning(reader->diag, gk_recipe_place(recipe, rules[i].key), "no-effect",
                       "`%s` has no effect %s", rules[i].key, rules[i].message);
}
