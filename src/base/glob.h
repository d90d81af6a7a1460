/* Finding the files that a pattern names. */
#pragma once

#include "base/file.h"

/* What a build has read or looked for, for depfiles, watching and the guard on outputs. */
typedef struct gk_inputs {
    gk_arena arena; /* owns the paths */
    gk_paths files, folders;
} gk_inputs;

gk_status gk_inputs_add_file(gk_inputs *inputs, const char *path);
gk_status gk_inputs_add_all(gk_inputs *inputs, const gk_inputs *more);
void gk_inputs_free(gk_inputs *inputs);

typedef struct gk_finder {
    const gk_paths *skipped; /* sorted paths that no wildcard matches, or NULL */
    gk_inputs *inputs;       /* gains each file found and each folder searched */
    gk_diag *diag;
} gk_finder;

bool gk_has_wildcard(const char *pattern);
/* Whether a path from the command line has a `*` or `?` that is ours to expand. Windows' shells
 * expand none, and no file there has them in its name. */
bool gk_shell_left_wildcard(const char *argument);

/* Appends the files that `pattern` names under `folder`, sorted bytewise and owned by the inputs.
 * Each part of the pattern is as for gk_match, and `**` is any number of folders. Wildcards skip
 * names that start with a dot, and ignore case on Windows. A pattern with no wildcard, or a file's
 * exact name, stands for itself, there or not. A wildcard that matches nothing is an error at
 * `asked`. */
gk_status gk_glob(const gk_finder *finder, const char *folder, const char *pattern, gk_place asked,
                  gk_paths *found);
