/* Writing JSON onto a buffer.
 *
 *     gk_json_writer json = {.out = &buffer};
 *     gk_json_begin_object(&json, NULL, GK_JSON_LINES);
 *     gk_json_put_int(&json, "version", 1);
 *     gk_json_end(&json);
 *
 * Each call takes the member's key, or NULL inside an array and at the top. Failed allocations
 * stick in the buffer. */
#pragma once

#include "base/buffer.h"

typedef enum gk_json_layout {
    GK_JSON_LINES,  /* one member a line, indented */
    GK_JSON_INLINE, /* on one line, with all that it holds */
} gk_json_layout;

typedef struct gk_json_writer {
    gk_buffer *out;
    int depth;        /* at most 64 */
    int inline_depth; /* how many of the open containers are on one line */
    uint64_t arrays;  /* one bit for each open container, the innermost lowest */
    bool has_members; /* the innermost container does */
} gk_json_writer;

void gk_json_begin_object(gk_json_writer *json, const char *key, gk_json_layout layout);
void gk_json_begin_array(gk_json_writer *json, const char *key, gk_json_layout layout);
/* Closes the innermost container. The outermost is followed by a newline. */
void gk_json_end(gk_json_writer *json);

/* NULL is written as null, and bytes that are not UTF-8 as U+FFFD. */
void gk_json_put_text(gk_json_writer *json, const char *key, const char *text);
void gk_json_put_int(gk_json_writer *json, const char *key, int64_t value);
/* With at most `decimals` places. What is not finite is written as null. */
void gk_json_put_decimal(gk_json_writer *json, const char *key, double value, int decimals);
void gk_json_put_bool(gk_json_writer *json, const char *key, bool value);

/* Appends one quoted string. It is safe inside an HTML script element too: `<` is escaped. */
void gk_json_quote(gk_buffer *out, const char *text);
