/* Text as people save it, turned into UTF-8. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"

/* Replaces the content of `text` with valid UTF-8 that has no byte order mark and no NUL, and whose
 * lines end in LF. A mark decides the encoding; without one it is `encoding`, or UTF-8 when that
 * is NULL. Bad bytes are an error in `file` with their line and offset, followed by `advice`.
 * UTF-8 that is read in an older encoding gives a warning. */
gk_status gk_text_decode(gk_buffer *text, const char *encoding, const char *file,
                         const char *advice, gk_diag *diag);

bool gk_text_has_mark(const gk_buffer *text);

/* Turns a few bytes from inside a file into UTF-8, in place, and changes nothing else. When they
 * are not valid it gives GK_BAD_INPUT with no report. `encoding` has passed gk_encoding_check, or
 * is NULL for UTF-8. */
gk_status gk_bytes_decode(gk_buffer *bytes, const char *encoding);

/* The character that a byte is in Windows-1252, which is Latin-1 with more punctuation. */
uint32_t gk_western_character(uint8_t byte);

/* An error at `place` unless files can be read in `encoding`. */
gk_status gk_encoding_check(const char *encoding, gk_place place, gk_diag *diag);

/* The name of an encoding that a file declares for itself. */
typedef struct gk_declared {
    char name[40];
} gk_declared;

/* Whether the byte may be in the name of an encoding. */
bool gk_is_in_encoding_name(char byte);

/* Reads the name that starts at `at`. It is left empty when it names a UTF encoding, since a
 * declaration that could be read as ASCII is in UTF-8 whatever it says. */
gk_declared gk_encoding_declared(const char *at);

/* Turns positions in decoded text into lines and columns. Each costs about its distance from the
 * one before. Set `text` and `place.file`, and zero the rest. */
typedef struct gk_locator {
    const char *text, *at;
    gk_place place;
} gk_locator;

gk_place gk_locate(gk_locator *locator, const char *at);
