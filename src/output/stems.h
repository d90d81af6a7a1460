/* Finding related names among many, in any letter case.
 *
 * A name's *stems* are the name itself, and each start of it that a `.` or a `_` follows. An
 * atlas's name is a stem of the name of each of its files. */
#pragma once

#include "base/arena.h"
#include "base/array.h"

typedef struct gk_indexed_name {
    const char *key; /* the name in lower case */
    size_t number;   /* how many names were added before it */
} gk_indexed_name;

/* A zeroed one is empty. */
typedef struct gk_stem_index {
    gk_arena arena;
    GK_ARRAY(gk_indexed_name) sorted;
} gk_stem_index;

gk_status gk_stem_index_add(gk_stem_index *index, const char *name);
/* The same, and quicker for many. After a failure the index can only be freed. */
gk_status gk_stem_index_add_all(gk_stem_index *index, const char *const *names, size_t count);
/* Drops all but the names that were added first. */
void gk_stem_index_keep(gk_stem_index *index, size_t count);
void gk_stem_index_free(gk_stem_index *index);

typedef GK_ARRAY(size_t) gk_name_numbers;

/* Both add to a list of numbers, and leave it sorted and without repeats. */

/* The names that have this stem. */
gk_status gk_names_with_stem(const gk_stem_index *index, const char *stem, gk_name_numbers *found);
/* The names that are stems of this one. */
gk_status gk_stems_of_name(const gk_stem_index *index, const char *name, gk_name_numbers *found);
