/* Text drawn from baked files alone, as an engine would. docs/preview.md gives the geometry. */
#pragma once

#include "base/diag.h"
#include "model/strings.h"
#include "model/style.h"

typedef struct gk_preview_request {
    const char *descriptor, *output; /* paths */
    const char *text;                /* UTF-8, with a line feed between lines */
    gk_color background;
    double scale; /* pixels of the picture to one of the font; above 0 */
    bool has_mode;
    gk_mode mode;          /* replaces the descriptor's, if `has_mode` */
    double distance_range; /* replaces the descriptor's, unless 0 */
    bool premultiplied;
    int32_t width; /* to wrap the text at, in the font's pixels; 0 for none */
    gk_wrap wrap;
} gk_preview_request;

typedef struct gk_preview_result {
    gk_size picture;
    /* In the font's pixels, before the scale. */
    gk_size text;               /* the longest line's advance, and the height of all lines */
    int32_t origin_x, origin_y; /* where the first line's top-left corner is in the picture */
} gk_preview_result;

/* Draws the text and saves it as a PNG file. Characters that the font lacks get one warning. */
gk_status gk_preview_write(const gk_preview_request *request, gk_diag *diag,
                           gk_preview_result *result);
