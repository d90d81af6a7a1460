/* A sheet of facts, written once and shown either as aligned text or as a JSON object. */
#pragma once

#include "syntax/json_writer.h"

typedef struct gk_sheet {
    gk_json_writer json; /* its buffer takes the text too */
    bool is_json;
    size_t listed; /* items in the open list */
    size_t column; /* of the text */
} gk_sheet;

/* `key` is the JSON field. In text, its underscores are spaces. */
void gk_sheet_text(gk_sheet *sheet, const char *key, const char *text);
void gk_sheet_int(gk_sheet *sheet, const char *key, int64_t value);

void gk_sheet_begin_list(gk_sheet *sheet, const char *key);
/* An item that is a string in both forms. In text, these run on and wrap. */
void gk_sheet_word(gk_sheet *sheet, const char *word);
/* For text only: an item on a line of its own, whose buffer is freed. Write its JSON through
 * `json`. */
void gk_sheet_row(gk_sheet *sheet, gk_buffer *row);
void gk_sheet_end_list(gk_sheet *sheet);
