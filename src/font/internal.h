/* What the files of this folder share. FreeType and HarfBuzz are seen no further than here. */
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include <hb-ot.h>
#include <hb.h>

#include "base/buffer.h"
#include "base/out_of_memory.h"
#include "font/font.h"
#include "font/table.h"

enum { GK_FIXED_ONE = 0x10000, GK_MOST_FACES = 1024 };

/* ---- face.c ---- */

/* The bytes of one face. They are a plain SFNT even when the file is WOFF. */
typedef struct gk_source {
    gk_table bytes;
    long index;
} gk_source;

/* A FreeType face with a library of its own, so that it can serve any one thread. It does not move
 * while it is open. A zeroed one is closed. */
typedef struct gk_face {
    struct FT_MemoryRec_ memory;
    FT_Library library;
    FT_Face ft;
    bool out_of_memory; /* an allocation failed, which FreeType may have passed over in silence */
} gk_face;

/* These report nothing: GK_BAD_INPUT means that FreeType refused the data. */
gk_status gk_face_open(gk_face *face, gk_source source);
gk_status gk_face_status(const gk_face *face, FT_Error error);
void gk_face_close(gk_face *face);

/* Appends an entry of the `name` table, in English where there is a choice. */
void gk_face_add_name(const gk_face *face, unsigned name_id, gk_buffer *out);
void gk_face_add_family(const gk_face *face, gk_buffer *out);
/* Whether the face goes by this name, in any language, and ignoring case, spaces and hyphens. With
 * `whole`, only names that include the style count. */
bool gk_face_is_called(const gk_face *face, const char *name, bool whole);
bool gk_names_agree(const char *a, const char *b);

/* ---- source.c ---- */

/* Finds the face that an entry names, and opens it. */
gk_status gk_source_open(gk_font_cache *cache, const gk_font_entry *entry, gk_diag *diag,
                         gk_source *source, gk_face *face);

/* ---- font.c ---- */

typedef enum gk_font_kind {
    GK_FONT_OUTLINES,
    GK_FONT_BITMAPS,      /* used at their own sizes only */
    GK_FONT_COLOR_STRIKES /* CBDT or sbix, scaled to any size */
} gk_font_kind;

typedef struct gk_worker_face {
    gk_face face;
    double em_px; /* that it is set to */
} gk_worker_face;

struct gk_font {
    gk_font_options options;
    const gk_font_entry *entry;
    gk_source source;
    gk_buffer family;
    gk_font_kind kind;
    bool is_symbol;
    int dots_per_em;       /* 0 unless it is a pixel font */
    bool has_color_layers; /* COLR or SVG */

    gk_worker_face *faces; /* one for each worker; the first is always open */
    int face_count;
    hb_font_t *shaper; /* in font units; NULL for a font that is not an SFNT */

    FT_MM_Var *variations; /* NULL for a static font */
    FT_Fixed *coordinates; /* one for each axis; NULL at the default instance */
    double weight;         /* on the wght axis, or 0 */
    bool is_slanted;       /* on the slnt or ital axis */

    double em_px;
    int magnification;   /* faces are set this many times larger, for finer outlines */
    int strike;          /* for the kinds that have no outlines */
    double strike_scale; /* 1 unless color strikes are scaled */
};

static inline FT_Face gk_font_ft(const gk_font *font)
{
    return font->faces[0].face.ft;
}

/* Opens the face and its shaper and nothing more, so it needs no options. */
gk_status gk_font_load(gk_font_cache *cache, const gk_font_entry *entry, int workers, gk_diag *diag,
                       gk_font **font);
/* 0 when the font lacks it. */
uint32_t gk_font_glyph_index(const gk_font *font, uint32_t codepoint);
bool gk_font_has_table(const gk_font *font, const char *tag);
/* For a font with a shaper. Empty when there is no such table. */
gk_table gk_font_table(const gk_font *font, const char *tag);

/* ---- instance.c ---- */

/* Applies the entry's `instance` and `axes`. */
gk_status gk_font_choose_instance(gk_font *font, gk_diag *diag);
gk_tag gk_tag_of(uint32_t tag);

/* ---- size.c ---- */

/* Opens a worker's face if need be, and brings it to the font's size. */
gk_status gk_font_ready_face(gk_font *font, int worker);
double gk_strike_px(const FT_Bitmap_Size *strike);

/* ---- grid.c ---- */

/* 0 unless it is a pixel font. */
int gk_font_dots_per_em(const gk_font *font);
/* Whether it is a pixel font at a size on its grid, with no antialiasing. Its glyphs are then
 * loaded unhinted, and their corners snapped to whole dots. */
bool gk_font_snaps(const gk_font *font);
void gk_font_snap(const gk_font *font, FT_Outline *outline);

/* ---- pixels.c ---- */

/* Copies the slot's bitmap as coverage, or as RGBA with straight alpha. */
gk_status gk_slot_copy_sprite(FT_GlyphSlot slot, gk_sprite *sprite);
gk_status gk_slot_copy_outline(FT_GlyphSlot slot, int magnification, gk_outline *outline);
/* Paints `color` through a coverage sprite onto an RGBA one, which grows to hold it. */
gk_status gk_sprite_add_layer(gk_sprite *sprite, const gk_sprite *layer, gk_color color);

/* ---- glyphs.c ---- */

/* HB_SCRIPT_COMMON for a character with no script of its own. */
hb_script_t gk_script_of(uint32_t codepoint);
hb_language_t gk_font_language(const gk_font *font);
gk_status gk_font_add_table_features(const gk_font *font, hb_tag_t table, gk_tags *features);
