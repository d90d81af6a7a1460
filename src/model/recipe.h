/* A recipe: all that a config says about one atlas, for one size, scale and locale, with the
 * defaults filled in.
 *
 * It is plain data, checked as far as that needs no other file. An arena owns what it points to. */
#pragma once

#include "model/descriptor.h"
#include "model/font.h"
#include "model/packing.h"
#include "model/strings.h"
#include "model/texture.h"

#define GK_CHAR_PLACEHOLDER "{char}"

typedef struct gk_image_height {
    double value; /* 0 for the image's own */
    bool is_in_ems;
} gk_image_height;

typedef struct gk_image_entry {
    gk_located_text file; /* relative to the recipe's folder; may be a glob, or hold {char} */
    uint32_t codepoint;   /* 0 for none */
    int32_t offset_x, offset_y;
    bool has_advance, trim;
    int32_t advance;
    gk_image_height height;
    bool is_made_to_scale; /* the file is art for the atlas's own scale */
    bool has_field, is_field;
} gk_image_entry;

typedef struct gk_alias {
    uint32_t codepoint, shows; /* `shows` is never itself an alias */
    gk_place place;
} gk_alias;

typedef struct gk_recipe {
    const char *name;
    const char *config;    /* the config's path, or NULL for one in memory with none */
    const char *folder;    /* the config's folder */
    gk_place place;        /* of the atlas in it */
    gk_located_texts keys; /* each key that was given, as "texture.max", with its value's place */
    size_t group;          /* shared by the atlases of one config entry */
    gk_code_set allowed;   /* the warnings that are only notes */

    GK_LIST(gk_font_entry) fonts;
    GK_LIST(gk_image_entry) images;
    int32_t size;             /* 0 with `fit`, or with no fonts */
    int32_t fit_min, fit_max; /* 0 without `fit` */
    double scale;          /* 1 without `scales`; the lengths here are already multiplied by it */
    int32_t unscaled_size; /* as the config wrote it */
    gk_size_mode size_mode;

    gk_char_entries chars; /* then extra_chars */
    gk_char_entries exclude;
    gk_missing missing;             /* never unset */
    GK_LIST(gk_alias) aliases;      /* sorted by code point, none repeated */
    const char *language;           /* a BCP 47 tag, or NULL */
    const char *locale, *locale_id; /* the tag under `locales` and its id, or both NULL */
    gk_located_texts features;      /* four characters each */
    gk_string_rules strings;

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
    bool rotate, stable, by_use;
    gk_storage storage;

    const char *output_dir;               /* relative to the working folder */
    uint32_t formats;                     /* one bit for each gk_format, the engines' included */
    uint32_t engines;                     /* one bit for each of gk_engines */
    const char *endings[GK_FORMAT_COUNT]; /* NULL for the usual one */
    bool preview;
} gk_recipe;

typedef GK_ARRAY(gk_recipe) gk_recipes;

/* Some recipes that are kept elsewhere. */
typedef struct gk_recipe_list {
    const gk_recipe *const *items;
    size_t count;
} gk_recipe_list;

/* The glob that finds an image entry's files. NULL when memory runs out. */
const char *gk_image_pattern(gk_arena *arena, const gk_image_entry *entry);

/* Whether the config gives a key, such as "texture.max". */
bool gk_recipe_gives(const gk_recipe *recipe, const char *key);
/* Where a key's value stands, or else where the atlas does. */
gk_place gk_recipe_place(const gk_recipe *recipe, const char *key);

/* The character whose glyph is shown for this one: its alias's target, or else itself. */
uint32_t gk_recipe_shown(const gk_recipe *recipe, uint32_t codepoint);

gk_font_options gk_recipe_font_options(const gk_recipe *recipe);

/* Whether two recipes of one config have the same locale, and take their boxes from one place. */
bool gk_share_boxes(const gk_recipe *a, const gk_recipe *b);
/* For two recipes of one config. */
bool gk_differ_only_in_scale(const gk_recipe *a, const gk_recipe *b);
/* In the atlas's own pixels. */
int32_t gk_box_width(const gk_recipe *recipe, const gk_box *box);
bool gk_box_is_drawn_by(const gk_recipe *recipe, const gk_box *box);

static inline bool gk_recipe_writes(const gk_recipe *recipe, gk_format format)
{
    return recipe->formats >> format & 1;
}

/* Whether an image becomes a distance field, and is not copied. */
static inline bool gk_makes_field_of(const gk_recipe *recipe, const gk_image_entry *entry)
{
    return recipe->mode != GK_MODE_BITMAP && entry->is_field;
}
