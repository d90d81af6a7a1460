/* Refusing two atlases that would write one file. */
#include "output/clashes.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "output/endings.h"
#include "output/names.h"

typedef struct claim {
    const char *key; /* the resolved path, in one case */
    const char *name;
    size_t atlas;
} claim;

typedef struct claims {
    gk_arena arena;
    GK_ARRAY(claim) all;
    const char *dir, *resolved_dir; /* the latest output folder */
} claims;

static int compare_claims(const void *a, const void *b)
{
    const claim *left = a, *right = b;
    int order = strcmp(left->key, right->key);
    return order ? order : GK_COMPARE(left->atlas, right->atlas);
}

static gk_status add_claim(claims *c, const char *name, size_t atlas)
{
    const char *path = name ? gk_path_join(&c->arena, c->resolved_dir, name) : NULL;
    const char *key = path ? gk_path_fold(&c->arena, path) : NULL;
    return key ? GK_PUSH(&c->all, (claim){key, name, atlas}) : GK_NO_MEMORY;
}

/* It is enough to check the first page's name. The second frames file of an atlas `a` has the same
 * name as the first of an atlas `a_1`. */
static gk_status claim_files(claims *c, gk_recipe_list recipes, size_t index)
{
    const gk_recipe *recipe = recipes.items[index];
    if (!c->dir || !gk_equal(c->dir, recipe->output_dir)) {
        c->dir = recipe->output_dir;
        if (!(c->resolved_dir = gk_file_resolve(&c->arena, c->dir)))
            return GK_NO_MEMORY;
    }
    GK_TRY(add_claim(c, gk_page_name(&c->arena, recipe, 0, 1), index));
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        if (gk_recipe_writes(recipe, format))
            GK_TRY(add_claim(c, gk_descriptor_name(&c->arena, recipe, format, 0), index));
    for (size_t i = 0; gk_recipe_writes(recipe, GK_FORMAT_FRAMES) && i < recipes.count; i++) {
        int32_t page = gk_number_in_name(recipe, recipes.items[i]->name);
        if (page > 0 && page < recipe->packing.max_pages)
            GK_TRY(add_claim(
                c, gk_descriptor_name(&c->arena, recipe, GK_FORMAT_FRAMES, (size_t)page), index));
    }
    return GK_OK;
}

gk_status gk_refuse_clashes(gk_recipe_list recipes, gk_diag *diag)
{
    claims c = {0};
    gk_status status = GK_OK;
    for (size_t i = 0; i < recipes.count; i++)
        GK_TRY(gk_refuse_bad_endings(recipes.items[i], diag));
    for (size_t i = 0; i < recipes.count && status == GK_OK; i++)
        status = claim_files(&c, recipes, i);
    gk_sort(c.all.items, c.all.count, sizeof *c.all.items, compare_claims);
    for (size_t i = 1; i < c.all.count && status == GK_OK; i++) {
        const claim *earlier = &c.all.items[i - 1], *later = &c.all.items[i];
        if (earlier->atlas == later->atlas || !gk_equal(earlier->key, later->key))
            continue;
        const gk_recipe *first = recipes.items[earlier->atlas];
        const gk_recipe *second = recipes.items[later->atlas];
        status = gk_error(diag, gk_recipe_place(second, "name"), "output-clash",
                          "the atlas %s would write %s, and so would the atlas %s (%s:%d)%s; give "
                          "each its own `name` or `output.dir`",
                          second->name, later->name, first->name,
                          first->config ? first->config : "line", first->place.line,
                          gk_equal(earlier->name, later->name) ? "" : " where case is ignored");
    }
    free(c.all.items);
    gk_arena_free(&c.arena);
    return status;
}
