/* Comparing, matching and parsing short strings, whatever the process locale. */
#pragma once

#include "base/buffer.h"

static inline bool gk_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline int gk_lower(int c)
{
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

static inline bool gk_is_letter(int c)
{
    return gk_lower(c) >= 'a' && gk_lower(c) <= 'z';
}

/* Steps over spaces, tabs and line breaks. */
static inline const char *gk_skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
        at++;
    return at;
}

/* The value of a hexadecimal digit, or -1. */
static inline int gk_hex_digit(int c)
{
    c = gk_lower(c);
    return gk_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Reads up to `most` digits, which is at most 8, and returns how many there were. */
static inline size_t gk_read_digits(const char *at, int radix, size_t most, uint32_t *value)
{
    size_t count = 0;
    *value = 0;
    for (int digit; count < most && (digit = gk_hex_digit(at[count])) >= 0 && digit < radix;
         count++)
        *value = *value * (uint32_t)radix + (uint32_t)digit;
    return count;
}

bool gk_equal(const char *a, const char *b);
bool gk_equal_nocase(const char *a, const char *b); /* folds ASCII only */
bool gk_starts_with(const char *text, const char *prefix);
bool gk_ends_with(const char *text, const char *suffix);

/* Each takes the whole of `text` or fails: a sign, digits, and for a decimal one point. */
bool gk_parse_int(const char *text, int64_t *value);
bool gk_parse_decimal(const char *text, double *value);

/* Matches the whole of `text` against a pattern with `*`, `?` and `[a-z]` or `[!a-z]`. */
bool gk_match(const char *pattern, const char *text);

/* These take a list of names that ends with NULL. */
int gk_name_index(const char *const *names, const char *text); /* -1 when absent */
void gk_list_names(gk_buffer *out, const char *const *names);  /* "a, b, c" */
