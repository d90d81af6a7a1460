/* From a recipe's lists of characters to code points, each with where it came from. */
#pragma once

#include "base/glob.h"
#include "base/pool.h"
#include "model/cpset.h"
#include "model/recipe.h"
#include "strings/entries.h"

/* The string files that one build has read, so that each is read once. */
typedef struct gk_string_cache gk_string_cache;

gk_string_cache *gk_string_cache_new(void); /* NULL when memory runs out */
void gk_string_cache_free(gk_string_cache *cache);

typedef struct gk_charset_sources {
    const gk_recipe *recipe;
    const gk_finder *finder; /* with the diagnostics */
    gk_string_cache *cache;
    gk_pool *pool;
    const gk_cpset *fonts_have; /* what `all` means; may be NULL unless gk_entries_need_fonts */
} gk_charset_sources;

bool gk_entries_need_fonts(gk_char_entries entries);

/* Adds all that the entries name to `set`. */
gk_status gk_entries_collect(const gk_charset_sources *sources, gk_char_entries entries,
                             gk_cpset *set);

/* Reads a file as gk_strings_read does, but hands over only the strings that a `file` entry
 * selects. Warnings were given when its characters were collected, so it gives only errors. */
gk_status gk_read_selected(const gk_charset_sources *sources, const gk_char_entry *entry,
                           gk_buffer *bytes, gk_string_sink sink, gk_string_file *file);

/* The characters that one atlas asks for. It must not outlive the recipe or the cache. */
typedef struct gk_charset gk_charset;

/* The first use of a character. A use that requires it comes before one that does not. */
typedef struct gk_origin {
    uint32_t codepoint;
    gk_place place;     /* in a string file, or of the entry in the config */
    const char *key;    /* of the string that holds it, or NULL */
    const char *group;  /* the range or set that brought it in, as written, or NULL */
    gk_missing missing; /* the strictest rule among its uses; unset when it is not required */
    bool is_cased;      /* the text has it only after `case` has changed it */
} gk_origin;

typedef GK_ARRAY(gk_origin) gk_origins;

/* Resolves `chars`, the aliases' own characters and `exclude`, and adds the space when the recipe
 * has fonts. Warns of empty files, decomposed letters and text that needs shaping. */
gk_status gk_charset_resolve(const gk_charset_sources *sources, gk_charset **charset);
void gk_charset_free(gk_charset *charset);

const gk_cpset *gk_charset_wanted(const gk_charset *charset);
/* A character that is not wanted has no place and is not required. */
gk_origin gk_charset_origin(const gk_charset *charset, uint32_t codepoint);
/* Whether it is a default-ignorable character that was named singly or found in text. Such a one
 * is baked blank with no advance, and is never missing. */
bool gk_charset_is_blank(const gk_charset *charset, uint32_t codepoint);

/* Reports what is wanted but not `available`: required characters by their rule, with an alias
 * that would fix it; a count for each range or set; a warning for one that gives nothing.
 * Appends every required one to `missing`, and fails if the rule of any is `error`. */
gk_status gk_charset_report_missing(const gk_charset *charset, const gk_cpset *available,
                                    gk_diag *diag, gk_origins *missing);

typedef struct gk_char_count {
    uint32_t codepoint, count;
} gk_char_count;

/* A code point may be listed more than once, and its counts then add up. Of two that are used
 * equally often, the one that is listed first counts as more used. */
typedef GK_ARRAY(gk_char_count) gk_char_counts;

/* Appends every wanted character in the order of `chars`, with how often the string files have it.
 * They are counted only for a recipe with `by_use`. */
gk_status gk_charset_add_counts(const gk_charset *charset, gk_char_counts *counts);
