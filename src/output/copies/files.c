/* The copies of string files among an atlas's outputs. */
#include "output/copies/files.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/store.h"
#include "output/copies/list.h"

/* Puts an empty output just after the pages and the copies so far. NULL when memory runs out. */
static gk_output *insert(gk_outputs *outputs, const char *path, bool is_listed)
{
    gk_output output = {GK_OUTPUT_COPY, .state = GK_STATE_ABSENT, .is_listed = is_listed};
    output.path = gk_arena_text(&outputs->arena, path);
    if (!output.path || GK_PUSH(&outputs->files, output) != GK_OK)
        return NULL;
    gk_output *at = outputs->files.items, *last = at + outputs->files.count - 1;
    while (at < last && (at->kind == GK_OUTPUT_PAGE || at->kind == GK_OUTPUT_COPY))
        at++;
    memmove(at + 1, at, (size_t)(last - at) * sizeof *at);
    *at = output;
    at->name = gk_path_name(at->path);
    return at;
}

static gk_status add_staged_left_overs(gk_outputs *outputs, const char *path)
{
    const char *endings[] = {GK_STAGED_NEW_ENDING, GK_STAGED_OLD_ENDING};
    for (size_t i = 0; i < GK_COUNT(endings); i++) {
        const char *staged = gk_staged_path(&outputs->arena, path, endings[i]);
        if (!staged)
            return GK_NO_MEMORY;
        if (gk_file_stat(staged).kind == GK_FILE_PLAIN)
            GK_TRY(GK_PUSH(&outputs->staged_files, staged));
    }
    return GK_OK;
}

static gk_status add_old_file(gk_outputs *outputs, const char *path)
{
    const char *kept = gk_arena_text(&outputs->arena, path);
    if (!kept)
        return GK_NO_MEMORY;
    return gk_file_stat(kept).kind == GK_FILE_PLAIN ? GK_PUSH(&outputs->old_copies, kept) : GK_OK;
}

/* A copy that has become an input is no longer ours to remove. */
static gk_status drop_copies_no_longer_made(gk_outputs *outputs, const char *owner,
                                            gk_copy_list *list)
{
    const gk_output_task *task = &outputs->task;
    size_t kept = 0;
    for (size_t i = 0; i < list->copies.count; i++) {
        gk_listed_copy copy = list->copies.items[i];
        const char *path = gk_path_join(&list->arena, task->recipe->strings.dir, copy.name);
        bool stays = strcmp(copy.config, owner) != 0;
        if (!path)
            return GK_NO_MEMORY;
        if (!stays)
            GK_TRY(gk_copy_is_planned(task->copies->plan, task->copies->config, path, &stays));
        if (stays)
            list->copies.items[kept++] = copy;
        else if (gk_refuse_input(task->inputs, path, GK_NOWHERE, "", &(gk_diag){0}) == GK_OK)
            GK_TRY(add_old_file(outputs, path));
    }
    list->copies.count = kept;
    return GK_OK;
}

static gk_status add_copy(gk_outputs *outputs, const gk_copy *copy, bool is_listed)
{
    const gk_output_task *task = &outputs->task;
    GK_TRY(gk_refuse_input(task->inputs, copy->path, copy->place,
                           "give the copies another folder with `strings.dir`", task->diag));
    gk_output *file = insert(outputs, copy->path, is_listed);
    if (!file)
        return GK_NO_MEMORY;
    gk_buffer_add(&file->content, copy->content.bytes, copy->content.size);
    GK_TRY(gk_buffer_status(&file->content));
    return add_staged_left_overs(outputs, copy->path);
}

/* The list goes in place before the copies, so a killed build leaves none of them unlisted. */
static gk_status add_all(gk_outputs *outputs, gk_copy_list *list)
{
    const gk_copies *copies = outputs->task.copies;
    const char *owner = gk_copy_list_owner(list, outputs->task.recipe);
    if (!owner)
        return GK_NO_MEMORY;
    GK_TRY(drop_copies_no_longer_made(outputs, owner, list));
    if (!list->copies.count && !copies->list.count)
        return list->is_ours ? add_old_file(outputs, list->path) : GK_OK;
    if (!insert(outputs, list->path, list->is_ours))
        return GK_NO_MEMORY;
    GK_TRY(add_staged_left_overs(outputs, list->path));
    for (size_t i = 0; i < copies->list.count; i++) {
        const gk_copy *copy = &copies->list.items[i];
        GK_TRY(
            add_copy(outputs, copy, gk_copy_list_has(list, (gk_listed_copy){owner, copy->name})));
    }
    for (size_t i = 0; i < copies->list.count; i++)
        GK_TRY(GK_PUSH(&list->copies, (gk_listed_copy){owner, copies->list.items[i].name}));
    size_t first = outputs->task.baked->descriptor.pages.count;
    return gk_copy_list_write(list, &outputs->files.items[first].content);
}

gk_status gk_outputs_add_copies(gk_outputs *outputs)
{
    if (!outputs->task.copies->plan)
        return GK_OK;
    gk_copy_list list;
    gk_status status = gk_copy_list_read(outputs->task.recipe->strings.dir, &list);
    if (status == GK_OK)
        status = add_all(outputs, &list);
    gk_copy_list_free(&list);
    return status;
}

bool gk_has_copy_list(const gk_recipe *recipe)
{
    gk_arena arena = {0};
    const char *path = gk_path_join(&arena, recipe->strings.dir, GK_COPY_LIST_NAME);
    bool may_have = !path || gk_file_stat(path).kind == GK_FILE_PLAIN;
    gk_arena_free(&arena);
    return may_have;
}

void gk_copies_free(gk_copies *copies)
{
    for (size_t i = 0; i < copies->list.count; i++)
        gk_buffer_free(&copies->list.items[i].content);
    free(copies->list.items);
    gk_arena_free(&copies->arena);
}
