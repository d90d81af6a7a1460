/* What every format's reader works with: the decoded file, the current key, and the sink.
 *
 * For each string a reader sets the key, adds to `entry`, and calls gk_reader_emit. A failed
 * allocation, or a failure in the sink, is remembered until gk_reader_finish. */
#pragma once

#include "strings/guesses.h"

/* The end of every message about a file's syntax. */
#define GK_READ_AS_TEXT "to take every character in the file, add `format: text`"

#define GK_SLICE(from, to) ((gk_slice){(from), (size_t)((to) - (from))})
#define GK_NO_SLICE ((gk_slice){0})

static inline gk_slice gk_buffer_slice(const gk_buffer *buffer)
{
    return (gk_slice){buffer->bytes, buffer->size};
}

/* Without the spaces, tabs and line breaks at its ends. */
gk_slice gk_slice_trim(gk_slice slice);

typedef struct gk_reader {
    /* For the formats. */
    const gk_buffer *decoded;
    const char *text; /* the bytes of `decoded`, which end with a NUL */
    const gk_char_entry *options;
    gk_string_file *file;
    gk_diag *diag;
    gk_text_state text_state; /* a reader that leaves escapes in its text sets this */
    gk_entry_text entry;
    gk_string_entry next; /* a table's reader sets `column` and `in_head` here */

    /* Private. */
    gk_string_sink sink;
    gk_locator locator;
    const char **patterns; /* in pairs: one of `keys`, and the same followed by `.*` */
    size_t pattern_count;
    gk_buffer key_copy; /* gk_match needs a NUL after the key */
    bool selected;
    bool may_have_guesses;
    gk_status status;
} gk_reader;

/* Always call gk_reader_finish afterwards. It takes the status that the format's reader gave. */
void gk_reader_start(gk_reader *reader, const gk_buffer *decoded, const gk_char_entry *options,
                     gk_string_sink sink, gk_diag *diag, gk_string_file *file);
gk_status gk_reader_finish(gk_reader *reader, gk_status status);

/* Sets the keys of the entries that follow. Their bytes must last until those are emitted. */
void gk_reader_set_key(gk_reader *reader, gk_slice key, gk_slice other_key);

/* The same for a row of a table: the cells under gk_key_column and gk_id_column. */
void gk_reader_set_row_keys(gk_reader *reader, gk_slice key, gk_slice id);

/* Hands the text to the sink, unless it is empty or `keys` does not select it, and then clears
 * it. `span` is in the decoded file, or GK_NO_SLICE. */
void gk_reader_emit(gk_reader *reader, gk_entry_text *text, gk_slice span);
/* The same for valid UTF-8 that comes from a file which is not text. */
void gk_reader_emit_at(gk_reader *reader, gk_slice text, gk_place place);

gk_place gk_reader_place(gk_reader *reader, const char *at);
/* Reports a fault in the file's syntax. */
gk_status gk_reader_error(gk_reader *reader, const char *at, const char *format, ...)
    GK_PRINTF(3, 4);
/* The same, in the words "expected ... but found ...", with the rest of the line from `at`. */
gk_status gk_reader_expected(gk_reader *reader, const char *at, const char *expected);
/* Reports that a file does not start as its binary format does. `what` has its article. */
gk_status gk_reader_refuse_file(gk_reader *reader, const char *what);
