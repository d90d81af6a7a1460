/* Collects the characters of a string file or a text: the first use of each, column by column. */
#pragma once

#include "strings/entries.h"

typedef enum gk_use_kind {
    GK_USE_WRITTEN,
    GK_USE_COMPOSED, /* it is written as a letter and a combining mark */
    GK_USE_SEQUENCE, /* a joiner after an emoji */
    GK_USE_GUESSED,  /* only another reading of the text has it */
} gk_use_kind;

typedef struct gk_use {
    unsigned codepoint : 24, kind : 7;
    unsigned is_cased : 1; /* it comes from `case`, and has the place of its whole string */
    int line, column;
    uint32_t key;      /* see gk_use_key */
    uint32_t count;    /* of all such uses in its part of the file, if the entry `is_counted` */
    const char *sheet; /* as in gk_place */
} gk_use;

typedef GK_ARRAY(gk_use) gk_uses;
typedef GK_LIST(gk_use) gk_use_list;

/* All that is kept of a string file. The cache and each charset that uses it share it. */
typedef struct gk_file_chars {
    gk_string_file file;
    GK_ARRAY(gk_uses) parts; /* see gk_file_chars_uses */
    gk_buffer keys;          /* the keys that uses name, each after a NUL */
    size_t references;
} gk_file_chars;

/* Reads a file as gk_strings_read does. `path` must outlive the result, which has one reference,
 * or is NULL on failure. */
gk_status gk_file_chars_read(const gk_string_format *format, const gk_char_entry *options,
                             const char *path, gk_buffer *bytes, gk_diag *diag,
                             gk_file_chars **chars);
/* Gives up one reference, and frees it with the last. Takes NULL. */
void gk_file_chars_release(gk_file_chars *chars);

/* The uses in one column: below the header row, or with `in_head`, in that row and above it. A
 * file that is not a table has all its uses in column 0, below the header. */
gk_use_list gk_file_chars_uses(const gk_file_chars *chars, size_t column, bool in_head);

/* NULL when the use has no key. A long key is cut short. */
static inline const char *gk_use_key(const gk_file_chars *chars, gk_use use)
{
    return use.key ? chars->keys.bytes + use.key : NULL;
}

/* The uses in a `text` entry of valid UTF-8. They have no place or key, and the arena owns them. */
gk_status gk_text_uses(const gk_char_entry *entry, gk_arena *arena, gk_use_list *uses);
