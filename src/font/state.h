/* The inside of a gk_font, and the lookups that the other files of this folder share. */
#pragma once

#include <hb-ot.h>
#include <hb.h>

#include "font/face.h"
#include "font/font.h"

/* Symbol fonts keep their characters at U+F000 and up. */
enum { GK_SYMBOL_BASE = 0xF000 };

/* A strike is a set of bitmaps of one size. */
typedef enum gk_font_kind {
    GK_FONT_OUTLINES,
    GK_FONT_BITMAPS,      /* used at their own sizes only */
    GK_FONT_COLOR_STRIKES /* CBDT or sbix pictures, scaled to any size */
} gk_font_kind;

typedef struct gk_worker_face {
    gk_face face;
    double em_px; /* the size that the face is set to */
} gk_worker_face;

typedef struct gk_mapped_char {
    uint32_t codepoint, glyph;
} gk_mapped_char;

gk_compare_fn gk_mapped_char_compare; /* by code point */

struct gk_font {
    gk_font_options options;
    const gk_font_entry *entry;
    gk_source source;
    gk_buffer family;
    gk_font_kind kind;
    bool is_symbol;
    GK_ARRAY(gk_mapped_char) converted; /* sorted; empty unless its map is in an older set */
    int dots_per_em;                    /* 0 unless it is a pixel font */
    bool has_color_layers;              /* COLR or SVG */

    gk_worker_face *faces; /* one for each worker; the first is always open */
    int face_count;
    hb_font_t *shaper; /* in font units; NULL for a font that is not an SFNT */

    FT_MM_Var *variations; /* NULL for a static font */
    FT_Fixed *coordinates; /* one for each axis; NULL at the default instance */
    double weight;         /* on the wght axis, or 0 */
    bool is_slanted;       /* on the slnt or ital axis */

    double em_px;
    int magnification;   /* faces are set this many times larger, for finer outlines */
    int strike;          /* index of the chosen bitmap size, for a font without outlines */
    double strike_scale; /* 1 unless color strikes are scaled */
};

static inline FT_Face gk_font_ft(const gk_font *font)
{
    return font->faces[0].face.ft;
}

/* 0 when the font has no glyph for the character. */
uint32_t gk_font_glyph_index(const gk_font *font, uint32_t codepoint);
bool gk_font_has_table(const gk_font *font, const char *tag);
/* The font must have a shaper. The result is empty when there is no such table. */
gk_table gk_font_table(const gk_font *font, const char *tag);
