/* Code points and ranges as people write them. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"
#include "charset/tables.h"

/* Takes the next item of a comma list, trimmed, or NULL at the end. False when memory runs out. */
bool gk_range_list_next(const char **list, gk_arena *arena, const char **item);

/* Whether an item is meant as a code point or a range, even a broken one, and not as a name. */
bool gk_is_range_like(const char *item);

/* `single` says that it names one character, which makes that character required. */
gk_status gk_range_parse(const char *item, gk_place place, gk_diag *diag, gk_range *range,
                         bool *single);
