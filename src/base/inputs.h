/* What a build has read or looked for, for depfiles, watching and the guard on outputs. */
#pragma once

#include "base/file.h"

/* A zeroed one is empty. */
typedef struct gk_inputs {
    gk_arena arena; /* owns the paths */
    gk_paths files, folders;
} gk_inputs;

gk_status gk_inputs_add_file(gk_inputs *inputs, const char *path);
gk_status gk_inputs_add_folder(gk_inputs *inputs, const char *folder);
void gk_inputs_free(gk_inputs *inputs);
