/* What a build has read or looked for. */
#include "base/inputs.h"

#include <stdlib.h>

gk_status gk_inputs_add_file(gk_inputs *inputs, const char *path)
{
    const char *copy = gk_arena_text(&inputs->arena, path);
    return copy ? GK_PUSH(&inputs->files, copy) : GK_NO_MEMORY;
}

gk_status gk_inputs_add_folder(gk_inputs *inputs, const char *folder)
{
    const char *copy = gk_arena_text(&inputs->arena, *folder ? folder : ".");
    return copy ? GK_PUSH(&inputs->folders, copy) : GK_NO_MEMORY;
}

void gk_inputs_free(gk_inputs *inputs)
{
    free(inputs->files.items);
    free(inputs->folders.items);
    gk_arena_free(&inputs->arena);
    *inputs = (gk_inputs){0};
}
