/* What follows from a recipe alone: the pages that it may have, and the room around each sprite. */
#pragma once

#include "base/limits.h"
#include "model/engine.h"
#include "model/recipe.h"

/* Up to this many texels it is quick to draw everything, which tells more than an estimate. */
enum { GK_SMALL_ATLAS_TEXELS = 1 << 26 };

/* How many pages of this size one atlas may have. */
static inline int32_t gk_most_pages(gk_size page)
{
    return GK_MIN(GK_MAX_PAGES, GK_MAX_TEXELS / (page.width * page.height));
}

/* The recipe's rules for packing, within the engines' limits and ours. */
static inline gk_pack_rules gk_limited_rules(const gk_recipe *recipe)
{
    gk_pack_rules rules = recipe->packing;
    const gk_engine *engine = gk_engine_with_fewest_pages(recipe->engines);
    rules.max_pages = GK_MIN(rules.max_pages, gk_most_pages(rules.max));
    if (engine)
        rules.max_pages = GK_MIN(rules.max_pages, engine->most_pages);
    if (gk_recipe_writes(recipe, GK_FORMAT_MSDF_ATLAS))
        rules.max_pages = 1;
    return rules;
}

/* The texels that all allowed pages hold. */
static inline double gk_texel_budget(const gk_recipe *recipe)
{
    gk_pack_rules rules = gk_limited_rules(recipe);
    return (double)rules.max.width * rules.max.height * rules.max_pages * rules.layers;
}

/* The packed room holds the extrusion, then the padding, then the ink. A descriptor's rectangle is
 * the padding and the ink.
 *
 * This is how far that rectangle's corner is from the room's: the extrusion, rounded up so that the
 * rectangle stays aligned. */
static inline int32_t gk_rect_inset(const gk_recipe *recipe)
{
    int32_t align = recipe->packing.align;
    return (recipe->extrude + align - 1) / align * align;
}

/* How much wider, and taller, the room is than that rectangle. */
static inline int32_t gk_rect_margin(const gk_recipe *recipe)
{
    return gk_rect_inset(recipe) + recipe->extrude;
}

/* How far right and down the ink starts in the room. */
static inline gk_size gk_ink_inset(const gk_recipe *recipe, bool rotated)
{
    gk_sides padding = recipe->padding;
    return (gk_size){gk_rect_inset(recipe) + (rotated ? padding.down : padding.left),
                     gk_rect_inset(recipe) + (rotated ? padding.left : padding.up)};
}

/* How much wider and taller the room is than the ink. */
static inline gk_size gk_ink_margins(const gk_recipe *recipe)
{
    gk_sides padding = recipe->padding;
    return (gk_size){padding.left + padding.right + gk_rect_margin(recipe),
                     padding.up + padding.down + gk_rect_margin(recipe)};
}
