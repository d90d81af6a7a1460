/* The reader of each format. To add a format, declare its reader here and give it a row in
 * strings/formats.c. */
#pragma once

#include "strings/reader.h"

typedef gk_status gk_read_fn(gk_reader *reader);

gk_read_fn gk_read_text, gk_read_po, gk_read_csv, gk_read_tsv, gk_read_json, gk_read_arb,
    gk_read_yaml, gk_read_xliff, gk_read_android, gk_read_resx, gk_read_qt, gk_read_xml,
    gk_read_apple, gk_read_properties, gk_read_fluent, gk_read_xlsx, gk_read_unity,
    gk_read_xcstrings, gk_read_mo, gk_read_xml_as_text;

/* Whether plain text will do in place of a format that only the file's extension suggests. */
bool gk_reader_may_be_text(const gk_reader *reader);
/* For a first look at such a file. Its errors go to the reader's diagnostics, as warnings if plain
 * text will do. After one, return gk_reader_fall_back with the status. */
gk_diag gk_reader_trial(gk_reader *reader);
gk_status gk_reader_fall_back(gk_reader *reader, gk_status status);

/* Like gk_text_decode, for a format whose files may declare their own encoding. */
typedef gk_status gk_decode_fn(gk_buffer *text, const char *encoding, const char *file,
                               const char *advice, gk_diag *diag);

gk_decode_fn gk_po_decode;

/* The encoding that the header of a gettext catalogue names. */
gk_declared gk_gettext_charset(const char *header);
/* The first string of the header, which is the translation of the empty string; or NULL. */
const char *gk_po_find_header(const char *text);
