/* A recipe: all that a config says about one atlas, with defaults, size and locale filled in.
 *
 * It is plain data, checked as far as that needs no other file. An arena owns what it points to. */
#pragma once

#include "base/diag.h"
#include "model/descriptor.h"
#include "model/packing.h"
#include "model/texture.h"

/* A string from the config, and where it stands. `text` is NULL when it was not given. */
typedef struct gk_word {
    const char *text;
    gk_place place;
} gk_word;

typedef GK_LIST(gk_word) gk_words;

typedef enum gk_missing {
    GK_MISSING_UNSET,
    GK_MISSING_IGNORE,
    GK_MISSING_WARN,
    GK_MISSING_ERROR
} gk_missing;

typedef enum gk_entry_kind {
    GK_ENTRY_BARE, /* a plain scalar: code points and ranges, or a named set */
    GK_ENTRY_RANGE,
    GK_ENTRY_SET,
    GK_ENTRY_TEXT,
    GK_ENTRY_FILE,
} gk_entry_kind;

/* One entry of a list of characters, as written: src/charset gives it meaning. */
typedef struct gk_char_entry {
    gk_entry_kind kind;
    gk_word value;      /* a file's path or glob is relative to the recipe's folder */
    gk_missing missing; /* its own rule */
    gk_word format, encoding;
    gk_words columns, keys;
} gk_char_entry;

typedef GK_LIST(gk_char_entry) gk_char_entries;

typedef struct gk_axis_value {
    gk_word tag;
    double value;
} gk_axis_value;

typedef struct gk_font_entry {
    gk_word file; /* relative to the working folder */
    gk_word face; /* an index or a name */
    gk_word instance;
    GK_LIST(gk_axis_value) axes;
    gk_char_entries chars, exclude; /* no `chars` is no limit */
    double scale;
    int32_t shift_y; /* px, down */
    bool bold, italic;
} gk_font_entry;

typedef struct gk_image_entry {
    gk_word file;       /* relative to the recipe's folder; may be a glob, or hold {char} */
    uint32_t codepoint; /* 0 for none */
    int32_t offset_x, offset_y;
    bool has_advance, trim;
    int32_t advance;
} gk_image_entry;

typedef struct gk_alias {
    uint32_t codepoint, shows; /* `shows` is never itself an alias */
    gk_place place;
} gk_alias;

typedef enum gk_size_mode { GK_SIZE_EM, GK_SIZE_CELL } gk_size_mode;
typedef enum gk_hinting { GK_HINTING_LIGHT, GK_HINTING_NONE, GK_HINTING_FULL } gk_hinting;
typedef enum gk_metrics {
    GK_METRICS_AUTO,
    GK_METRICS_HHEA,
    GK_METRICS_TYPO,
    GK_METRICS_WIN
} gk_metrics;

typedef struct gk_recipe {
    const char *name;
    const char *config; /* the config's path, or NULL for one in memory with none */
    const char *folder; /* the config's folder */
    gk_place place;     /* of the atlas in it */
    gk_words keys;      /* each key that was given, as "texture.max", with its value's place */
    size_t group;       /* the same for the atlases of one entry, which stand together */

    GK_LIST(gk_font_entry) fonts;
    GK_LIST(gk_image_entry) images;
    int32_t size;             /* 0 with `fit`, or with no fonts */
    int32_t fit_min, fit_max; /* 0 without `fit` */
    gk_size_mode size_mode;

    gk_char_entries chars; /* then extra_chars */
    gk_char_entries exclude;
    gk_missing missing;             /* never unset */
    GK_LIST(gk_alias) aliases;      /* sorted by code point, none repeated */
    const char *language;           /* a BCP 47 tag, or NULL */
    const char *locale, *locale_id; /* the tag under `locales` and its id, or both NULL */
    gk_words features;              /* four characters each */

    bool kerning, antialias, embedded_bitmaps;
    gk_hinting hinting;
    double gamma;
    gk_metrics metrics;
    bool has_line_height, has_base;
    int32_t line_height, base, letter_spacing;
    gk_sides padding;
    int32_t extrude;
    gk_mode mode;
    double distance_range;
    gk_style style;

    gk_pack_rules packing; /* with spacing, align, and the page sizes under `texture` */
    bool rotate, stable;
    gk_storage storage;

    const char *output_dir; /* relative to the working folder */
    uint32_t formats;       /* one bit for each gk_format, the engines' included */
    uint32_t engines;       /* one bit for each of gk_engines */
    bool preview;
} gk_recipe;

typedef GK_ARRAY(gk_recipe) gk_recipes;

/* Where a key's value stands, or else where the atlas does. */
gk_place gk_recipe_place(const gk_recipe *recipe, const char *key);

static inline gk_place gk_recipe_size_place(const gk_recipe *recipe)
{
    return gk_recipe_place(recipe, recipe->fit_max ? "fit" : "size");
}

static inline bool gk_recipe_writes(const gk_recipe *recipe, gk_format format)
{
    return recipe->formats >> format & 1;
}
