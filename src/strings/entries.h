/* Reads a string file, and hands each of its strings to a sink as an entry.
 *
 * "The decoded file" is the file as gk_text_decode leaves it: UTF-8, with LF line endings and no
 * byte order mark. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "strings/table.h"

/* Bytes that something else owns. They need not end with a NUL. */
typedef struct gk_slice {
    const char *text;
    size_t size;
} gk_slice;

/* The bytes from offset `start` up to offset `end`, which is not included. */
typedef struct gk_byte_range {
    uint32_t start, end;
} gk_byte_range;

/* A character that the text may stand for. A game may or may not decode the `\u00E9` in a plain
 * text file, so the entry's text keeps those six characters, and é is a guess. The same goes for
 * `\xE9`, and for `&eacute;` in any format. One escape may give several guesses. */
typedef struct gk_guess {
    uint32_t offset; /* of the backslash or the ampersand, in the entry's text */
    uint32_t codepoint;
    bool is_likely; /* so the character is required, as if it were written */
} gk_guess;

/* A tag inside a string of an Android resource file, such as `<b>`. */
typedef struct gk_inner_tag {
    uint32_t offset;  /* in the entry's text, which leaves it out */
    gk_slice written; /* in the decoded file */
} gk_inner_tag;

/* One string. It lasts, with all that it points to, until the sink returns.
 *
 * Each plural form and each item of an array is an entry, so entries may share a key. Plain text
 * has an entry for each line, and a table for each cell. An empty string gives no entry. */
typedef struct gk_string_entry {
    /* `keys` selects the entry by either. The other key is a context, an id or a tag. Each is
     * empty when there is none. */
    gk_slice key, other_key;

    /* Valid UTF-8, with escapes, quotes, entities and continued lines decoded. In XML, the tags
     * inside a string are left out, and white space stays as it is written, except under
     * Android's rules. */
    gk_slice text;
    GK_LIST(gk_guess) guesses; /* in order */
    /* The parts of `text` that the format itself says are never shown, in order: Fluent's
     * `{ $name }`, and the syntax around its variants. A mark does not join a letter across one
     * of these, even an empty one. */
    GK_LIST(gk_byte_range) placeholders;
    GK_LIST(gk_inner_tag) tags; /* in order */

    /* The value as it is written in the decoded file. To change the string, replace these bytes
     * with the new value in the format's own syntax.
     *
     *   text                  the line, without its line ending
     *   po                    from the first quote after `msgstr` through the last one
     *   csv, tsv              the cell, with its quotes if it has them
     *   json, arb, strings    the value, with its quotes if it has them
     *   xcstrings             the value, with its quotes
     *   properties            the value, through the end of its last continued line
     *   the XML formats       all between the element's two tags, inner tags included
     *
     * The span is {0, 0} when there is nothing to replace: in YAML, Unity's tables, Fluent, a
     * workbook and a .mo file; for a source text that is shown in place of a translation; for
     * Apple's `"key";`; and in XML for the value of an attribute, or text that is only a part of
     * its element or whose element is in an entity. */
    gk_byte_range span;

    size_t column; /* from 0, in the file's `table`; always 0 outside a table */
    bool in_head;  /* the cell is in a table's header row, or above it */

    const struct gk_entry_text *origin; /* for gk_string_place; NULL for text from no file */
} gk_string_entry;

/* Where the character at this offset in the entry's text is written: itself, or its escape or
 * entity. Offset 0 gives the place of the entry. For an XML attribute it is the tag's place, and
 * for white space in YAML it is the end of the word before. In a workbook it is the cell, and in a
 * .mo file only the file. A call takes longer the further it is from the last place asked for. */
gk_place gk_string_place(const gk_string_entry *entry, size_t offset);

/* Entries come in the file's order, except that a source text follows its translation. After a
 * status other than GK_OK the sink gets no more entries, and the reading gives that status. */
typedef struct gk_string_sink {
    gk_status (*take)(void *context, const gk_string_entry *entry);
    void *context;
} gk_string_sink;

typedef struct gk_string_format gk_string_format;

/* The format that the options name, or else the one for the path's extension. */
gk_status gk_string_format_choose(const gk_char_entry *options, const char *path, gk_diag *diag,
                                  const gk_string_format **format);
const char *gk_string_format_name(const gk_string_format *format);

/* What is known of a file besides its entries. Set `path`, which must outlive it, and zero the
 * rest. */
typedef struct gk_string_file {
    const char *path;
    bool *keys_matched; /* for each pattern of `keys`, whether any key matched it */
    bool is_table, is_workbook, is_android;
    /* Has its headers by the time that the header row reaches the sink. That of a workbook or a
     * string catalogue is whole before the first entry. */
    gk_table table;
    gk_arena arena; /* owns the above; free it when the reading fails too */
} gk_string_file;

/* Decodes `bytes` in place by the options' `encoding`, and hands over the entries that their
 * `sheet` and `keys` select. Every column is handed over; gk_table_choose_columns says which are
 * wanted. */
gk_status gk_strings_read(const gk_string_format *format, const gk_char_entry *options,
                          gk_buffer *bytes, gk_string_sink sink, gk_diag *diag,
                          gk_string_file *file);
