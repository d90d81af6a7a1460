/* A list of characters, as a config writes it. */
#pragma once

#include "model/located_text.h"

typedef enum gk_missing {
    GK_MISSING_UNSET,
    GK_MISSING_IGNORE,
    GK_MISSING_WARN,
    GK_MISSING_ERROR
} gk_missing;

/* These are bits, so that an entry can ask for both. */
typedef enum gk_case { GK_CASE_UPPER = 1, GK_CASE_LOWER = 2 } gk_case;
extern const char *const gk_case_names[]; /* in that order, then NULL */

typedef enum gk_entry_kind {
    GK_ENTRY_BARE, /* a plain scalar: code points and ranges, or a named set */
    GK_ENTRY_RANGE,
    GK_ENTRY_SET,
    GK_ENTRY_TEXT,
    GK_ENTRY_FILE,
} gk_entry_kind;

/* One entry of a list of characters, as written: src/charset gives it meaning. */
typedef struct gk_char_entry {
    gk_entry_kind kind;
    gk_located_text value; /* a file's path or glob is relative to the recipe's folder */
    gk_missing missing;    /* its own rule */
    uint32_t cases;        /* each gk_case that its text is also wanted in */
    const char *language;  /* of the atlas, for `cases`; may be NULL */
    gk_located_text format, encoding;
    gk_located_texts sheets, columns, keys;
    bool only_chars; /* `strings: false`: the file is not measured, shaped or copied */
    bool is_counted; /* for `by_use`; never set in a recipe, which may share its entries */
} gk_char_entry;

typedef GK_LIST(gk_char_entry) gk_char_entries;

/* Whether the rules under `strings` apply to the entry. */
static inline bool gk_has_strings(const gk_char_entry *entry)
{
    return entry->kind == GK_ENTRY_FILE && !entry->only_chars;
}
