/* Recognizing the placeholders of printf and its relatives. */
#include "text/printf_placeholders.h"

#include <string.h>

#include "base/text.h"

enum { LONGEST_NAME = 200, LONGEST_FIELD = 10 };

static const char *skip_some(const char *at, const char *allowed, size_t most)
{
    for (const char *end = at + most; at < end && *at && strchr(allowed, *at);)
        at++;
    return at;
}

static const char *skip_digits(const char *at)
{
    return skip_some(at, "0123456789", LONGEST_FIELD);
}

/* Steps over `1$` or `(name)`, which say which value to take. */
static const char *skip_selector(const char *at)
{
    const char *end = skip_digits(at);
    if (end > at)
        return *end == '$' ? end + 1 : at;
    if (*at != '(')
        return at;
    for (end = at + 1; end < at + LONGEST_NAME; end++)
        if (!gk_is_letter(*end) && !gk_is_digit(*end) && *end != '_')
            break;
    return *end == ')' ? end + 1 : at;
}

static const char *skip_number(const char *at)
{
    return *at == '*' ? at + 1 : skip_digits(at);
}

size_t gk_printf_placeholder_size(const char *at, bool *is_unnumbered)
{
    *is_unnumbered = false;
    if (at[1] == '%')
        return 2;
    const char *flags = skip_selector(at + 1);
    /* The space is no flag here, so that "50% damage" is text. */
    const char *end = skip_number(skip_some(flags, "-+#0'", LONGEST_FIELD));
    if (*end == '.')
        end = skip_number(end + 1);
    end = skip_some(end, "hlqzjtL", 2);
    if (*end && strchr("diuoxXeEfFgGaAcCsSp@", *end)) {
        *is_unnumbered = flags == at + 1;
        return (size_t)(end + 1 - at);
    }
    const char *number = at + 1 + (at[1] == 'L');
    end = skip_digits(number);
    return end > number ? (size_t)(end - at) : 0;
}
