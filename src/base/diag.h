/* Diagnostics: what is wrong, where, and how to fix it.
 *
 * Whoever finds a fault reports it once and returns the status; callers only pass that on.
 * GK_NO_MEMORY is returned with no report. Report from the calling thread, never from a pool's
 * task, so that the order is the same on every run. Messages may quote users' text as it is:
 * control characters are escaped here. */
#pragma once

#include "base/codes.h"

/* Lines and columns count from 1, in characters; 0 is unknown, and so is a NULL file. */
typedef struct gk_place {
    const char *file;
    int line, column;
} gk_place;

#define GK_NOWHERE ((gk_place){0})
#define GK_IN_FILE(path) ((gk_place){.file = (path)})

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
 * a note is listed in codes.c. */
void gk_report(gk_diag *diag, gk_severity severity, gk_place place, const char *code,
               const char *format, ...) GK_PRINTF(5, 6);

/* Each takes (diag, place, code, format, ...). The errors give their status. */
#define gk_error(diag, ...) (gk_report(diag, GK_ERROR, __VA_ARGS__), GK_BAD_INPUT)
#define gk_system_error(diag, ...) (gk_report(diag, GK_ERROR, __VA_ARGS__), GK_SYSTEM_ERROR)
#define gk_warning(diag, ...) gk_report(diag, GK_WARNING, __VA_ARGS__)
#define gk_note(diag, ...) gk_report(diag, GK_NOTE, __VA_ARGS__)
