/* The copies of an atlas's string files, with the changes of every atlas that shares them.
 *
 * Another atlas's changes come from a short bake that draws nothing. They are kept for the round,
 * so a table with many languages costs one such bake for each, not one for each pair. */
#include "api/copies.h"

#include <stdlib.h>
#include <string.h>

#include "api/preparation.h"
#include "base/text.h"

/* ---- The plan ---- */

gk_status gk_build_plan_copies(gk_build *build)
{
    if (build->round_of_plan == build->round)
        return GK_OK;
    gk_copy_plan_free(&build->copy_plan);
    size_t *configs = gk_zeroed(build->entries.count, sizeof *configs);
    if (!configs)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < build->entries.count; i++)
        configs[i] = build->entries.items[i]->config_number;
    gk_status status = gk_copy_plan_make(gk_build_writers(build), configs, &build->copy_plan);
    build->round_of_plan = status == GK_OK ? build->round : 0;
    free(configs);
    return status;
}

/* ---- One atlas's edits ---- */

/* The index of the planned copy's source among the files, or their count. */
static size_t find_source(const gk_baked_strings *strings, const gk_planned_copy *copy)
{
    size_t index = 0;
    while (index < strings->files.count &&
           !gk_equal(strings->files.items[index].path, copy->source))
        index++;
    return index;
}

static bool has_same_source(const gk_baked_strings *strings, const gk_planned_copy *copy,
                            const gk_string_source *source)
{
    size_t index = find_source(strings, copy);
    return index < strings->files.count && strings->files.items[index].hash == source->hash &&
           strings->files.items[index].original.syntax == source->original.syntax;
}

static gk_status add_inputs(gk_inputs *to, const gk_inputs *from)
{
    for (size_t i = 0; i < from->files.count; i++)
        GK_TRY(gk_inputs_add_file(to, from->files.items[i]));
    for (size_t i = 0; i < from->folders.count; i++)
        GK_TRY(gk_inputs_add_folder(to, from->folders.items[i]));
    return GK_OK;
}

/* That atlas gives its own warnings when it is baked. */
static gk_status bake_edits(gk_build *build, size_t index, gk_kept_edits *kept)
{
    gk_diag errors = gk_only_errors(&build->diag);
    gk_preparation p;
    gk_status status = gk_prepare(build, index, &kept->inputs, &errors, &p);
    if (status == GK_OK)
        status = gk_bake_edits(&p.context, &p.request, &kept->strings);
    gk_preparation_free(&p);
    for (size_t i = 0; i < kept->strings.files.count; i++)
        gk_original_free(&kept->strings.files.items[i].original);
    kept->round = status == GK_OK ? build->round : 0;
    return status;
}

/* Makes sure that the entry of `other` holds its edits to `source` as that is now. */
static gk_status find_edits_of(gk_build *build, const gk_planned_copy *other,
                               const gk_string_source *source, gk_inputs *inputs)
{
    gk_kept_edits *kept = &build->entries.items[other->atlas]->edits;
    gk_status status = GK_OK;
    if (kept->round != build->round || !has_same_source(&kept->strings, other, source)) {
        gk_kept_edits_free(kept);
        status = bake_edits(build, other->atlas, kept);
        if (status == GK_BAD_INPUT)
            gk_note(&build->diag, other->recipe->place, "shared-copy",
                    "%s also needs the changes of the atlas %s, which has an error", other->path,
                    other->recipe->name);
    }
    GK_TRY(gk_worse(status, add_inputs(inputs, &kept->inputs)));
    if (has_same_source(&kept->strings, other, source))
        return GK_OK;
    return gk_error(
        &build->diag, other->place, "output-clash",
        "the atlas %s reads %s in another way, but writes the same copy; give it the same "
        "`format` and `encoding`, or its own `strings.dir`",
        other->recipe->name, other->source);
}

/* ---- Merging ---- */

typedef struct owned_edit {
    const gk_edit *edit;
    const gk_recipe *recipe;
} owned_edit;

typedef struct merger {
    gk_build *build;
    gk_atlas *atlas;
    gk_record *record;
    GK_ARRAY(owned_edit) all;
    gk_edits merged;
} merger;

static int compare_edits(const void *a, const void *b)
{
    return GK_COMPARE(((const owned_edit *)a)->edit->span.start,
                      ((const owned_edit *)b)->edit->span.start);
}

static gk_status add_edits(merger *m, const gk_baked_strings *strings, const gk_planned_copy *copy)
{
    const gk_edits *edits = &strings->edits.items[find_source(strings, copy)];
    for (size_t i = 0; i < edits->count; i++)
        GK_TRY(GK_PUSH(&m->all, (owned_edit){&edits->items[i], copy->recipe}));
    return GK_OK;
}

static gk_status merge(merger *m, const char *path)
{
    gk_sort(m->all.items, m->all.count, sizeof *m->all.items, compare_edits);
    m->merged.count = 0;
    for (size_t i = 0; i < m->all.count; i++) {
        const owned_edit *next = &m->all.items[i];
        if (!i || compare_edits(next - 1, next) != 0) {
            GK_TRY(GK_PUSH(&m->merged, *next->edit));
            continue;
        }
        const char *left = next[-1].edit->text, *right = next->edit->text;
        if (left && right ? !gk_equal(left, right) : left != right)
            return gk_error(
                &m->build->diag, next->edit->place, "output-clash",
                "the atlases %s and %s need different texts for \"%.80s\" in %s; use `keys` so "
                "that only one atlas selects it, or give each its own `strings.dir`",
                next[-1].recipe->name, next->recipe->name, next->edit->key, path);
    }
    return GK_OK;
}

/* `same` are the planned copies with the identity of `own`, in the order of their atlases. */
static gk_status make_copy(merger *m, const gk_planned_copy *own, const gk_planned_copy *same,
                           size_t same_count)
{
    const gk_baked_strings *strings = &m->atlas->baked.strings;
    size_t index = find_source(strings, own);
    if (index == strings->files.count || !strings->files.items[index].original.syntax)
        return GK_OK;
    const gk_string_source *source = &strings->files.items[index];
    GK_TRY(
        gk_refuse_copy_clash(own, same, same_count, gk_build_recipes(m->build), &m->build->diag));
    m->all.count = 0;
    for (const gk_planned_copy *other = same; other < same + same_count; other++) {
        if (other->atlas == own->atlas) {
            GK_TRY(add_edits(m, strings, other));
        } else if (!gk_differ_only_in_scale(other->recipe, own->recipe)) {
            GK_TRY(find_edits_of(m->build, other, source, &m->record->inputs));
            GK_TRY(add_edits(m, &m->build->entries.items[other->atlas]->edits.strings, other));
        }
    }
    GK_TRY(merge(m, own->path));
    gk_copies *copies = &m->atlas->copies;
    gk_copy copy = {gk_arena_text(&copies->arena, own->name),
                    gk_arena_text(&copies->arena, own->path), .place = own->place};
    GK_TRY(copy.name && copy.path ? GK_PUSH(&copies->list, copy) : GK_NO_MEMORY);
    return gk_copy_write(&source->original, &m->merged,
                         &copies->list.items[copies->list.count - 1].content);
}

gk_status gk_build_make_copies(gk_build *build, size_t index, gk_atlas *atlas)
{
    gk_build_entry *entry = build->entries.items[index];
    atlas->copies.config = entry->config_number;
    if (!gk_makes_copies(&entry->record.recipe.strings))
        return GK_OK;
    GK_TRY(gk_build_plan_copies(build));
    merger m = {.build = build, .atlas = atlas, .record = &entry->record};
    const gk_planned_copy *all = build->copy_plan.copies.items;
    gk_status status = GK_OK;
    for (size_t start = 0, end; start < build->copy_plan.copies.count && status == GK_OK;
         start = end) {
        const gk_planned_copy *own = NULL;
        for (end = start; end < build->copy_plan.copies.count &&
                          gk_equal(all[end].identity, all[start].identity);
             end++)
            own = !own && all[end].atlas == index ? &all[end] : own;
        if (own)
            status = make_copy(&m, own, &all[start], end - start);
    }
    free(m.all.items);
    free(m.merged.items);
    return status;
}
