/* The input of `glyphkiln pack`: one WIDTH HEIGHT a line. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/diag.h"

typedef struct cli_rect {
    int32_t width, height;
    int line;
} cli_rect;

typedef GK_ARRAY(cli_rect) cli_rects;

/* Decodes a file's bytes in place and appends its rectangles, as far as the first bad line. The
 * caller frees the items either way. */
gk_status cli_read_rects(gk_buffer *text, const char *file, gk_diag *diag, cli_rects *rects);
