/* Apple's .strings: `"key" = "value";` with C's comments. */
#include <string.h>

#include "base/text.h"
#include "strings/readers/escapes.h"
#include "strings/readers/readers.h"
#include "syntax/json.h"

/* \U means the same as \u, and up to three octal digits give a code point. */
static size_t read_escape(const char *at, uint32_t *codepoint)
{
    if (gk_lower(at[1]) == 'u') {
        char pair[13] = {0};
        memcpy(pair, at, strnlen(at, 12));
        pair[1] = 'u';
        pair[7] = (char)gk_lower(pair[7]);
        return gk_json_unicode_escape(pair, codepoint);
    }
    size_t digits = gk_read_digits(at + 1, 8, 3, codepoint);
    return digits ? 1 + digits : gk_escape_leniently(at, codepoint);
}

static gk_status skip_blanks_and_comments(gk_reader *reader, const char **at)
{
    for (;;) {
        *at = gk_skip_blanks(*at);
        if (gk_starts_with(*at, "//")) {
            *at += strcspn(*at, "\n");
        } else if (gk_starts_with(*at, "/*")) {
            const char *end = *at + 2;
            while (*end && (end[0] != '*' || end[1] != '/'))
                end++;
            if (!*end)
                return gk_reader_error(reader, *at, "this comment has no closing */");
            *at = end + 2;
        } else {
            return GK_OK;
        }
    }
}

typedef struct string {
    gk_slice content; /* inside the quotes */
    gk_slice span;    /* with them */
} string;

/* Reads a quoted string or a bare word, and the blanks after it. */
static gk_status read_string(gk_reader *reader, const char **at, string *out)
{
    const char *start = *at;
    if (*start == '"') {
        const char *close = gk_closing_quote(start, true);
        if (!close)
            return gk_reader_error(reader, start, "this string has no closing quote");
        out->content = GK_SLICE(start + 1, close);
        *at = close + 1;
    } else {
        *at += strcspn(start, " \t\n=;\"\\<{");
        out->content = GK_SLICE(start, *at);
        if (!out->content.size)
            return gk_reader_expected(reader, start, "a string, as in `\"key\" = \"value\";`");
    }
    out->span = GK_SLICE(start, *at);
    return skip_blanks_and_comments(reader, at);
}

gk_status gk_read_apple(gk_reader *reader)
{
    const char *at = reader->text;
    for (;;) {
        GK_TRY(skip_blanks_and_comments(reader, &at));
        if (!*at)
            return GK_OK;
        if (*at == ';') {
            at++;
            continue;
        }
        string key = {0};
        GK_TRY(read_string(reader, &at, &key));
        string value = {.content = key.content}; /* `"key";` is its own value */
        if (*at == '=') {
            at++;
            GK_TRY(skip_blanks_and_comments(reader, &at));
            GK_TRY(read_string(reader, &at, &value));
        }
        const char *end = value.content.text + value.content.size;
        if (*at && *at != ';')
            return gk_reader_error(reader, end,
                                   "expected a semicolon after this string; to show a quote inside "
                                   "a string, write \\\"");
        gk_reader_set_key(reader, key.content, GK_NO_SLICE);
        GK_TRY(gk_add_unescaped(reader, value.content.text, end, read_escape));
        gk_reader_emit(reader, &reader->entry, value.span);
    }
}
