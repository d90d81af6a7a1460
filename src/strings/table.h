/* The columns of a table, and which of them a config asks for.
 *
 * CSV and TSV files are tables. So is a string catalogue, whose columns are its languages, and a
 * workbook, whose columns are those of its sheets, one sheet after another. */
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

    GK_LIST(struct gk_table) sheets; /* of a workbook: those that are read and are not empty */
    /* Only in a sheet. */
    size_t first_column;     /* among the workbook's */
    const int *formula_rows; /* for each column, the first formula with no stored value, or 0 */
} gk_table;

/* A table that has no sheets is its own one sheet. */
static inline size_t gk_sheet_count(const gk_table *table)
{
    return GK_MAX(table->sheets.count, 1);
}

static inline const gk_table *gk_sheet_at(const gk_table *table, size_t index)
{
    return table->sheets.count ? &table->sheets.items[index] : table;
}

typedef struct gk_column_request {
    const gk_char_entry *options;   /* for `column`, and its place in the config */
    const char *locale, *locale_id; /* the atlas's; each may be NULL */
} gk_column_request;

/* Which cells of one column are wanted. */
typedef struct gk_column_choice {
    bool body;          /* those below the header row */
    bool head;          /* those in it and above it */
    bool head_is_guess; /* that row is more likely a header, so its characters are not required */
    bool is_named;      /* by `column` or by the locale */
} gk_column_choice;

/* `chosen` is zeroed, with an item for each of the table's columns. `named` says that `column` or
 * the locale chose some; otherwise they are all the columns that hold text for players. A sheet
 * that lacks a column which another sheet has gives a warning or a note. */
gk_status gk_table_choose_columns(const gk_table *table, gk_column_request request, gk_diag *diag,
                                  gk_column_choice *chosen, bool *named);
