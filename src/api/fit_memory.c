/* The size that `fit` found last, and the files that it depends on. */
#include "api/fit_memory.h"

#include <stdlib.h>

#include "base/text.h"

typedef struct gk_stamped_file {
    const char *path;
    gk_file_stamp stamp;
} stamped_file;

static bool has_same_files(const gk_fit_memory *memory, const gk_paths *files)
{
    if (memory->files.count != files->count)
        return false;
    for (size_t i = 0; i < files->count; i++) {
        const stamped_file *known = &memory->files.items[i];
        if (!gk_equal(known->path, files->items[i]) ||
            !gk_file_is_unchanged(known->path, known->stamp))
            return false;
    }
    return true;
}

gk_status gk_fit_memory_update(gk_fit_memory *memory, gk_recipe_list group, const gk_paths *files)
{
    if (memory->first == group.items[0] && has_same_files(memory, files))
        return GK_OK;
    gk_fit_memory_free(memory);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = gk_arena_text(&memory->arena, files->items[i]);
        GK_TRY(path ? GK_PUSH(&memory->files, (stamped_file){path, gk_file_stamp_of(path)})
                    : GK_NO_MEMORY);
    }
    memory->first = group.items[0];
    return GK_OK;
}

void gk_fit_memory_free(gk_fit_memory *memory)
{
    free(memory->files.items);
    gk_arena_free(&memory->arena);
    *memory = (gk_fit_memory){0};
}
