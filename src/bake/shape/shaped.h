/* Shaping an atlas's strings ahead, and giving each glyph that results a private-use id.
 *
 * All of it is done in font units and on whole paragraphs. So the ids do not depend on the size, or
 * on where lines are broken later. */
#pragma once

#include "bake/strings/set.h"
#include "font/shape.h"
#include "text/symbols.h"

typedef struct gk_numbered_glyph {
    int32_t font; /* in the chain */
    gk_shaped_glyph shape;
    bool joins; /* so it takes no `letter_spacing` */

    gk_font_glyph drawn; /* with its id */
    size_t uses, first_string;
} gk_numbered_glyph;

typedef GK_ARRAY(gk_numbered_glyph) gk_numbered_glyphs;

/* Its symbols have their levels. They are in reading order, but in drawing order within a
 * cluster. */
typedef struct gk_shaped_string {
    size_t start, count; /* in its worker's symbols; no symbols if it stays as it is */
    int worker;
    bool needs_reordering, is_right_to_left;
    bool is_needed; /* it cannot be drawn unshaped */
} gk_shaped_string;

/* A zeroed one is empty. */
typedef struct gk_shaped_strings {
    gk_numbered_glyphs glyphs; /* by id */
    gk_shaped_string *strings; /* by string of the set; NULL without `shape` */
    gk_symbols *symbols;       /* by worker */
    int worker_count;
    gk_cpset *replaced; /* the characters that nothing draws any longer; may be NULL */
} gk_shaped_strings;

/* `extra` gains the mirror images that right-to-left text needs. The caller frees `shaped`, also on
 * failure. */
gk_status gk_shape_strings(const gk_charset_sources *sources, const gk_picker *picker,
                           const gk_string_set *strings, gk_cpset *extra,
                           gk_shaped_strings *shaped);
void gk_shaped_strings_free(gk_shaped_strings *shaped);

bool gk_shaped_uses_font(const gk_shaped_strings *shaped, int32_t font);

/* Refuses the shaped glyphs that an engine of the recipe would draw in the wrong place. */
gk_status gk_check_shaped_for_engines(const gk_recipe *recipe, const gk_string_set *strings,
                                      const gk_shaped_strings *shaped,
                                      const gk_descriptor *descriptor, gk_diag *diag);
