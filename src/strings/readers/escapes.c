/* Backslash escapes, which many formats share. */
#include "strings/readers/escapes.h"

#include <string.h>

#include "syntax/json.h"

gk_status gk_add_unescaped(gk_reader *reader, const char *from, const char *to,
                           gk_escape_fn *escape)
{
    while (from < to) {
        const char *stop = *from == '\\' ? from : memchr(from, '\\', (size_t)(to - from));
        if (stop != from)
            gk_entry_add_written(&reader->entry, from, stop ? stop : to);
        if (!stop)
            break;
        uint32_t codepoint;
        size_t size = escape(stop, &codepoint);
        if (!size)
            return gk_reader_error(
                reader, stop, "this escape is unknown, lacks digits or is half of a character");
        if (codepoint)
            gk_entry_add_char(&reader->entry, codepoint, stop);
        from = stop + size;
    }
    return GK_OK;
}

size_t gk_escape_leniently(const char *at, uint32_t *codepoint)
{
    size_t size = gk_json_escape(at, codepoint);
    if (size || at[1] == 'u')
        return size;
    *codepoint = 0;
    return 1;
}

const char *gk_closing_quote(const char *at, bool multiline)
{
    for (at++;; at += 2) {
        at += strcspn(at, multiline ? "\"\\" : "\"\\\n");
        if (*at != '\\' || !at[1])
            return *at == '"' ? at : NULL;
    }
}
