/* The files that recipes will read, found ahead, so that outputs and inputs can be kept apart. */
#include "output/inputs.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "image/image.h"
#include "output/copies/list.h"

typedef struct input_search {
    gk_writers writers;
    gk_expansions *globs;
    gk_inputs named; /* the files that need no search */
    gk_ownership ownership;
    gk_copy_lists copy_lists;
} input_search;

static gk_status drop_own_files(input_search *s, gk_expansion *glob)
{
    gk_paths *files = &glob->found.files;
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        bool is_ours = false;
        /* A file that the config names in full is an input, whoever wrote it. */
        if (!gk_equal(path, glob->pattern)) {
            GK_TRY(gk_any_owns(s->writers, path, &s->ownership, &is_ours));
            is_ours = is_ours ||
                      (!gk_is_image_extension(gk_path_extension(path)) && gk_is_report_file(path));
            if (!is_ours)
                GK_TRY(gk_is_listed_copy(&s->copy_lists, path, &is_ours));
        }
        if (!is_ours)
            files->items[kept++] = path;
    }
    files->count = kept;
    return GK_OK;
}

static gk_status expand(input_search *s, const char *folder, const char *pattern,
                        gk_expansion *glob)
{
    gk_paths unused = {0};
    gk_finder finder = {.inputs = &glob->found, .diag = &(gk_diag){0}};
    gk_status status = gk_glob(&finder, folder, pattern, GK_NOWHERE, &unused);
    free(unused.items);
    GK_TRY(status);
    glob->pattern = gk_path_join(&glob->found.arena, folder, pattern);
    GK_TRY(glob->pattern ? drop_own_files(s, glob) : GK_NO_MEMORY);
    return GK_PUSH(s->globs, *glob);
}

static gk_status add_pattern(input_search *s, const char *folder, const char *pattern)
{
    const char *whole = pattern ? gk_path_join(&s->named.arena, folder, pattern) : NULL;
    if (!whole)
        return GK_NO_MEMORY;
    if (!gk_has_wildcard(pattern))
        return GK_PUSH(&s->named.files, whole);
    if (gk_find_expansion(s->globs, whole))
        return GK_OK;
    gk_expansion glob = {0};
    gk_status status = expand(s, folder, pattern, &glob);
    if (status != GK_OK)
        gk_inputs_free(&glob.found);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status add_entries(input_search *s, const char *folder, gk_char_entries entries)
{
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].kind == GK_ENTRY_FILE)
            GK_TRY(add_pattern(s, folder, entries.items[i].value.text));
    return GK_OK;
}

static gk_status add_recipe(input_search *s, const gk_recipe *recipe)
{
    if (recipe->config)
        GK_TRY(GK_PUSH(&s->named.files, recipe->config));
    GK_TRY(add_entries(s, recipe->folder, recipe->chars));
    GK_TRY(add_entries(s, recipe->folder, recipe->exclude));
    for (size_t i = 0; i < recipe->fonts.count; i++) {
        GK_TRY(GK_PUSH(&s->named.files, recipe->fonts.items[i].file.text));
        GK_TRY(add_entries(s, recipe->folder, recipe->fonts.items[i].chars));
        GK_TRY(add_entries(s, recipe->folder, recipe->fonts.items[i].exclude));
    }
    for (size_t number = 0; number < GK_PAINTS; number++) {
        const gk_paint *paint = gk_style_paint(&recipe->style, number);
        if (paint->image.text)
            GK_TRY(GK_PUSH(&s->named.files, paint->image.text));
    }
    for (size_t i = 0; i < recipe->images.count; i++)
        GK_TRY(add_pattern(s, recipe->folder,
                           gk_image_pattern(&s->named.arena, &recipe->images.items[i])));
    return GK_OK;
}

static gk_status add_recipes(input_search *s, gk_recipe_list recipes)
{
    gk_status status = GK_OK;
    for (size_t i = 0; i < recipes.count && status == GK_OK; i++)
        status = add_recipe(s, recipes.items[i]);
    gk_ownership_free(&s->ownership);
    gk_copy_lists_free(&s->copy_lists);
    return status;
}

gk_status gk_expand_globs(gk_recipe_list readers, gk_writers writers, gk_expansions *globs)
{
    *globs = (gk_expansions){0};
    input_search s = {.writers = writers, .globs = globs};
    gk_status status = add_recipes(&s, readers);
    gk_inputs_free(&s.named);
    return status;
}

static gk_status add_identities(const gk_paths *paths, gk_file_set *set)
{
    for (size_t i = 0; i < paths->count; i++)
        GK_TRY(GK_PUSH(set, gk_file_stat(paths->items[i])));
    return GK_OK;
}

static int compare_identities(const void *a, const void *b)
{
    const gk_file_info *left = a, *right = b;
    return left->inode != right->inode     ? GK_COMPARE(left->inode, right->inode)
           : left->device != right->device ? GK_COMPARE(left->device, right->device)
                                           : GK_COMPARE(left->kind, right->kind);
}

gk_status gk_find_input_files(gk_writers atlases, gk_file_set *inputs)
{
    gk_expansions globs = {0};
    input_search s = {.writers = atlases, .globs = &globs};
    gk_status status = add_recipes(&s, atlases.recipes);
    gk_paths_sort(&s.named.files);
    inputs->count = 0;
    if (status == GK_OK)
        status = add_identities(&s.named.files, inputs);
    for (size_t i = 0; i < globs.count && status == GK_OK; i++)
        status = add_identities(&globs.items[i].found.files, inputs);
    gk_sort(inputs->items, inputs->count, sizeof *inputs->items, compare_identities);
    gk_expansions_free(&globs);
    gk_inputs_free(&s.named);
    return status;
}

gk_status gk_refuse_input(const gk_file_set *inputs, const char *path, gk_place place,
                          const char *advice, gk_diag *diag)
{
    gk_file_info target = gk_file_stat(path);
    if (target.kind != GK_FILE_PLAIN ||
        !gk_find_sorted(&target, inputs->items, inputs->count, sizeof target, compare_identities))
        return GK_OK;
    return gk_error(diag, place, "output-is-input",
                    "%s is an input, and an output would take its place; %s", path, advice);
}
