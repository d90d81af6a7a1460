/* Replacing an atlas's files as a whole.
 *
 * Every new file is written in full under a hidden name before any is renamed into place, so a
 * killed process leaves each file whole, though some may be old and some new. After a failure,
 * every step is undone. Files are not synced to the disk: that would cost more than the bake, and a
 * build can be run again.
 *
 * A staged descriptor shows the next build that the pages which it lists are ours. That fixes the
 * order of the steps: no file of the user's may have a page's name while such a descriptor exists,
 * and the old descriptor is kept until the pages that only it lists are gone. */
#include "base/path.h"
#include "base/store.h"
#include "output/aside.h"
#include "output/copies/files.h"
#include "output/copies/locks.h"
#include "output/pages.h"

/* One file on its way into place. Each flag tells of a step to undo. */
typedef struct change {
    gk_output *file;
    const char *old_path;      /* the file's path, in the letter case that the old file has */
    const char *staged, *kept; /* the hidden paths of the new file and of the old one */
    const char *moved_to;      /* where the user's file of this name went, or NULL */
    bool is_foreign;
    bool is_staged, is_kept;
    bool is_old_gone, is_new_in_place;
} change;

typedef struct changes {
    change *items;
    size_t count;
} changes;

static gk_status plan_change(gk_outputs *outputs, gk_output *file, change *c)
{
    gk_arena *arena = &outputs->arena;
    c->file = file;
    c->old_path = file->other_case ? file->other_case : file->path;
    c->staged = gk_staged_path(arena, file->path, GK_STAGED_NEW_ENDING);
    c->kept = gk_staged_path(arena, file->path, GK_STAGED_OLD_ENDING);
    if (!c->staged || !c->kept)
        return GK_NO_MEMORY;
    gk_file_info found;
    GK_TRY(gk_file_look(file->path, outputs->task.diag, &found));
    if (found.kind == GK_FILE_FOLDER)
        return gk_system_error(outputs->task.diag, GK_IN_FILE(file->path), "unwritable",
                               "cannot write this file: a folder has its name");
    bool is_ours = true;
    if (gk_has_content(found) && file->kind == GK_OUTPUT_COPY)
        is_ours = file->is_listed;
    else if (gk_has_content(found))
        GK_TRY(gk_owns(&outputs->ownership, gk_path_name(c->old_path), &is_ours));
    c->is_foreign = !is_ours;
    return GK_OK;
}

static gk_status plan_changes(gk_outputs *outputs, changes *all)
{
    all->items = gk_arena_alloc(&outputs->arena, outputs->files.count, sizeof *all->items);
    if (!all->items)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < outputs->files.count; i++)
        if (outputs->files.items[i].state != GK_STATE_CURRENT)
            GK_TRY(plan_change(outputs, &outputs->files.items[i], &all->items[all->count++]));
    return GK_OK;
}

/* This comes before any change, because the removal of old pages cannot be undone. */
static gk_status wait_for_other_programs(const gk_outputs *outputs, changes all)
{
    gk_diag *diag = outputs->task.diag;
    for (size_t i = 0; i < all.count; i++)
        GK_TRY(gk_file_wait_until_free(all.items[i].old_path, "replace this file", diag));
    for (size_t i = 0; i < outputs->old_pages.count; i++)
        GK_TRY(gk_file_wait_until_free(outputs->old_pages.items[i], "remove this file", diag));
    for (size_t i = 0; i < outputs->old_copies.count; i++)
        GK_TRY(gk_file_wait_until_free(outputs->old_copies.items[i], "remove this file", diag));
    return GK_OK;
}

static gk_status move_foreign_files_aside(gk_outputs *outputs, changes all)
{
    gk_status status = GK_OK;
    /* A refusal changes nothing, so it goes on to name the other files too. */
    for (change *c = all.items; c < all.items + all.count && status <= GK_BAD_INPUT; c++)
        if (c->is_foreign)
            status = gk_worse(status, gk_move_aside(c->old_path, &outputs->arena,
                                                    outputs->task.diag, &c->moved_to));
    return status;
}

static gk_status stage(gk_outputs *outputs, change *c)
{
    gk_output *file = c->file;
    gk_diag *diag = outputs->task.diag;
    if (file->is_streamed)
        GK_TRY(gk_file_create_from(c->staged, file->path,
                                   gk_page_sender(&(gk_page_stream){outputs, file}), diag));
    else
        GK_TRY(
            gk_file_create(c->staged, file->path, file->content.bytes, file->content.size, diag));
    c->is_staged = true;
    /* A file that is replaced in one step can hand the letter case of its name to the new one. */
    c->is_kept =
        !file->other_case && gk_file_exists(file->path) && gk_file_link(file->path, c->kept);
    return GK_OK;
}

static gk_status put_in_place(change *c, gk_diag *diag)
{
    const char *path = c->file->path;
    /* Where a file cannot have two names, as on FAT and Windows, the name is empty for a moment. */
    if (!c->is_kept && gk_file_exists(path)) {
        GK_TRY(gk_file_rename(path, c->kept, path, diag));
        c->is_kept = c->is_old_gone = true;
    }
    GK_TRY(gk_file_rename(c->staged, path, path, diag));
    c->is_staged = false;
    c->is_old_gone = c->is_new_in_place = true;
    return GK_OK;
}

static gk_status apply(gk_outputs *outputs, changes all)
{
    GK_TRY(wait_for_other_programs(outputs, all));
    GK_TRY(move_foreign_files_aside(outputs, all));
    for (size_t i = 0; i < all.count; i++)
        GK_TRY(stage(outputs, &all.items[i]));
    for (size_t i = 0; i < all.count; i++)
        GK_TRY(put_in_place(&all.items[i], outputs->task.diag));
    return GK_OK;
}

/* False if the new file, or a staged one, could not be taken away. */
static bool undo(const change *c, gk_diag *diag)
{
    const char *path = c->file->path;
    gk_status status = c->is_staged ? gk_file_remove(c->staged, diag) : GK_OK;
    if (c->is_kept && c->is_old_gone)
        status = gk_worse(status, gk_file_rename(c->kept, c->old_path, path, diag));
    else if (c->is_kept)
        (void)gk_file_remove(c->kept, diag);
    else if (c->is_new_in_place)
        status = gk_worse(status, gk_file_remove(path, diag));
    return status == GK_OK;
}

static void undo_all(changes all, gk_diag *diag)
{
    bool is_undone = true;
    for (size_t i = 0; i < all.count; i++)
        is_undone &= undo(&all.items[i], diag);
    /* The user's files come back only when no file of this build could mark them as ours. */
    for (change *c = all.items; c < all.items + all.count; c++)
        if (c->moved_to &&
            (!is_undone || gk_file_rename(c->moved_to, c->old_path, c->old_path, diag) != GK_OK))
            gk_warn_moved_aside(c->old_path, c->moved_to, diag);
}

static gk_status finish(gk_outputs *outputs, changes all)
{
    gk_diag *diag = outputs->task.diag;
    for (change *c = all.items; c < all.items + all.count; c++) {
        c->file->state = GK_STATE_WRITTEN;
        if (c->moved_to)
            gk_warn_moved_aside(c->old_path, c->moved_to, diag);
    }
    for (size_t i = 0; i < outputs->old_pages.count; i++) {
        GK_TRY(gk_file_remove(outputs->old_pages.items[i], diag));
        gk_note(diag, GK_IN_FILE(outputs->old_pages.items[i]), "left-over",
                "removed, since %s no longer has this page", outputs->task.recipe->name);
    }
    for (size_t i = 0; i < outputs->old_copies.count; i++) {
        GK_TRY(gk_file_remove(outputs->old_copies.items[i], diag));
        gk_note(diag, GK_IN_FILE(outputs->old_copies.items[i]), "left-over",
                "removed, since the config no longer makes this copy");
    }
    for (size_t i = 0; i < outputs->staged_files.count; i++)
        GK_TRY(gk_file_remove(outputs->staged_files.items[i], diag));
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].is_kept)
            (void)gk_file_remove(all.items[i].kept, &(gk_diag){0});
    return GK_OK;
}

static gk_status write_locked(gk_outputs *outputs)
{
    changes all = {0};
    GK_TRY(gk_outputs_add_copies(outputs));
    GK_TRY(gk_outputs_find_left_overs(outputs, &outputs->task.baked->descriptor));
    GK_TRY(gk_outputs_compare(outputs));
    GK_TRY(plan_changes(outputs, &all));
    gk_status status = apply(outputs, all);
    if (status == GK_OK)
        return finish(outputs, all);
    undo_all(all, outputs->task.diag);
    return status;
}

gk_status gk_output_write(const gk_output_task *task, gk_output_log *log)
{
    gk_outputs outputs;
    gk_status status = gk_outputs_plan(task, true, &outputs);
    gk_output_locks locks = {0};
    if (status == GK_OK)
        status = gk_outputs_lock(&outputs, true, &locks);
    if (status == GK_OK)
        status = write_locked(&outputs);
    gk_outputs_note_written(&outputs, status);
    gk_outputs_unlock(&locks);
    if (status == GK_OK)
        status = gk_outputs_log(&outputs, GK_STATE_REMOVED, log);
    gk_outputs_free(&outputs);
    return status;
}
