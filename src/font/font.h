/* One font of a fallback chain: which characters it has, and how it draws and kerns them. */
#pragma once

#include "base/pool.h"
#include "model/cpset.h"
#include "model/descriptor.h"
#include "model/font.h"
#include "model/outline.h"

/* ---- Font files ---- */

/* The font files that one build has opened, so that each is read once. */
typedef struct gk_font_cache gk_font_cache;

gk_font_cache *gk_font_cache_new(void); /* NULL when memory runs out */
/* Maps fonts rather than copying them. See gk_file_map for when that is safe. */
void gk_font_cache_map_files(gk_font_cache *cache);
/* Calls gk_mapping_rest for each file. Other threads may be drawing. */
void gk_font_cache_rest(const gk_font_cache *cache);
/* Frees the files that have changed, so call it only while no font is open. It is an error if one
 * that was opened since the last call has been cut short: what was drawn matches no font then. */
gk_status gk_font_cache_drop_changed(gk_font_cache *cache, gk_diag *diag);
void gk_font_cache_free(gk_font_cache *cache);

/* ---- Opening a font ---- */

/* A font must not outlive the cache, its entry, or the strings of its options. */
typedef struct gk_font gk_font;

/* `workers` is the size of the pool that will draw with it. */
gk_status gk_font_open(gk_font_cache *cache, const gk_font_entry *entry,
                       const gk_font_options *options, int workers, gk_diag *diag, gk_font **font);
void gk_font_free(gk_font *font);

typedef struct gk_font_name {
    const char *family;
    bool bold, italic; /* designed so, or made so by the entry's options */
} gk_font_name;

gk_font_name gk_font_name_of(const gk_font *font);
/* Adds the characters that the font maps to a glyph. */
void gk_font_add_coverage(const gk_font *font, gk_cpset *set);
/* Why the font cannot draw a character that it has, or NULL if it can. */
const char *gk_font_unpaintable(const gk_font *font, uint32_t codepoint);

/* ---- Size and line metrics ---- */

/* The em, in pixels, that `size` means for this font under its size_mode. */
double gk_font_em_for(const gk_font *font, int32_t size);
/* False for a bitmap font that has no bitmaps for that em, and for a pixel font whose dots would
 * not be whole pixels at that em. */
bool gk_font_suits_em(const gk_font *font, double em_px);
/* Call this before any function below. The entry's own `scale` multiplies `em_px`. */
gk_status gk_font_set_em(gk_font *font, double em_px, gk_diag *diag);

/* In pixels; the descent is negative. */
typedef struct gk_line_metrics {
    double ascent, descent, gap, cap_height;
} gk_line_metrics;

gk_status gk_font_line_metrics(const gk_font *font, gk_diag *diag, gk_line_metrics *metrics);
/* All zero for a font with no outlines. */
gk_underline gk_font_underline(const gk_font *font);

/* ---- Pixel fonts ---- */

/* Warns when this is a pixel font and its size is not on its grid. */
void gk_font_check_grid(const gk_font *font, gk_diag *diag);

/* ---- Choosing glyphs ---- */

/* The glyph that shows a character, and how the chosen features move it. */
typedef struct gk_font_glyph {
    uint32_t id;        /* in the descriptor */
    uint32_t codepoint; /* in the font; differs from the id for an alias */
    uint32_t glyph;
    int32_t advance_units, x_units, y_units; /* added to the glyph's own metrics; y points up */
} gk_font_glyph;

/* Fills in the other fields of glyphs whose id and code point are set. */
gk_status gk_font_choose_glyphs(const gk_font *font, gk_font_glyph *chosen, size_t count,
                                gk_pool *pool);

/* Whether a BCP 47 tag, which may be NULL, is Japanese or Chinese. */
bool gk_language_uses_han(const char *tag);

typedef struct gk_tag {
    char text[5];
} gk_tag;

typedef GK_ARRAY(gk_tag) gk_tags;

/* Adds the font's OpenType features to a sorted list without repeats. */
gk_status gk_font_add_features(const gk_font *font, gk_tags *features);

/* ---- Drawing ---- */

/* A sprite that was measured, and not drawn. */
typedef struct gk_ink {
    gk_size size;
    uint8_t faintest_edge; /* each side has at least this coverage; with 0 the size is unknown */
} gk_ink;

typedef struct gk_drawing {
    gk_sprite sprite;         /* trimmed; the caller frees it */
    double scale;             /* the caller scales the sprite by this; 1 except for color bitmaps */
    int32_t shift_x, shift_y; /* px, right and down; added after scaling */
    int32_t advance;          /* px */
    double advance_fraction;  /* what rounding took from it, from -0.5 to 0.5 */
    gk_size extent;           /* of the outline's bounds, or of the bitmap */
    bool has_outline;         /* whether the request's outline was filled in */
    gk_ink ink;
} gk_drawing;

typedef struct gk_draw_request {
    gk_size largest; /* a larger glyph is measured but not drawn */
    bool wants_pixels;
    bool wants_ink;      /* in place of the pixels; only with antialiasing, and with an outline */
    gk_outline *outline; /* receives the glyph's outline, unless NULL */
} gk_draw_request;

/* It runs in a task of the pool, so it reports nothing. GK_BAD_INPUT means that the glyph is
 * damaged. */
gk_status gk_font_draw(gk_font *font, int worker, const gk_font_glyph *chosen,
                       const gk_draw_request *request, gk_drawing *drawing);

/* ---- Kerning ---- */

/* Appends every pair among the `chosen` glyphs whose kerning rounds to a pixel or more, in no fixed
 * order. It reports nothing. GK_BAD_INPUT means that there are more than GK_MAX_PAIRS pairs in all,
 * or that too many pairs need shaping. */
gk_status gk_font_kern(const gk_font *font, const gk_font_glyph *chosen, size_t count,
                       gk_pool *pool, gk_pairs *pairs);
/* The same with each amount in steps, of which a pixel has GK_STEPS_IN_A_PIXEL. */
gk_status gk_font_kern_exactly(const gk_font *font, const gk_font_glyph *chosen, size_t count,
                               gk_pool *pool, gk_pairs *pairs);
