/* Comparing, matching and parsing short strings, whatever the process locale. */
#include "base/text.h"

#include <string.h>

#include "base/utf8.h"

bool gk_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool gk_equal_nocase(const char *a, const char *b)
{
    for (; gk_lower(*a) == gk_lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

bool gk_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool gk_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), ending = strlen(suffix);
    return length >= ending && gk_equal(text + length - ending, suffix);
}

bool gk_parse_int(const char *text, int64_t *value)
{
    bool negative = *text == '-';
    text += negative || *text == '+';
    if (!*text)
        return false;
    int64_t sum = 0;
    for (; *text; text++) {
        if (!gk_is_digit(*text) || sum > (INT64_MAX - 9) / 10)
            return false;
        sum = sum * 10 + (*text - '0');
    }
    *value = negative ? -sum : sum;
    return true;
}

bool gk_parse_decimal(const char *text, double *value)
{
    bool negative = *text == '-', after_point = false;
    text += negative || *text == '+';
    double sum = 0, divisor = 1;
    int digits = 0;
    for (; *text; text++) {
        if (*text == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (!gk_is_digit(*text) || ++digits > 40)
            return false;
        sum = sum * 10 + (*text - '0');
        divisor *= after_point ? 10 : 1;
    }
    *value = (negative ? -sum : sum) / divisor;
    return digits > 0;
}

/* Steps over one character. A byte of bad UTF-8 counts as one. */
static uint32_t take_char(const char **text)
{
    uint32_t codepoint;
    size_t size = gk_utf8_decode(*text, *text + strnlen(*text, 4), &codepoint);
    *text += size ? size : 1;
    return codepoint;
}

/* Steps over one item of a pattern other than `*`, and says whether it matches. */
static bool take_item(const char **pattern, uint32_t codepoint)
{
    const char *at = *pattern + 1;
    bool negated = **pattern == '[' && *at == '!';
    at += negated;
    const char *close = **pattern == '[' && *at ? strchr(at + 1, ']') : NULL;
    if (!close) {
        uint32_t item = take_char(pattern);
        return item == '?' || item == codepoint;
    }
    bool found = false;
    while (at < close) {
        uint32_t low = take_char(&at), high = low;
        if (*at == '-' && at + 1 < close) {
            at++;
            high = take_char(&at);
        }
        found |= codepoint >= low && codepoint <= high;
    }
    *pattern = close + 1;
    return found != negated;
}

bool gk_match(const char *pattern, const char *text)
{
    /* Only the latest star ever needs to take more, which keeps this quadratic at worst. */
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (!*pattern || !take_item(&pattern, take_char(&text))) {
            if (!after_star)
                return false;
            take_char(&star_end);
            pattern = after_star;
            text = star_end;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

int gk_name_index(const char *const *names, const char *text)
{
    for (int i = 0; names[i]; i++)
        if (gk_equal(names[i], text))
            return i;
    return -1;
}

void gk_list_names(gk_buffer *out, const char *const *names)
{
    for (size_t i = 0; names[i]; i++)
        gk_buffer_printf(out, "%s%s", i ? ", " : "", names[i]);
}
