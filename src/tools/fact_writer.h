/* Writing a list of facts either as aligned text or as a JSON object. */
#pragma once

#include "syntax/json_writer.h"

typedef struct gk_fact_writer {
    gk_json_writer json; /* its buffer takes the text too */
    bool is_json;
    size_t listed; /* items in the open list */
    size_t column; /* of the text */
} gk_fact_writer;

/* `key` is the JSON field. In text, its underscores are spaces. */
void gk_fact_text(gk_fact_writer *writer, const char *key, const char *text);
void gk_fact_int(gk_fact_writer *writer, const char *key, int64_t value);

void gk_fact_begin_list(gk_fact_writer *writer, const char *key);
/* An item that is a string in both text and JSON. In text, these share a line, which wraps. */
void gk_fact_word(gk_fact_writer *writer, const char *word);
/* For text only: an item on a line of its own, whose buffer is freed. Write its JSON through
 * `json`. */
void gk_fact_row(gk_fact_writer *writer, gk_buffer *row);
void gk_fact_end_list(gk_fact_writer *writer);
