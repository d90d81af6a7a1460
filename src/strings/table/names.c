/* Compares names that people spell in more than one way. */
#include "base/text.h"
#include "strings/table.h"

static const char *skip_separators(const char *at)
{
    for (;;) {
        if (*at == ' ' || *at == '-' || *at == '_' || *at == '\t' || *at == '\n')
            at++;
        else if (gk_starts_with(at, "\u00A0"))
            at += 2;
        else if (gk_starts_with(at, "\u3000"))
            at += 3;
        else
            return at;
    }
}

bool gk_equal_loosely(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_separators(a);
        b = skip_separators(b);
        if (!*a || gk_lower(*a) != gk_lower(*b))
            return !*a && !*b;
    }
}
