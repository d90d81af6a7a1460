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

/* The second frames file of an atlas `a` has the same name as the first of an atlas `a_1`. */
static gk_status claim_later_frames(claims *c, gk_writers atlases, size_t index)
{
    const gk_recipe *recipe = atlases.recipes.items[index];
    gk_name_numbers longer = {0};
    gk_status status = gk_names_with_stem(atlases.names, recipe->name, &longer);
    for (size_t i = 0; i < longer.count && status == GK_OK; i++) {
        int32_t page = gk_number_in_name(recipe, atlases.recipes.items[longer.items[i]]->name);
        if (page > 0 && page < recipe->packing.max_pages)
            status = add_claim(
                c, gk_descriptor_name(&c->arena, recipe, GK_FORMAT_FRAMES, (size_t)page), index);
    }
    free(longer.items);
    return status;
}

/* Of the pages, it is enough to claim the first. */
static gk_status claim_files(claims *c, gk_writers atlases, size_t index)
{
    const gk_recipe *recipe = atlases.recipes.items[index];
    if (!c->dir || !gk_equal(c->dir, recipe->output_dir)) {
        c->dir = recipe->output_dir;
        if (!(c->resolved_dir = gk_file_resolve(&c->arena, c->dir)))
            return GK_NO_MEMORY;
    }
    GK_TRY(add_claim(c, gk_page_name(&c->arena, recipe, 0, 1), index));
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        if (gk_recipe_writes(recipe, format))
            GK_TRY(add_claim(c, gk_descriptor_name(&c->arena, recipe, format, 0), index));
    return gk_recipe_writes(recipe, GK_FORMAT_FRAMES) ? claim_later_frames(c, atlases, index)
                                                      : GK_OK;
}

typedef struct progress {
    bool has_claimed;
    bool is_searched; /* the atlases related to it have claimed their files */
} progress;

/* Two atlases can write one file only if the name of one is a stem of the other's. */
static gk_status claim_for_related(claims *c, gk_writers atlases, size_t index, progress *all)
{
    const char *name = atlases.recipes.items[index]->name;
    gk_name_numbers related = {0};
    gk_status status = gk_worse(gk_names_with_stem(atlases.names, name, &related),
                                gk_stems_of_name(atlases.names, name, &related));
    for (size_t i = 0; related.count > 1 && i < related.count && status == GK_OK; i++) {
        size_t other = related.items[i];
        if (!all[other].has_claimed)
            status = claim_files(c, atlases, other);
        all[other].has_claimed = true;
        all[other].is_searched |= strlen(atlases.recipes.items[other]->name) == strlen(name);
    }
    free(related.items);
    return status;
}

gk_status gk_refuse_clashes(gk_writers atlases, size_t first_new, gk_diag *diag)
{
    gk_recipe_list recipes = atlases.recipes;
    for (size_t i = first_new; i < recipes.count; i++)
        GK_TRY(gk_refuse_bad_endings(recipes.items[i], diag));
    claims c = {0};
    progress *all = gk_arena_alloc(&c.arena, recipes.count, sizeof *all);
    gk_status status = all ? GK_OK : GK_NO_MEMORY;
    for (size_t i = first_new; i < recipes.count && status == GK_OK; i++)
        if (!all[i].is_searched)
            status = claim_for_related(&c, atlases, i, all);
    gk_sort(c.all.items, c.all.count, sizeof *c.all.items, compare_claims);
    for (size_t i = 1; i < c.all.count && status == GK_OK; i++) {
        const claim *earlier = &c.all.items[i - 1], *later = &c.all.items[i];
        if (earlier->atlas == later->atlas || !gk_equal(earlier->key, later->key))
            continue;
        const gk_recipe *first = recipes.items[earlier->atlas];
        const gk_recipe *second = recipes.items[later->atlas];
        status = gk_error(
            diag, gk_recipe_place(second, "name"), "output-clash",
            "the atlas %s would write %s, and so would the atlas %s (%s:%d)%s; give "
            "each its own `name` or `output.dir`",
            second->name, later->name, first->name, first->config ? first->config : "line",
            first->place.line,
            gk_equal(earlier->name, later->name) ? "" : " on systems that ignore letter case");
    }
    free(c.all.items);
    gk_arena_free(&c.arena);
    return status;
}
