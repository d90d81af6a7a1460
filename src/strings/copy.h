/* A copy of a string file, in which some values are replaced and every other byte stays. */
#pragma once

#include "strings/entries.h"

/* In a new value, what stands between two of these is written as it is. UTF-8 has no such byte. */
enum { GK_RAW_MARK = 0xFF };

/* How the values of one format are written. */
typedef struct gk_copy_syntax gk_copy_syntax;

/* NULL if the file can have no copy. Before the file is read, `file` has only its path, and the
 * answer is then for the kind of XML that can have one. */
const gk_copy_syntax *gk_copy_syntax_for(const gk_string_format *format, const gk_string_file *file,
                                         bool is_read);
/* False where each line is a string of its own. */
bool gk_copy_takes_line_breaks(const gk_copy_syntax *syntax);

#define GK_FORMATS_WITH_COPIES "po, csv, tsv, json, arb, properties, android and .txt"

/* What a copy is made from. A zeroed one is empty. */
typedef struct gk_original {
    const gk_copy_syntax *syntax;
    gk_buffer text;    /* decoded */
    gk_buffer endings; /* one byte for each line ending, or none if all are LF */
    bool has_mark;     /* the byte order mark of UTF-8 */
} gk_original;

/* Notes what decoding has dropped from the file's own bytes. `text` must be set. */
gk_status gk_original_note_layout(gk_original *original, const gk_buffer *bytes);
/* Whether escapes give bytes of an older charset, which would mean other text in a UTF-8 copy. */
bool gk_original_has_old_escapes(const gk_original *original);
void gk_original_free(gk_original *original);

typedef struct gk_edit {
    gk_byte_range span; /* of an entry */
    const char *text;   /* the new value, with no quotes or escapes; NULL to keep the old one */
    const char *key;    /* for messages, with `place` */
    gk_place place;
} gk_edit;

typedef GK_ARRAY(gk_edit) gk_edits;

/* Appends the copy, in UTF-8. The edits are in the file's order, and do not overlap. */
gk_status gk_copy_write(const gk_original *original, const gk_edits *edits, gk_buffer *out);
