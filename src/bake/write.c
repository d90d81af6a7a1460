/* Replacing an atlas's files as a whole.
 *
 * Every new file is written in full under a hidden name before any is renamed into place, so a
 * killed process leaves each file whole, if perhaps a mixed set. A failed rename is undone. Files
 * are not synced to the disk: that would cost more than the bake, and a build can be run again. */
#include "bake/names.h"
#include "bake/outputs.h"
#include "base/store.h"
#include "base/system.h"
#include "base/text.h"

typedef struct swap {
    gk_output *file;
    const char *staged, *kept;
    bool has_kept, is_done;
} swap;

static gk_status stage(gk_outputs *outputs, gk_output *file, swap *s)
{
    const gk_recipe *recipe = &outputs->atlas->record->recipe;
    gk_arena *arena = &outputs->arena;
    gk_diag *diag = &outputs->build->diag;
    const char *staged =
        gk_output_path(arena, recipe, gk_staged_name(arena, file->name, GK_STAGED_NEW));
    const char *kept =
        gk_output_path(arena, recipe, gk_staged_name(arena, file->name, GK_STAGED_OLD));
    if (!staged || !kept)
        return GK_NO_MEMORY;
    if (gk_file_stat(file->path).kind == GK_FILE_FOLDER)
        return gk_system_error(diag, GK_IN_FILE(file->path), "unwritable",
                               "cannot write this file: a folder has its name");
    GK_TRY(gk_file_create(staged, file->path, file->content.bytes, file->content.size, diag));
    *s = (swap){.file = file, .staged = staged, .kept = kept};
    s->has_kept = file->state != GK_STATE_ABSENT && gk_file_link(file->path, kept);
    return GK_OK;
}

static void finish(const swap *s, bool succeeded)
{
    gk_diag quiet = {0};
    if (succeeded)
        s->file->state = GK_STATE_WRITTEN;
    else if (!s->is_done)
        (void)gk_file_remove(s->staged, &quiet);
    else if (s->has_kept)
        (void)gk_file_rename(s->kept, s->file->path, &quiet);
    else if (s->file->state == GK_STATE_ABSENT)
        (void)gk_file_remove(s->file->path, &quiet);
    if (s->has_kept)
        (void)gk_file_remove(s->kept, &quiet);
}

static gk_status replace_files(gk_outputs *outputs)
{
    swap *swaps = gk_arena_alloc(&outputs->arena, outputs->files.count, sizeof *swaps);
    if (!swaps)
        return GK_NO_MEMORY;
    size_t count = 0;
    gk_status status = GK_OK;
    for (size_t i = 0; i < outputs->files.count && status == GK_OK; i++) {
        if (outputs->files.items[i].state == GK_STATE_CURRENT)
            continue;
        status = stage(outputs, &outputs->files.items[i], &swaps[count]);
        count += status == GK_OK;
    }
    for (size_t i = 0; i < count && status == GK_OK; i++) {
        status = gk_file_rename(swaps[i].staged, swaps[i].file->path, &outputs->build->diag);
        swaps[i].is_done = status == GK_OK;
    }
    for (size_t i = 0; i < count; i++)
        finish(&swaps[i], status == GK_OK);
    return status;
}

static gk_status write_locked(gk_outputs *outputs)
{
    GK_TRY(gk_outputs_survey(outputs, &outputs->atlas->descriptor));
    GK_TRY(gk_outputs_compare(outputs));
    GK_TRY(replace_files(outputs));
    for (size_t i = 0; i < outputs->left_over.count; i++) {
        const char *path = outputs->left_over.items[i];
        GK_TRY(gk_file_remove(path, &outputs->build->diag));
        if (gk_ends_with(path, ".png"))
            gk_note(&outputs->build->diag, GK_IN_FILE(path), "left-over",
                    "removed, since %s no longer has this page",
                    outputs->atlas->record->recipe.name);
    }
    return GK_OK;
}

gk_status gk_build_write(gk_build *build, gk_atlas *atlas)
{
    double start = gk_now();
    gk_outputs outputs;
    GK_TRY(gk_outputs_init(&outputs, build, atlas));
    gk_status status = gk_outputs_plan(&outputs, true);
    if (status == GK_OK)
        status = gk_folder_make(atlas->record->recipe.output_dir, &build->diag);
    if (status == GK_OK) {
        gk_lock lock = gk_folder_lock(atlas->record->recipe.output_dir, true);
        status = write_locked(&outputs);
        gk_folder_unlock(&lock);
    }
    if (status == GK_OK)
        status = gk_outputs_record(&outputs, GK_STATE_REMOVED, start);
    gk_outputs_free(&outputs);
    return status;
}
