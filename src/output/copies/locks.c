/* Locking an atlas's output folder together with the folder of its copies. */
#include "output/copies/locks.h"

#include "base/path.h"

static gk_status make_folders(gk_outputs *outputs)
{
    const gk_output_task *task = &outputs->task;
    GK_TRY(gk_folder_make(task->recipe->output_dir, task->diag));
    for (size_t i = 0; i < task->copies->list.count; i++) {
        const char *folder = gk_path_folder(&outputs->arena, task->copies->list.items[i].path);
        GK_TRY(folder ? gk_folder_make(folder, task->diag) : GK_NO_MEMORY);
    }
    return GK_OK;
}

/* Two builds take their locks in one order, so that neither waits for the other for ever. */
gk_status gk_outputs_lock(gk_outputs *outputs, bool is_writing, gk_output_locks *locks)
{
    const gk_recipe *recipe = outputs->task.recipe;
    *locks = (gk_output_locks){0};
    if (is_writing)
        GK_TRY(make_folders(outputs));
    const char *first = recipe->output_dir, *second = NULL;
    gk_file_info copies = gk_file_stat(recipe->strings.dir);
    if (outputs->task.copies->plan && !gk_file_is_same(copies, gk_file_stat(first))) {
        bool is_in_order = copies.inode > gk_file_stat(first).inode;
        first = is_in_order ? recipe->output_dir : recipe->strings.dir;
        second = is_in_order ? recipe->strings.dir : recipe->output_dir;
    }
    locks->first = gk_folder_lock(first, is_writing);
    if (second)
        locks->second = gk_folder_lock(second, is_writing);
    return GK_OK;
}

void gk_outputs_unlock(gk_output_locks *locks)
{
    gk_folder_unlock(&locks->second);
    gk_folder_unlock(&locks->first);
}
