/* The JSON report of a run. docs/ci.md describes its fields, which may be added to but not changed.
 */
#pragma once

#include "api/extra.h"

/* A zeroed one is empty. */
typedef struct gk_run_log {
    gk_arena arena;
    GK_ARRAY(struct gk_logged_diagnostic) diagnostics;
    GK_ARRAY(struct gk_logged_atlas) atlases;
    bool failed; /* memory ran out */
} gk_run_log;

/* A diagnostic belongs to the atlas that has been started and not yet ended, if there is one. */
void gk_run_log_start_atlas(gk_run_log *log, size_t index);
void gk_run_log_end_atlas(gk_run_log *log, gk_status status);
void gk_run_log_add(gk_run_log *log, const gk_diagnostic *diagnostic);
void gk_run_log_free(gk_run_log *log);

gk_status gk_run_log_write(const gk_run_log *log, const gk_build *build, const char *command,
                           gk_status status, gk_buffer *out);
