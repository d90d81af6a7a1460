/* How libpng's failures reach us. */
#pragma once

#include <png.h>

#include "base/common.h"

/* libpng reports a failure by a long jump, after the cause is noted here. */
typedef struct gk_png_session {
    png_structp png;
    png_infop info;
    bool writes, out_of_memory;
    char cause[128];
} gk_png_session;

/* The session must not move until it is closed, which is needed after a failure too. */
gk_status gk_png_session_open(gk_png_session *session, bool writes);
void gk_png_session_close(gk_png_session *session);

/* Runs `work`. Gives GK_BAD_INPUT, with no report, when libpng abandons it, so `work` may own
 * nothing that `context` does not. */
gk_status gk_png_session_run(gk_png_session *session, gk_status (*work)(void *context),
                             void *context);
