/* The formats of string files, and a reader for each. */
#pragma once

#include "charset/scan.h"

/* As gk_text_decode, for a format whose files may declare their own encoding. */
typedef gk_status gk_decode_fn(gk_buffer *text, const char *encoding, const char *file,
                               const char *advice, gk_diag *diag);
typedef gk_status gk_read_fn(gk_scan *scan);

typedef struct gk_reader {
    const char *name;
    const char *endings[3]; /* without the dot; `format` takes these too */
    gk_decode_fn *decode;
    gk_read_fn *read;
} gk_reader;

/* The reader that the entry's `format` names, or else the one for the path's ending. */
gk_status gk_reader_choose(const gk_char_entry *entry, const char *path, gk_diag *diag,
                           const gk_reader **reader);

/* Fills a digest that has only its path so far. `bytes` is decoded in place. */
gk_status gk_reader_run(const gk_reader *reader, const gk_char_entry *entry, gk_buffer *bytes,
                        gk_diag *diag, gk_digest *digest);

gk_read_fn gk_read_text, gk_read_po, gk_read_csv, gk_read_tsv, gk_read_json, gk_read_arb,
    gk_read_yaml, gk_read_xliff, gk_read_android, gk_read_resx, gk_read_qt, gk_read_xml,
    gk_read_apple, gk_read_properties, gk_read_fluent;
gk_decode_fn gk_po_decode;
