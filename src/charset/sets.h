/* The named sets of characters. */
#pragma once

#include "base/diag.h"
#include "model/cpset.h"

/* The names of the fixed sets, so not `all`, `block:` or `script:`. NULL past the end. */
const char *gk_set_name(size_t index);
/* Takes those indexes, and the ones that gk_set_find gives. */
void gk_set_add(size_t index, gk_cpset *set);

/* Finds a fixed set, a block or a script. Letter case, spaces, hyphens and underscores do not
 * count. An unknown name is an error at `place` that ends with `advice` when no name is near. */
gk_status gk_set_find(const char *name, gk_place place, const char *advice, gk_diag *diag,
                      size_t *index);
