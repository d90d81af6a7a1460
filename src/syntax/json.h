/* JSON read one value at a time, with comments and trailing commas allowed.
 *
 *     gk_json json = gk_json_open(text, file, diag);
 *     while ((status = gk_json_next(&json)) == GK_OK && json.kind != GK_JSON_END)
 *         ...
 *     gk_json_close(&json);
 */
#pragma once

#include "base/limits.h"
#include "syntax/encoding.h"

typedef enum gk_json_kind {
    GK_JSON_END,    /* of the document */
    GK_JSON_OBJECT, /* its members follow, then a GK_JSON_CLOSE */
    GK_JSON_ARRAY,  /* likewise */
    GK_JSON_CLOSE,
    GK_JSON_STRING,
    GK_JSON_NUMBER,
    GK_JSON_TRUE,
    GK_JSON_FALSE,
    GK_JSON_NULL,
} gk_json_kind;

typedef struct gk_json {
    /* What gk_json_next found. It lasts until the next call. */
    gk_json_kind kind;
    int depth;       /* the containers around it; a close has the depth of what it closes */
    const char *key; /* decoded; NULL unless it is a member of an object */
    const char *key_start, *key_end; /* as it is written, with its quotes */
    const char *text;  /* a string decoded, or a number or word as written; ends with a NUL */
    size_t size;       /* of `text`, which may hold a NUL of its own */
    const char *start; /* where it stands in the document */
    const char *at;    /* just after it */

    const char *advice; /* the caller may set it: said after each syntax error */

    /* The reader's own. */
    gk_locator locator;
    gk_diag *diag;
    gk_buffer key_bytes, text_bytes;
    int open;
    bool after_value;
    char closers[GK_MAX_FILE_DEPTH];
} gk_json;

/* `text` comes from gk_text_decode, so a NUL ends it, and it outlives the reader. */
gk_json gk_json_open(const char *text, const char *file, gk_diag *diag);
void gk_json_close(gk_json *json);

/* Steps to the next value, close or end. After a failure, only gk_json_close may be called. */
gk_status gk_json_next(gk_json *json);
/* On an object or an array, steps to its close. On anything else it does nothing. */
gk_status gk_json_skip(gk_json *json);
gk_place gk_json_place(gk_json *json);

/* Decodes the `\uXXXX` at `at`, with the one after it when they are a surrogate pair, and returns
 * the size in bytes. Returns 0 for bad digits or half a pair. Many other formats have this escape.
 */
size_t gk_json_unicode_escape(const char *at, uint32_t *codepoint);
/* The same for any of JSON's escapes. */
size_t gk_json_escape(const char *at, uint32_t *codepoint);
