/* Dividing a row of symbols into lines that fit a width. */
#pragma once

#include "text/advances.h"
#include "text/break_points.h"

typedef struct gk_room {
    const gk_advances *font;
    int32_t width; /* px */
} gk_room;

typedef struct gk_wrapping {
    GK_LIST(gk_room) rooms; /* each line must fit them all; widths are those in the first */
    gk_wrap rule;
    /* The breaks will be written into the text. Placeholders and clusters then stay whole, and a
     * break at a soft hyphen shows a hyphen. Otherwise the lines are those that an engine finds. */
    bool is_for_copy;
    const char *language; /* or NULL */
} gk_wrapping;

typedef struct gk_text_line {
    size_t start, end; /* in the symbols, without the break that ends it */
    int64_t width;     /* px, without the spaces at its end */
    bool is_wrapped;   /* it ends where the text has no break */
    bool needs_hyphen;
} gk_text_line;

/* A zeroed one is empty. It can be used for one string after another. */
typedef struct gk_text_lines {
    GK_ARRAY(gk_text_line) list;
    int64_t width; /* of the widest */
    gk_break_points points;
} gk_text_lines;

/* Under GK_WRAP_UNICODE, the clusters must be marked. A word that is wider than the room is cut. */
gk_status gk_wrap_symbols(const gk_symbols *symbols, const gk_wrapping *how, gk_text_lines *lines);
void gk_text_lines_free(gk_text_lines *lines);

/* Replaces `out` with the symbols, in which a break takes the place of the spaces at the end of
 * each wrapped line. */
gk_status gk_insert_breaks(const gk_symbols *symbols, const gk_text_lines *lines, gk_symbols *out);

/* Appends the ids that are drawn, with LF between the lines. */
void gk_write_drawn(const gk_symbols *symbols, const gk_text_lines *lines, gk_buffer *text);

/* Appends plain UTF-8 `text`, wrapped as an engine would. */
gk_status gk_wrap_text(const gk_descriptor *font, const char *text, int32_t width, gk_wrap rule,
                       gk_buffer *out);
