/* One pass over one string file. A reader hands over the text that a player would see, and the
 * scan notes each character's first use in a digest.
 *
 * A failed allocation sticks: hand text over freely, and gk_scan_finish gives the status. */
#pragma once

#include "charset/digest.h"
#include "model/recipe.h"
#include "syntax/encoding.h"

/* The end of every message about a file's syntax. */
#define GK_READ_AS_TEXT "to take every character in the file, add `format: text`"

typedef struct gk_slice {
    const char *text;
    size_t size;
} gk_slice;

#define GK_SLICE(from, to) ((gk_slice){(from), (size_t)((to) - (from))})
#define GK_NO_SLICE ((gk_slice){0})

/* A stretch of the file, or with a size of 0, one character that an escape at `at` stands for. */
typedef struct gk_piece {
    const char *at;
    uint32_t size, codepoint;
} gk_piece;

typedef struct gk_scan {
    /* For readers. */
    const gk_buffer *file; /* as gk_text_decode leaves it */
    const char *text;      /* its bytes, which a NUL ends */
    gk_digest *digest;
    gk_diag *diag;

    /* The scan's own. */
    gk_arena scratch;
    gk_locator locator;
    const char **patterns; /* each of `keys`, then the same for what lies under it */
    size_t pattern_count;
    GK_ARRAY(struct gk_seen *) seen;
    GK_ARRAY(gk_piece) held;
    gk_buffer name;
    gk_slice key;
    uint32_t stored_key;
    size_t part;
    uint32_t previous;
    gk_piece composed; /* waits for a further mark */
    bool selected, holding, failed;
} gk_scan;

/* Call gk_scan_finish whatever happens in between. It passes on `status`, the reader's. */
void gk_scan_start(gk_scan *scan, const gk_buffer *file, gk_located_texts keys, gk_digest *digest,
                   gk_diag *diag);
gk_status gk_scan_finish(gk_scan *scan, gk_status status);

/* Starts an entry. `keys` may select it by its key or by `other`, such as its context. The key's
 * bytes must last until the next entry starts, or gk_scan_break is called. */
void gk_scan_entry(gk_scan *scan, gk_slice key, gk_slice other);
/* Sends what follows to another part of the digest. */
void gk_scan_part(gk_scan *scan, size_t part);
/* Ends a string, so that no mark joins what came before. */
void gk_scan_break(gk_scan *scan);

/* Takes a stretch of the file as it stands, or the character that the escape at `at` means. */
void gk_scan_text(gk_scan *scan, const char *from, const char *to);
void gk_scan_char(gk_scan *scan, uint32_t codepoint, const char *at);

/* Decodes the escape at a backslash and returns its size in bytes, or 0 when it is broken. A
 * code point of 0 stands for nothing. */
typedef size_t gk_escape_fn(const char *at, uint32_t *codepoint);
/* Takes a stretch with backslash escapes. A broken one is an error. */
gk_status gk_scan_escaped(gk_scan *scan, const char *from, const char *to, gk_escape_fn *escape);
/* For a gk_escape_fn: \uXXXX, \n and its like, and any other character as itself. */
size_t gk_escape_leniently(const char *at, uint32_t *codepoint);

/* Takes a stretch in which a game may or may not decode \uXXXX, \u{X} and \UXXXXXXXX: each as it
 * stands, and as the character that it would mean. */
void gk_scan_both_ways(gk_scan *scan, const char *from, const char *to);

/* While `holding`, text is set aside: a source text waits to see whether it has a translation.
 * gk_scan_release takes what was set aside, or drops it. */
void gk_scan_hold(gk_scan *scan, bool holding);
void gk_scan_release(gk_scan *scan, bool take);

gk_place gk_scan_place(gk_scan *scan, const char *at);
gk_status gk_scan_error(gk_scan *scan, const char *at, const char *what);

/* The closing quote of a string with backslash escapes that opens at `at`, or NULL. */
const char *gk_closing_quote(const char *at, bool multiline);
