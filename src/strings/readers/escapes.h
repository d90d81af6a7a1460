/* Backslash escapes, which many formats share. */
#pragma once

#include "strings/reader.h"

/* Decodes the escape at a backslash and returns its size in bytes, or 0 when it is broken. A
 * code point of 0 means that the escape adds no character. */
typedef size_t gk_escape_fn(const char *at, uint32_t *codepoint);

/* Decodes \uXXXX, \n and JSON's other escapes. It drops a backslash before anything else. */
gk_escape_fn gk_escape_leniently;

/* Adds a part of the file to the reader's entry, with its escapes decoded. A broken one is an
 * error. */
gk_status gk_add_unescaped(gk_reader *reader, const char *from, const char *to,
                           gk_escape_fn *escape);

/* The closing quote of a string with backslash escapes that opens at `at`, or NULL. */
const char *gk_closing_quote(const char *at, bool multiline);
