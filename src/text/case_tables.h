/* The tables that make_case_tables.py generates. Each row starts with the range of characters
 * that it is about. The rows are sorted, and their ranges do not overlap. */
#pragma once

#include "model/ranges.h"

/* Every `step`th character of the range maps to the one at `distance` from it. */
typedef struct gk_case_run {
    gk_range range;
    int32_t step, distance;
} gk_case_run;

/* One character that becomes several. */
typedef struct gk_case_expansion {
    gk_range range;
    uint16_t parts[4]; /* 0 after the last, if there is room */
} gk_case_expansion;

enum {
    GK_TRAIT_CASED = 1,
    GK_TRAIT_CASE_IGNORABLE = 2,
    GK_TRAIT_SOFT_DOTTED = 4,
    GK_TRAIT_MARK_ABOVE = 8,  /* combining class 230 */
    GK_TRAIT_OTHER_MARK = 16, /* any other class but 0 */
    GK_TRAIT_GREEK_LETTER = 32,
};

typedef struct gk_case_trait {
    gk_range range;
    uint8_t bits;
} gk_case_trait;

typedef GK_LIST(gk_case_run) gk_case_runs;
typedef GK_LIST(gk_case_expansion) gk_case_expansions;
typedef GK_LIST(gk_case_trait) gk_case_traits;

extern const gk_case_runs gk_upper_run_table, gk_lower_run_table;
extern const gk_case_expansions gk_upper_expansion_table, gk_lower_expansion_table;
extern const gk_case_expansions gk_greek_part_table; /* a plain letter, and then its marks */
extern const gk_case_traits gk_case_trait_table;
