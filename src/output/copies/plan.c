/* Which atlas copies which string file to where. */
#include "output/copies/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "output/inputs.h"
#include "output/names.h"
#include "strings/copy.h"

static const char *identity_of(gk_arena *arena, const char *path)
{
    const char *resolved = path ? gk_file_resolve(arena, path) : NULL;
    return resolved ? gk_path_fold(arena, resolved) : NULL;
}

/* A glob's match keeps its path below the folders that the glob names in full. */
static const char *name_of_copy(gk_arena *arena, const char *folder, const char *pattern,
                                const char *source)
{
    size_t fixed = strcspn(pattern, "*?[");
    while (fixed && pattern[fixed - 1] != '/')
        fixed--;
    if (!strchr(pattern + fixed, '/') && !strstr(pattern + fixed, "**"))
        return gk_path_name(source);
    const char *part = gk_arena_copy(arena, pattern, fixed);
    const char *top = part ? gk_path_join(arena, folder, part) : NULL;
    top = top ? gk_path_tidy(arena, top) : NULL;
    const char *tidy = top ? gk_path_tidy(arena, source) : NULL;
    if (!tidy)
        return NULL;
    const char *below = *top && !gk_equal(top, ".") ? gk_path_below(top, tidy) : tidy;
    return below && gk_path_stays_below(below) ? below : gk_path_name(source);
}

static gk_status add_copy(gk_copy_plan *plan, gk_planned_copy copy, const gk_char_entry *entry)
{
    gk_arena *arena = &plan->found.arena;
    const gk_string_format *format;
    if (gk_string_format_choose(entry, copy.source, &(gk_diag){0}, &format) != GK_OK ||
        !gk_copy_syntax_for(format, &(gk_string_file){.path = copy.source}, false))
        return GK_OK;
    copy.place = entry->value.place;
    copy.name = name_of_copy(arena, copy.recipe->folder, entry->value.text, copy.source);
    copy.path = copy.name ? gk_path_join(arena, copy.recipe->strings.dir, copy.name) : NULL;
    copy.identity = identity_of(arena, copy.path);
    return copy.identity ? GK_PUSH(&plan->copies, copy) : GK_NO_MEMORY;
}

static gk_status add_entry(gk_copy_plan *plan, const gk_expansions *globs, gk_planned_copy copy,
                           const gk_char_entry *entry)
{
    gk_paths sources = {0};
    gk_finder finder = {globs, &plan->found, &(gk_diag){0}};
    gk_status status =
        gk_glob(&finder, copy.recipe->folder, entry->value.text, GK_NOWHERE, &sources);
    for (size_t i = 0; i < sources.count && status == GK_OK; i++) {
        copy.source = gk_arena_text(&plan->found.arena, sources.items[i]);
        status = copy.source ? add_copy(plan, copy, entry) : GK_NO_MEMORY;
    }
    free(sources.items);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static int compare_identities(const void *a, const void *b)
{
    return strcmp(((const gk_planned_copy *)a)->identity, ((const gk_planned_copy *)b)->identity);
}

gk_status gk_copy_plan_make(gk_writers atlases, const size_t *configs, gk_copy_plan *plan)
{
    gk_recipe_list recipes = atlases.recipes;
    *plan = (gk_copy_plan){0};
    gk_expansions globs;
    gk_status status = gk_expand_globs(recipes, atlases, &globs);
    for (size_t i = 0; i < recipes.count && status == GK_OK; i++) {
        const gk_recipe *recipe = recipes.items[i];
        gk_planned_copy copy = {recipe, .atlas = i, .config = configs[i]};
        size_t count = gk_makes_copies(&recipe->strings) ? recipe->chars.count : 0;
        for (size_t k = 0; k < count && status == GK_OK; k++)
            if (gk_has_strings(&recipe->chars.items[k]))
                status = add_entry(plan, &globs, copy, &recipe->chars.items[k]);
    }
    gk_expansions_free(&globs);
    gk_sort(plan->copies.items, plan->copies.count, sizeof(gk_planned_copy), compare_identities);
    return status;
}

void gk_copy_plan_free(gk_copy_plan *plan)
{
    free(plan->copies.items);
    gk_inputs_free(&plan->found);
    *plan = (gk_copy_plan){0};
}

gk_status gk_copy_is_planned(const gk_copy_plan *plan, size_t config, const char *path,
                             bool *is_planned)
{
    gk_arena arena = {0};
    gk_planned_copy wanted = {.identity = identity_of(&arena, path)};
    const gk_planned_copy *found =
        wanted.identity ? gk_find_sorted(&wanted, plan->copies.items, plan->copies.count,
                                         sizeof wanted, compare_identities)
                        : NULL;
    *is_planned = found && found->config == config;
    gk_arena_free(&arena);
    return wanted.identity ? GK_OK : GK_NO_MEMORY;
}

static gk_status refuse_atlas_file(const gk_planned_copy *copy, const gk_recipe *recipe,
                                   gk_diag *diag)
{
    const char *name = gk_path_name(copy->path);
    gk_parsed_name parsed = gk_parse_output_name(recipe, name);
    bool is_listing = parsed.kind == GK_OUTPUT_DESCRIPTOR || parsed.kind == GK_OUTPUT_FRAMES;
    if (parsed.kind == GK_OUTPUT_NONE || (is_listing && !gk_recipe_writes(recipe, parsed.format)))
        return GK_OK;
    gk_arena arena = {0};
    const char *identity = identity_of(&arena, gk_output_path(&arena, recipe, name));
    gk_status status = !identity ? GK_NO_MEMORY
                       : !gk_equal(identity, copy->identity)
                           ? GK_OK
                           : gk_error(diag, copy->place, "output-clash",
                                      "the copy of %s would be %s, which the atlas %s writes; "
                                      "choose another `strings.dir`",
                                      copy->source, copy->path, recipe->name);
    gk_arena_free(&arena);
    return status;
}

gk_status gk_refuse_copy_clash(const gk_planned_copy *copy, const gk_planned_copy *same,
                               size_t same_count, gk_recipe_list recipes, gk_diag *diag)
{
    for (const char *at = copy->name; *at; at++)
        if ((uint8_t)*at < ' ')
            return gk_error(diag, copy->place, "cannot-copy",
                            "the name of %s contains a control character; rename the file",
                            copy->source);
    for (const gk_planned_copy *other = same; other < same + same_count; other++) {
        if (other->config != copy->config)
            return gk_error(diag, copy->place, "output-clash",
                            "%s would be written by this config and by %s; give each its own "
                            "`strings.dir`",
                            copy->path,
                            other->recipe->config ? other->recipe->config : "another config");
        if (!gk_equal(other->source, copy->source) &&
            !gk_file_is_same(gk_file_stat(other->source), gk_file_stat(copy->source)))
            return gk_error(diag, copy->place, "output-clash",
                            "%s would be the copy of both %s and %s; %s", copy->path, copy->source,
                            other->source,
                            other->atlas == copy->atlas
                                ? "name both with one glob, so that the copies keep their folders"
                                : "give each atlas its own `strings.dir`, as with {locale}");
    }
    for (size_t i = 0; i < recipes.count; i++)
        GK_TRY(refuse_atlas_file(copy, recipes.items[i], diag));
    return GK_OK;
}
