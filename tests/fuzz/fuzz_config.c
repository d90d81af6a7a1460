/* Any bytes must give valid recipes or a diagnostic. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "config/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void ignore(void *user, const gk_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

static bool is_sound(const gk_recipe *recipe)
{
    const gk_pack_rules *pages = &recipe->packing;
    for (size_t i = 0; i < recipe->aliases.count; i++)
        if (recipe->aliases.items[i].codepoint == recipe->aliases.items[i].shows)
            return false;
    for (size_t number = 0; number < GK_PAINTS; number++) {
        const gk_paint *paint = gk_style_paint(&recipe->style, number);
        for (size_t i = 1; i < paint->stops.count; i++)
            if (paint->stops.items[i].at < paint->stops.items[i - 1].at)
                return false;
    }
    return *recipe->name && !strchr(recipe->name, '/') && recipe->formats &&
           recipe->size <= GK_MAX_SIZE && recipe->fit_min <= recipe->fit_max &&
           (recipe->size > 0) + (recipe->fit_min > 0) == (recipe->fonts.count > 0) &&
           pages->min.width <= pages->max.width && pages->min.height <= pages->max.height;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    gk_arena arena = {0};
    gk_recipes recipes = {0};
    gk_diag diag = {.handler = ignore};
    gk_status status =
        gk_config_parse((const char *)bytes, size, "a/b.yaml", NULL, &arena, &diag, &recipes);
    if ((status == GK_OK) != (recipes.count > 0) || (status == GK_OK) != (diag.errors == 0))
        abort();
    for (size_t i = 0; i < recipes.count; i++)
        if (!is_sound(&recipes.items[i]))
            abort();
    free(recipes.items);
    gk_arena_free(&arena);
    return 0;
}
