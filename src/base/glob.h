/* Finding the files that a pattern names. */
#pragma once

#include "base/inputs.h"

/* A glob that was searched ahead, so that some of its matches could be left out. */
typedef struct gk_expansion {
    const char *pattern; /* joined to its folder */
    gk_inputs found;
} gk_expansion;

typedef GK_ARRAY(gk_expansion) gk_expansions;

/* NULL when there is none. */
const gk_expansion *gk_find_expansion(const gk_expansions *expansions, const char *pattern);
void gk_expansions_free(gk_expansions *expansions);

typedef struct gk_finder {
    const gk_expansions *expanded; /* these are not searched again; may be NULL */
    gk_inputs *inputs;             /* gains each file found and each folder searched */
    gk_diag *diag;
} gk_finder;

bool gk_has_wildcard(const char *pattern);
/* Whether a path from the command line has a `*` or `?` that is ours to expand. Windows' shells
 * expand none, and no file there has them in its name. */
bool gk_shell_left_wildcard(const char *argument);

/* Appends the files that `pattern` names under `folder`, sorted bytewise and owned by the inputs.
 * Each part of the pattern is as for gk_match, and `**` is any number of folders. Wildcards skip
 * names that start with a dot or `~$`, and ignore case on Windows. A pattern with no wildcard, or a
 * file's exact name, stands for itself, there or not. A wildcard that matches nothing is an error
 * at `asked`. */
gk_status gk_glob(const gk_finder *finder, const char *folder, const char *pattern, gk_place asked,
                  gk_paths *found);
