/* A recipe: all that a config says about one atlas. */
#include "model/recipe.h"

#include "base/text.h"

gk_place gk_recipe_place(const gk_recipe *recipe, const char *key)
{
    for (size_t i = 0; i < recipe->keys.count; i++)
        if (gk_equal(recipe->keys.items[i].text, key))
            return recipe->keys.items[i].place;
    return recipe->place;
}
