/* Backslash escapes, which many formats share. */
#include "strings/readers/escapes.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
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

/* The character that the escape at a backslash gives by its number, or 0. */
static uint32_t numbered_character(const char *at)
{
    uint32_t codepoint;
    if (gk_json_unicode_escape(at, &codepoint))
        return codepoint;
    bool braced = at[1] == 'u' && at[2] == '{';
    if (!braced && at[1] != 'U')
        return 0;
    const char *digits = at + 2 + braced;
    size_t count = 0;
    for (codepoint = 0; count < 8 && gk_hex_digit(digits[count]) >= 0; count++)
        codepoint = codepoint << 4 | (uint32_t)gk_hex_digit(digits[count]);
    bool whole = braced ? digits[count] == '}' : count == 8;
    return whole && gk_is_scalar(codepoint) ? codepoint : 0;
}

void gk_add_with_guesses(gk_reader *reader, const char *from, const char *to)
{
    for (const char *at = from; (at = memchr(at, '\\', (size_t)(to - at))); at++) {
        uint32_t codepoint = numbered_character(at);
        if (codepoint) {
            gk_entry_add_written(&reader->entry, from, at);
            gk_entry_add_guess(&reader->entry, codepoint);
            from = at;
        }
    }
    gk_entry_add_written(&reader->entry, from, to);
}

const char *gk_closing_quote(const char *at, bool multiline)
{
    for (at++;; at += 2) {
        at += strcspn(at, multiline ? "\"\\" : "\"\\\n");
        if (*at != '\\' || !at[1])
            return *at == '"' ? at : NULL;
    }
}
