/* The strings that an atlas measures, shapes or shows, read whole from their files. */
#pragma once

#include "bake/choose/picker.h"
#include "strings/copy.h"
#include "text/parts.h"

typedef struct gk_string {
    gk_slice text; /* ends with a NUL, and holds the tags of the file's own format */
    gk_format_parts format_parts;
    const char *key; /* empty for none */
    gk_place place;
    gk_byte_range span;
    const gk_box *box; /* or NULL */
    uint32_t file;
} gk_string;

/* A zeroed one is empty. */
typedef struct gk_string_set {
    gk_arena arena;
    gk_string_sources files;
    GK_ARRAY(gk_string) list; /* each once, and those of one file together and in its order */
    bool *box_is_used;        /* by box */
} gk_string_set;

/* Leaves out the strings that no later step needs. The caller frees `set`, also on failure. */
gk_status gk_string_set_read(const gk_charset_sources *sources, gk_string_set *set);
void gk_string_set_free(gk_string_set *set);
void gk_string_sources_free(gk_string_sources *files);

/* Whether it stands in for a translation, in a file that has a copy. The copy cannot change it. */
static inline bool gk_is_source_text(const gk_string_set *set, const gk_string *string)
{
    return !string->span.end && set->files.items[string->file].original.syntax;
}

/* Whether it is over the limit for a string that is measured or shaped. */
bool gk_string_is_too_long(const gk_string *string);
