/* The columns of a CSV or TSV file, and which of them a config asks for. */
#pragma once

#include "base/array.h"
#include "base/diag.h"
#include "model/chars.h"

typedef const char *gk_header_text;
typedef GK_LIST(gk_header_text) gk_headers;

/* The header row is the row that looks most like one. It may turn out to be text. */
typedef struct gk_table {
    gk_headers headers;    /* none when every cell is empty */
    gk_place header_place; /* has no column */
    size_t column_count;   /* of the widest row */
    gk_place extra_cell;   /* the first cell with text and no header over it; line 0 for none */
} gk_table;

typedef struct gk_column_request {
    const gk_char_entry *options;   /* for `column`, and its place in the config */
    const char *locale, *locale_id; /* the atlas's; each may be NULL */
} gk_column_request;

/* Which cells of one column are wanted. */
typedef struct gk_column_choice {
    bool body; /* those below the header row */
    bool head; /* those in it and above it */
} gk_column_choice;

/* `chosen` is zeroed, with an item for each of the table's columns. `named` says that `column` or
 * the locale chose them; otherwise they are all the columns that hold text for players. */
gk_status gk_table_choose_columns(const gk_table *table, gk_column_request request, gk_diag *diag,
                                  gk_column_choice *chosen, bool *named);

/* Compares names as headers are compared: ASCII letter case, spaces, hyphens and underscores do
 * not count. */
bool gk_equal_loosely(const char *a, const char *b);
