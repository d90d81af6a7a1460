/* What the headers of a table mean: keys, languages or notes. */
#pragma once

#include "strings/table.h"
#include "strings/table/language.h"

/* Whether a row is surely a header: it names the keys, or languages. */
bool gk_is_header(const gk_headers *row);
/* Whether it names both. No row of text does that by chance. */
bool gk_names_keys_and_language(const gk_headers *row);

/* The column that holds the keys: the one that is named so, or else the first. */
size_t gk_key_column(const gk_headers *headers);

/* Whether a column holds keys or ids. */
bool gk_header_names_keys(const gk_headers *headers, size_t column);
/* Its code is empty when the header names no language. */
gk_language gk_header_language(const gk_headers *headers, size_t column);
/* Whether a header such as `ja_female`, `name_ja` or `Name (ja)` is over text in this language. */
bool gk_header_includes_language(const char *header, const gk_language *wanted);

size_t gk_count_languages(const gk_headers *headers);
/* Whether a tag such as `id` or `no` is a language only when other languages stand beside it. */
bool gk_is_ambiguous_tag(const char *tag);

/* Sets `body` for each column that holds text for players: not keys, ids, comments or notes. */
void gk_mark_text_columns(const gk_headers *headers, gk_column_choice *chosen);
