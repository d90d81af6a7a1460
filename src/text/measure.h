/* Measuring text as an engine does: by the advances and kerning pairs of a descriptor. */
#pragma once

#include "model/cpset.h"
#include "model/descriptor.h"

/* Positions are in the font's pixels, from the first line's top-left corner. */
typedef struct gk_quad {
    const gk_glyph *glyph;
    int64_t x, y; /* of its rectangle */
} gk_quad;

/* A zeroed one is empty. */
typedef struct gk_measured_text {
    GK_ARRAY(gk_quad) quads;          /* the glyphs that have ink, in the text's order */
    int64_t width, height;            /* the longest line's advance, and the height of all lines */
    int64_t left, top, right, bottom; /* around the lines and every rectangle */
    gk_cpset *missing;                /* what the font lacks: drawn as id 0, or else not at all */
} gk_measured_text;

/* `text` is valid UTF-8, with LF or CRLF between lines. The caller frees `out`, also on failure. */
gk_status gk_text_measure(const gk_descriptor *font, const char *text, gk_measured_text *out);
void gk_measured_text_free(gk_measured_text *measured);
