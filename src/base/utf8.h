/* UTF-8, one character at a time. */
#pragma once

#include "base/common.h"

enum { GK_CODEPOINT_END = 0x110000 };

static inline bool gk_is_scalar(uint32_t codepoint)
{
    return codepoint < GK_CODEPOINT_END && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

static inline bool gk_is_control(uint32_t codepoint)
{
    return codepoint < 0x20 || (codepoint >= 0x7F && codepoint < 0xA0);
}

/* Control characters, line separators, and the marks that reorder the rest of a line. */
static inline bool gk_disturbs_a_line(uint32_t codepoint)
{
    return gk_is_control(codepoint) || (codepoint >= 0x2028 && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069);
}

/* Surrogates, control characters, line breaks and the byte order mark are never baked as
 * themselves. */
static inline bool gk_can_have_glyph(uint32_t codepoint)
{
    return gk_is_scalar(codepoint) && !gk_is_control(codepoint) && codepoint != 0x2028 &&
           codepoint != 0x2029 && codepoint != 0xFEFF;
}

/* An alias may also take the ids that games use for the missing glyph, the tab and icons. */
static inline bool gk_can_be_alias(uint32_t codepoint)
{
    return gk_can_have_glyph(codepoint) || codepoint == 0 || codepoint == '\t' ||
           (codepoint >= 0x80 && codepoint < 0xA0);
}

/* Decodes the character at `text`, which is before `end`, and returns its size in bytes. Returns
 * 0 for a sequence that is cut, overlong, a surrogate or past U+10FFFF. */
static inline size_t gk_utf8_decode(const char *text, const char *end, uint32_t *codepoint)
{
    const unsigned char *bytes = (const unsigned char *)text;
    *codepoint = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || (size_t)(end - text) < size)
        return 0;
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    *codepoint = value;
    uint32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
    return value >= least && gk_is_scalar(value) ? size : 0;
}

/* Decodes the character at *at and steps over it. A byte that is not UTF-8 gives U+FFFD. */
static inline uint32_t gk_utf8_take(const char **at, const char *end)
{
    uint32_t codepoint;
    size_t size = gk_utf8_decode(*at, end, &codepoint);
    *at += size ? size : 1;
    return size ? codepoint : 0xFFFD;
}

/* Whether the byte belongs to a character that starts before it. */
static inline bool gk_utf8_continues(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* How many characters the bytes of valid text make. */
static inline size_t gk_utf8_count(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += !gk_utf8_continues(text[i]);
    return count;
}

/* Returns how many bytes it wrote. What is not a character becomes U+FFFD. */
size_t gk_utf8_encode(uint32_t codepoint, char bytes[4]);

/* The offset of the first bad sequence, or `size` when there is none. */
size_t gk_utf8_check(const char *text, size_t size);

/* A character as messages name it: `走 (U+8D70)`, or `U+200D` for one that shows nothing.
 * Use the result within the statement: gk_error(..., "no font has %s", gk_char_label(c).text). */
typedef struct gk_label {
    char text[20];
} gk_label;

gk_label gk_char_label(uint32_t codepoint);
