/* The named sets of characters. */
#pragma once

#include "model/cpset.h"

/* The names of the fixed sets, so not `all`, `block:` or `script:`. NULL past the end. */
const char *gk_set_name(size_t index);
void gk_set_add(size_t index, gk_cpset *set);
