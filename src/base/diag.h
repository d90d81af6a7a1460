/* Diagnostics: what is wrong, where, and how to fix it.
 *
 * Whoever finds a fault reports it once and returns the status; callers only pass that on.
 * GK_NO_MEMORY is returned with no report. Report from the calling thread, never from a pool's
 * task, so that the order is the same on every run. Messages may quote users' text as it is:
 * control characters are escaped here. */
#pragma once

#include "base/buffer.h"
#include "base/codes.h"

/* Lines and columns count from 1, in characters; 0 is unknown, and so is a NULL file. In a
 * workbook they are the row and the column of a cell in `sheet`. */
typedef struct gk_place {
    const char *file;
    int line, column;
    const char *sheet; /* NULL in any other file */
} gk_place;

#define GK_NOWHERE ((gk_place){0})
#define GK_IN_FILE(path) ((gk_place){.file = (path)})
#define GK_AT(path, line, column) ((gk_place){(path), (line), (column), NULL})

/* A cell as a spreadsheet names it: `C7`. Empty unless the place is a cell. Use the result within
 * the statement. */
typedef struct gk_cell_label {
    char text[20];
} gk_cell_label;

gk_cell_label gk_label_cell(gk_place place);

/* The place of a diagnostic that a handler receives. */
static inline gk_place gk_diagnostic_place(const gk_diagnostic *diagnostic)
{
    return GK_AT(diagnostic->file, diagnostic->line, diagnostic->column);
}

/* Appends as much as is known of `a.csv:7:3` or `a.xlsx:Menu!C7`. The place must have a file. */
void gk_buffer_add_place(gk_buffer *out, gk_place place);

/* A zeroed one counts and says nothing. */
typedef struct gk_diag {
    gk_diagnostic_fn *handler;
    void *user;
    bool strict; /* warnings are reported and counted as errors */
    size_t errors;
    gk_code_set allowed; /* warnings with these codes are notes, even under `strict` */
} gk_diag;

/* What a warning with this code would be reported as. */
gk_severity gk_warning_severity(const gk_diag *diag, const char *code);

/* `code` is a lasting name for the kind of fault, in lower case with hyphens. That of a warning or
 * a note is listed in codes.c. A place in a workbook has no line or column for the handler: the
 * message starts with the sheet and the cell. */
void gk_report(gk_diag *diag, gk_severity severity, gk_place place, const char *code,
               const char *format, ...) GK_PRINTF(5, 6);

/* Passes only errors to `diag`. For work that is done twice, so that each warning comes once. */
gk_diag gk_only_errors(gk_diag *diag);

/* Each takes (diag, place, code, format, ...). The errors give their status. */
#define gk_error(diag, ...) (gk_report(diag, GK_ERROR, __VA_ARGS__), GK_BAD_INPUT)
#define gk_system_error(diag, ...) (gk_report(diag, GK_ERROR, __VA_ARGS__), GK_SYSTEM_ERROR)
#define gk_warning(diag, ...) gk_report(diag, GK_WARNING, __VA_ARGS__)
#define gk_note(diag, ...) gk_report(diag, GK_NOTE, __VA_ARGS__)
