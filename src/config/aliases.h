/* The `aliases` map. */
#pragma once

#include "config/reader.h"

typedef struct gk_aliases {
    const gk_alias *items; /* sorted by code point; `shows` may be an alias */
    size_t count;
} gk_aliases;

gk_value_fn gk_read_aliases; /* gk_aliases, merged with what is there */
/* Gives the recipe its aliases. An alias of another alias is resolved to the character at the end
 * of the chain. */
gk_status gk_config_resolve_aliases(gk_config_reader *reader, gk_aliases aliases,
                                    gk_recipe *recipe);
