/* The tables of the built-in encodings, which make_decoder_tables.py writes during the build.
 *
 * A code is the bytes of one character. A cell says what a code stands for: a code point, or 0 when
 * the code is not valid, or GK_FIRST_WIDE plus an index into gk_wide_cells. A row is the cells of
 * the codes that differ only in their last byte. Bytes below 0x80 are ASCII, and have no cells. */
#pragma once

#include "syntax/decoders/decoder.h"

/* The surrogates, which no code stands for. */
enum { GK_FIRST_WIDE = 0xD800, GK_LAST_WIDE = 0xDFFF };

typedef enum gk_decoder_kind {
    GK_PLAIN_CODES,
    GK_GB18030,          /* has codes of four bytes too */
    GK_JOINS_ONE_MARK,   /* a letter and the mark after it may become one character */
    GK_JOINS_MANY_MARKS, /* and that character may take another mark */
    GK_ISO_2022_JP,      /* its `pairs` are those of EUC-JP, which sets the top bit of each byte */
    GK_UTF16LE,
    GK_UTF16BE,
    GK_UTF32LE,
    GK_UTF32BE,
} gk_decoder_kind;

typedef struct gk_code_row {
    uint32_t start; /* in gk_code_cells */
    uint8_t first_byte, count;
} gk_code_row;

typedef struct gk_mark_join {
    uint16_t mark, letter, joined;
} gk_mark_join;

struct gk_decoder {
    const char *names; /* in lower case, with spaces between them */
    gk_decoder_kind kind;
    const uint16_t *singles;    /* a cell for each byte from 0x80 */
    const gk_code_row *pairs;   /* NULL, or a row for each first byte from 0x80 */
    const gk_code_row *triples; /* the same for the two bytes after 0x8F */
    const gk_mark_join *joins;  /* sorted by mark, then by letter */
    size_t join_count;
};

/* From the code with this index until the next run, code points count up from `codepoint`. Where
 * that is 0, the codes are not valid. */
typedef struct gk_code_run {
    uint16_t index, codepoint;
} gk_code_run;

extern const uint16_t gk_code_cells[];
/* A code point past U+FFFF, or two code points with the first in the upper half. */
extern const uint32_t gk_wide_cells[];
/* The four-byte codes of GB18030 below U+10000, numbered from 0. The last run is not valid. */
extern const gk_code_run gk_gb18030_runs[];
extern const gk_decoder gk_decoders[];
extern const size_t gk_gb18030_run_count, gk_decoder_count;
