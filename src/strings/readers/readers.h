/* The reader of each format. To add a format, declare its reader here and give it a row in
 * strings/formats.c. */
#pragma once

#include "strings/reader.h"

typedef gk_status gk_read_fn(gk_reader *reader);

gk_read_fn gk_read_text, gk_read_po, gk_read_csv, gk_read_tsv, gk_read_json, gk_read_arb,
    gk_read_yaml, gk_read_xliff, gk_read_android, gk_read_resx, gk_read_qt, gk_read_xml,
    gk_read_apple, gk_read_properties, gk_read_fluent;

/* Like gk_text_decode, for a format whose files may declare their own encoding. */
typedef gk_status gk_decode_fn(gk_buffer *text, const char *encoding, const char *file,
                               const char *advice, gk_diag *diag);

gk_decode_fn gk_po_decode;
