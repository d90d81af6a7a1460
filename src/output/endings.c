/* Refusing descriptors' endings that cannot work. */
#include "output/endings.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "model/engine.h"
#include "output/names.h"

/* Where the config gives the format's ending, or else where it names the engines. */
static gk_place place_of(const gk_recipe *recipe, gk_format format)
{
    char key[64];
    snprintf(key, sizeof key, "output.endings.%s", gk_format_names[format]);
    return gk_recipe_place(recipe, gk_recipe_gives(recipe, key) ? key : "output.engine");
}

static gk_status refuse_taken(const gk_recipe *recipe, gk_format format, gk_diag *diag)
{
    const char *ending = recipe->endings[format];
    if (gk_is_reserved_ending(ending))
        return gk_error(diag, place_of(recipe, format), "bad-value",
                        "a descriptor cannot end with %s, which is kept for pages, previews and "
                        "backups; choose another extension",
                        strrchr(ending, '.'));
    for (gk_format other = 0; other < GK_FORMAT_COUNT; other++)
        if (other != format && gk_recipe_writes(recipe, other) &&
            gk_equal(ending, gk_descriptor_ending(recipe, other)))
            return gk_error(diag, place_of(recipe, format), "output-clash",
                            "the `%s` and `%s` formats would both write %s%s; give each its own "
                            "extension under `output.endings`",
                            gk_format_names[format], gk_format_names[other], recipe->name, ending);
    return GK_OK;
}

static gk_status refuse_if_not_found(const gk_recipe *recipe, const gk_engine *engine,
                                     gk_diag *diag)
{
    const char *const *sought = engine->endings;
    const char *own = gk_descriptor_ending(recipe, engine->format);
    if (!sought[0] || gk_equal(own, sought[0]))
        return GK_OK;
    if (!sought[1] || !gk_equal(own, sought[1]))
        return gk_error(
            diag, place_of(recipe, engine->format), "engine-limit",
            "%s finds a font only by the extension %s%s%s, not %s; remove this extension",
            engine->title, sought[0], sought[1] ? " or " : "", sought[1] ? sought[1] : "", own);
    for (gk_format other = 0; other < GK_FORMAT_COUNT; other++)
        if ((engine->traits & GK_ENGINE_TRIES_EACH_ENDING) && gk_recipe_writes(recipe, other) &&
            gk_equal(sought[0], gk_descriptor_ending(recipe, other)))
            return gk_error(diag, place_of(recipe, other), "engine-limit",
                            "%s would open %s%s before %s%s, and cannot read its `%s` format; give "
                            "that another extension under `output.endings`, or another atlas",
                            engine->title, recipe->name, sought[0], recipe->name, own,
                            gk_format_names[other]);
    return GK_OK;
}

gk_status gk_refuse_bad_endings(const gk_recipe *recipe, gk_diag *diag)
{
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        if (recipe->endings[format] && gk_recipe_writes(recipe, format))
            GK_TRY(refuse_taken(recipe, format, diag));
    GK_ENGINES_EACH (engine, recipe->engines)
        GK_TRY(refuse_if_not_found(recipe, engine, diag));
    return GK_OK;
}
