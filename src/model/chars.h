/* A list of characters, as a config writes it. */
#pragma once

#include "model/located_text.h"

typedef enum gk_missing {
    GK_MISSING_UNSET,
    GK_MISSING_IGNORE,
    GK_MISSING_WARN,
    GK_MISSING_ERROR
} gk_missing;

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
    gk_located_text format, encoding;
    gk_located_texts sheets, columns, keys;
} gk_char_entry;

typedef GK_LIST(gk_char_entry) gk_char_entries;
