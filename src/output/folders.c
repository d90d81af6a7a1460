/* The names in large output folders, kept from one atlas to the next.
 *
 * A folder is listed again when its time shows that something else has changed it. Such times are
 * coarse, so a small folder is simply listed every time. */
#include "output/folders.h"

#include <stdlib.h>

#include "base/text.h"
#include "output/names.h"

enum { LARGE_FOLDER = 128 }; /* names */

static void forget(gk_listed_folders *folders, gk_listed_folder *folder)
{
    free(folder->names.items);
    gk_stem_index_free(&folder->index);
    *folder = folders->items[--folders->count];
}

void gk_listed_folders_free(gk_listed_folders *folders)
{
    while (folders->count)
        forget(folders, folders->items);
    free(folders->items);
    *folders = (gk_listed_folders){0};
}

/* NULL if it is not kept. */
static gk_listed_folder *find(const gk_listed_folders *folders, gk_file_info info)
{
    for (size_t i = 0; i < folders->count; i++)
        if (gk_file_is_same(folders->items[i].info, info))
            return &folders->items[i];
    return NULL;
}

static gk_status keep_name(gk_listed_folder *folder, const char *name)
{
    const char *copy = gk_arena_text(&folder->index.arena, name);
    return copy ? GK_PUSH(&folder->names, copy) : GK_NO_MEMORY;
}

static gk_status keep(gk_listed_folders *folders, gk_file_info info, const gk_paths *names)
{
    GK_TRY(GK_PUSH(folders, (gk_listed_folder){.info = info}));
    gk_listed_folder *folder = &folders->items[folders->count - 1];
    gk_status status = gk_stem_index_add_all(&folder->index, names->items, names->count);
    for (size_t i = 0; i < names->count && status == GK_OK; i++)
        status = keep_name(folder, names->items[i]);
    if (status != GK_OK)
        forget(folders, folder);
    return status;
}

static gk_status look_up(const gk_listed_folder *folder, const gk_recipe *recipe, gk_arena *arena,
                         gk_paths *names)
{
    gk_name_numbers found = {0};
    const char *staged = gk_staged_name(arena, recipe->name, "");
    gk_status status = staged ? gk_names_with_stem(&folder->index, staged, &found) : GK_NO_MEMORY;
    if (status == GK_OK)
        status = gk_names_with_stem(&folder->index, recipe->name, &found);
    for (size_t i = 0; i < found.count && status == GK_OK; i++) {
        const char *name = gk_arena_text(arena, folder->names.items[found.items[i]]);
        const char *path = gk_output_path(arena, recipe, name);
        status = !path ? GK_NO_MEMORY : gk_file_exists(path) ? GK_PUSH(names, name) : GK_OK;
    }
    free(found.items);
    gk_paths_sort(names);
    return status;
}

gk_status gk_list_output_folder(gk_listed_folders *folders, const gk_recipe *recipe,
                                gk_arena *arena, gk_diag *diag, gk_paths *names)
{
    *names = (gk_paths){0};
    gk_file_info info = gk_file_stat(recipe->output_dir);
    gk_listed_folder *folder = find(folders, info);
    if (folder && folder->info.changed_ns == info.changed_ns)
        return look_up(folder, recipe, arena, names);
    if (folder)
        forget(folders, folder);
    GK_TRY(gk_folder_list(recipe->output_dir, arena, diag, gk_recipe_place(recipe, "output.dir"),
                          names));
    return names->count >= LARGE_FOLDER ? keep(folders, info, names) : GK_OK;
}

void gk_note_written(gk_listed_folders *folders, const gk_recipe *recipe, const char *name)
{
    gk_file_info info = folders->count ? gk_file_stat(recipe->output_dir) : (gk_file_info){0};
    gk_listed_folder *folder = find(folders, info);
    if (!folder)
        return;
    folder->info = info;
    if (keep_name(folder, name) != GK_OK || gk_stem_index_add(&folder->index, name) != GK_OK)
        forget(folders, folder);
}
