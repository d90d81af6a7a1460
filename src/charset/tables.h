/* The tables that make_tables.py generates. */
#pragma once

#include "model/ranges.h"

/* One word of a gk_cpset. */
typedef struct gk_set_word {
    uint32_t index;
    uint64_t bits;
} gk_set_word;

typedef struct gk_named_set {
    const char *name;
    const gk_set_word *words;
    size_t word_count;
} gk_named_set;

/* The assigned characters of a block or a script. */
typedef struct gk_area {
    const char *name, *tag; /* only a script has a tag, from ISO 15924 */
    gk_ranges ranges;
} gk_area;

typedef struct gk_composition {
    uint32_t mark, base, result;
} gk_composition;

typedef GK_LIST(gk_named_set) gk_named_sets;
typedef GK_LIST(gk_area) gk_areas;
typedef GK_LIST(gk_composition) gk_compositions;

extern const gk_named_sets gk_set_table;
extern const gk_areas gk_block_table, gk_script_table;
extern const gk_ranges gk_ignorable_table, gk_shaped_table;
extern const gk_ranges gk_mark_table;              /* the marks of the compositions */
extern const gk_compositions gk_composition_table; /* sorted by mark, then base */
