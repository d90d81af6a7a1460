/* A recipe: all that a config says about one atlas. */
#include "model/recipe.h"

#include <string.h>

#include "base/text.h"
#include "model/scale.h"

const char *gk_image_pattern(gk_arena *arena, const gk_image_entry *entry)
{
    const char *file = entry->file.text, *hole = strstr(file, GK_CHAR_PLACEHOLDER);
    return hole ? gk_arena_printf(arena, "%.*s*%s", (int)(hole - file), file,
                                  hole + strlen(GK_CHAR_PLACEHOLDER))
                : file;
}

static const gk_located_text *find_key(const gk_recipe *recipe, const char *key)
{
    for (size_t i = 0; i < recipe->keys.count; i++)
        if (gk_equal(recipe->keys.items[i].text, key))
            return &recipe->keys.items[i];
    return NULL;
}

bool gk_recipe_gives(const gk_recipe *recipe, const char *key)
{
    return find_key(recipe, key) != NULL;
}

gk_place gk_recipe_place(const gk_recipe *recipe, const char *key)
{
    const gk_located_text *given = find_key(recipe, key);
    return given ? given->place : recipe->place;
}

static int compare_with_alias(const void *codepoint, const void *alias)
{
    return GK_COMPARE(*(const uint32_t *)codepoint, ((const gk_alias *)alias)->codepoint);
}

uint32_t gk_recipe_shown(const gk_recipe *recipe, uint32_t codepoint)
{
    const gk_alias *alias = gk_find_sorted(&codepoint, recipe->aliases.items, recipe->aliases.count,
                                           sizeof *alias, compare_with_alias);
    return alias ? alias->shows : codepoint;
}

gk_font_options gk_recipe_font_options(const gk_recipe *recipe)
{
    return (gk_font_options){
        .size_mode = recipe->size_mode,
        .metrics = recipe->metrics,
        .hinting = recipe->hinting,
        .antialias = recipe->antialias,
        .embedded_bitmaps = recipe->embedded_bitmaps,
        .for_distance_field = recipe->mode != GK_MODE_BITMAP,
        .language = recipe->language,
        .features = recipe->features,
        .atlas_name = recipe->name,
        .size_place = gk_recipe_place(recipe, recipe->fit_max ? "fit" : "size"),
        .metrics_place = gk_recipe_place(recipe, "metrics"),
    };
}

static bool have_one_locale(const gk_recipe *a, const gk_recipe *b)
{
    return a->locale && b->locale ? gk_equal(a->locale, b->locale) : a->locale == b->locale;
}

bool gk_share_boxes(const gk_recipe *a, const gk_recipe *b)
{
    gk_boxes left = a->strings.boxes, right = b->strings.boxes;
    return left.count && left.count == right.count && have_one_locale(a, b) &&
           left.items->place.line == right.items->place.line &&
           left.items->place.column == right.items->place.column;
}

bool gk_differ_only_in_scale(const gk_recipe *a, const gk_recipe *b)
{
    return a->group == b->group && a->unscaled_size == b->unscaled_size && have_one_locale(a, b);
}

int32_t gk_box_width(const gk_recipe *recipe, const gk_box *box)
{
    return GK_MAX(gk_scale_whole(box->width, recipe->scale), 1);
}

bool gk_box_is_drawn_by(const gk_recipe *recipe, const gk_box *box)
{
    return !box->size || box->size == recipe->unscaled_size;
}
