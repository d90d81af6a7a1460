/* What the headers of a table mean: keys, languages or notes. */
#pragma once

#include "strings/entries.h"
#include "strings/table/language.h"

/* Whether a row looks like a header: it names the keys, or languages. */
bool gk_is_header(const gk_headers *row);
/* Whether such a row may yet be a string whose key is `key` or `id`. */
bool gk_header_may_be_text(const gk_headers *row);

/* A cell as a header: trimmed, and cut short if it is long. NULL when memory runs out. */
const char *gk_header_copy(gk_slice cell, gk_arena *arena);

enum { GK_HEADER_ROWS_TRIED = 20 }; /* not counting blank ones */

/* Finds the header among a table's first rows. Zero it, and offer rows until it is sure. */
typedef struct gk_header_search {
    size_t most_filled;
    bool is_sure;
} gk_header_search;

/* Whether this row, with `filled` cells that are not empty, is the best header so far. */
bool gk_header_search_offer(gk_header_search *search, const gk_headers *row, size_t filled);

/* The column that holds the keys: the one that is named so, or else the first. */
size_t gk_key_column(const gk_headers *headers);
/* When none is named so, a later column such as `String ID`; or else 0. */
size_t gk_id_column(const gk_headers *headers);

/* Whether a column holds keys or ids. */
bool gk_header_names_keys(const gk_headers *headers, size_t column);
/* Its code is empty when the header names no language. */
gk_language gk_header_language(const gk_headers *headers, size_t column);
/* Whether a header such as `jaDesc`, `name_ja` or `Japanese (female)` is over text in this
 * language. */
bool gk_header_includes_language(const gk_headers *headers, size_t column,
                                 const gk_language *wanted);

size_t gk_count_languages(const gk_headers *headers);
/* Whether a tag such as `id` or `no` is a language only when other languages stand beside it. */
bool gk_is_ambiguous_tag(const char *tag);

/* Sets `body` for each column that holds text for players: not keys, ids, comments or notes. */
void gk_mark_text_columns(const gk_headers *headers, gk_column_choice *chosen);
