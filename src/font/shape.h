/* Shaping a run of text: which glyphs draw it, and where each of them goes. */
#pragma once

#include "font/font.h"

/* ---- Scripts ---- */

/* An ISO 15924 tag. */
typedef uint32_t gk_script;

enum { GK_NO_SCRIPT = 0 }; /* punctuation, digits, marks and the like */

gk_script gk_script_tag(uint32_t codepoint);
/* Whether its text cannot be drawn with one glyph for each character. */
bool gk_script_needs_shaping(gk_script script);
/* Whether its letters touch, so that no space may be added between them. */
bool gk_script_joins(gk_script script);

/* ---- What a font can do. Any thread may ask. ---- */

/* False for a font with bitmaps of fixed sizes, and for one that is not TrueType or OpenType. */
bool gk_font_can_shape(const gk_font *font);
bool gk_font_is_in_color(const gk_font *font);
/* Whether the font knows a character with this variation selector. */
bool gk_font_has_variant(const gk_font *font, uint32_t codepoint, uint32_t selector);

/* ---- Shaping ---- */

/* In font units; y points up. */
typedef struct gk_shaped_glyph {
    uint32_t glyph;
    int32_t x, y, advance;
    /* For a mark that follows its base: how far the pen is from where the base was drawn. */
    int32_t from_base;
} gk_shaped_glyph;

/* A character as the font draws it without shaping. The glyph is 0 if the font lacks it. */
gk_shaped_glyph gk_font_unshaped(const gk_font *font, uint32_t codepoint);

typedef struct gk_run {
    const uint32_t *text; /* what lies around the run decides how its ends join */
    size_t length, start, end;
    gk_script script;
    bool is_right_to_left;
} gk_run;

typedef struct gk_run_glyph {
    gk_shaped_glyph shape;
    uint32_t cluster; /* the index in the text of the first character that it helps to draw */
} gk_run_glyph;

typedef GK_ARRAY(gk_run_glyph) gk_run_glyphs;

/* Scratch memory for one thread. */
typedef struct gk_shaper gk_shaper;

gk_shaper *gk_shaper_new(gk_located_texts features); /* NULL when memory runs out */
void gk_shaper_free(gk_shaper *shaper);

/* Replaces `out` with the run's glyphs, from left to right. It reports nothing. */
gk_status gk_font_shape(const gk_font *font, gk_shaper *shaper, gk_run run, gk_run_glyphs *out);

/* ---- In pixels, once the font has its size ---- */

typedef struct gk_glyph_move {
    int32_t right, down, advance;
    double advance_fraction; /* what rounding took from the advance */
} gk_glyph_move;

/* Each glyph lies within a pixel of its right place beside the one before it. */
gk_glyph_move gk_font_place_shaped(const gk_font *font, const gk_shaped_glyph *shaped);
/* The shift that gk_font_draw gives a glyph. The advance is 0. */
gk_glyph_move gk_font_shift_of(const gk_font *font, const gk_font_glyph *chosen);
