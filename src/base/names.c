/* Compares names that people spell in more than one way. */
#include "base/names.h"

#include "base/text.h"

static const char *skip_separators(const char *at)
{
    for (;;) {
        bool is_ascii = !(*at & 0x80);
        if (*at == ' ' || *at == '-' || *at == '_' || *at == '\t' || *at == '\n')
            at++;
        else if (!is_ascii && gk_starts_with(at, "\u00A0"))
            at += 2;
        else if (!is_ascii && gk_starts_with(at, "\u3000"))
            at += 3;
        else
            return at;
    }
}

const char *gk_after_loosely(const char *text, const char *start)
{
    for (;; text++, start++) {
        text = skip_separators(text);
        start = skip_separators(start);
        if (!*start)
            return text;
        if (gk_lower(*text) != gk_lower(*start))
            return NULL;
    }
}

bool gk_equal_loosely(const char *a, const char *b)
{
    const char *rest = gk_after_loosely(a, b);
    return rest && !*rest;
}
