/* How much of a named set a font or an atlas has. */
#pragma once

#include "model/cpset.h"

typedef struct gk_share {
    size_t had, size;
} gk_share;

/* `set` is an index for gk_set_name. */
gk_status gk_share_of_set(const gk_cpset *coverage, size_t set, gk_share *share);
