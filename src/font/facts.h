/* What a font file holds, for people to read. */
#pragma once

#include "font/font.h"

typedef struct gk_face_facts {
    const char *family, *style;
} gk_face_facts;

typedef struct gk_axis_facts {
    gk_tag tag;
    double least, usual, most;
} gk_axis_facts;

/* Every field except `faces` describes one face of the file. A zeroed struct is empty. */
typedef struct gk_font_facts {
    gk_arena arena; /* owns the strings */
    GK_ARRAY(gk_face_facts) faces;
    size_t face;
    const char *format; /* FreeType's name for it */
    size_t glyph_count;
    int units_per_em; /* 0 for a font with no outlines */
    int dots_per_em;  /* 0 unless it is a pixel font */
    bool has_outlines, scales_strikes, is_symbol;
    bool bold, italic; /* by design */
    GK_ARRAY(gk_axis_facts) axes;
    GK_ARRAY(const char *) instances;
    gk_tags features;
    GK_ARRAY(int) strikes; /* the em of each size of bitmaps, in pixels */
    GK_ARRAY(const char *) kerning_tables;
    GK_ARRAY(const char *) color_tables;
    gk_cpset *coverage;
} gk_font_facts;

/* `face` is an index or a name, or NULL for the first. The caller frees the facts, also on
 * failure. */
gk_status gk_font_examine(const char *path, const char *face, gk_diag *diag, gk_font_facts *facts);
void gk_font_facts_free(gk_font_facts *facts);
