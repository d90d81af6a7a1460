/* Backslash escapes, which many formats share. */
#include "strings/readers/escapes.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "syntax/json.h"

static gk_status refuse_escape(gk_reader *reader, const char *at)
{
    const char *end = at + 1;
    uint32_t letter = *end ? gk_utf8_take(&end, end + strnlen(end, 4)) : 0, number;
    bool is_numbered = letter == 'u' || letter == 'U';
    end += is_numbered ? gk_read_digits(end, 16, letter == 'u' ? 4 : 6, &number) : 0;
    return gk_reader_error(reader, at, "the escape %.*s %s; to show a backslash, write \\\\",
                           (int)(end - at), at,
                           is_numbered ? "has too few digits, or is not a whole character"
                                       : "is not valid in this format");
}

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
            return refuse_escape(reader, stop);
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
