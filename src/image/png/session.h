/* Calling libpng to read, and turning its failures into statuses. */
#pragma once

#include <png.h>

#include "base/common.h"

/* libpng reports a failure by a long jump, after the cause is noted here. */
typedef struct gk_png_session {
    png_structp png;
    png_infop info;
    bool out_of_memory;
    char cause[128];
} gk_png_session;

/* The session must not move in memory until it is closed. Close it even if opening failed. */
gk_status gk_png_session_open(gk_png_session *session);
void gk_png_session_close(gk_png_session *session);

/* Runs `work`. When libpng fails, it jumps out of `work`, and this gives GK_BAD_INPUT with no
 * report. So `work` must keep everything that needs freeing in `context`. */
gk_status gk_png_session_run(gk_png_session *session, gk_status (*work)(void *context),
                             void *context);
