/* Apple's .strings: `"key" = "value";` with C's comments. */
#include <string.h>

#include "base/text.h"
#include "charset/readers.h"
#include "syntax/json.h"

/* \U is written for \u, and three octal digits give a code. */
static size_t read_escape(const char *at, uint32_t *codepoint)
{
    if (gk_lower(at[1]) == 'u') {
        char pair[13] = {0};
        memcpy(pair, at, strnlen(at, 12));
        pair[1] = 'u';
        pair[7] = (char)gk_lower(pair[7]);
        return gk_json_unicode_escape(pair, codepoint);
    }
    size_t size = 1;
    for (*codepoint = 0; size < 4 && at[size] >= '0' && at[size] <= '7'; size++)
        *codepoint = *codepoint * 8 + (uint32_t)(at[size] - '0');
    return size > 1 ? size : gk_escape_leniently(at, codepoint);
}

static gk_status skip_blanks(gk_scan *scan, const char **at)
{
    for (;;) {
        *at += strspn(*at, " \t\n");
        if (gk_starts_with(*at, "//")) {
            *at += strcspn(*at, "\n");
        } else if (gk_starts_with(*at, "/*")) {
            const char *end = *at + 2;
            while (*end && (end[0] != '*' || end[1] != '/'))
                end++;
            if (!*end)
                return gk_scan_error(scan, *at, "this comment has no closing */");
            *at = end + 2;
        } else {
            return GK_OK;
        }
    }
}

/* Reads a quoted string or a bare word, and the blanks after it. */
static gk_status read_string(gk_scan *scan, const char **at, gk_slice *out)
{
    const char *start = *at;
    if (*start == '"') {
        const char *close = gk_closing_quote(start, true);
        if (!close)
            return gk_scan_error(scan, start, "this string has no closing quote");
        *out = GK_SLICE(start + 1, close);
        *at = close + 1;
    } else {
        *at += strcspn(start, " \t\n=;\"\\<{");
        *out = GK_SLICE(start, *at);
        if (!out->size)
            return gk_scan_error(scan, start, "expected a string, as in \"key\" = \"value\";");
    }
    return skip_blanks(scan, at);
}

gk_status gk_read_apple(gk_scan *scan)
{
    const char *at = scan->text;
    for (;;) {
        GK_TRY(skip_blanks(scan, &at));
        if (!*at)
            return GK_OK;
        if (*at == ';') {
            at++;
            continue;
        }
        gk_slice key = {0};
        GK_TRY(read_string(scan, &at, &key));
        gk_slice value = key; /* `"key";` stands for itself */
        if (*at == '=') {
            at++;
            GK_TRY(skip_blanks(scan, &at));
            GK_TRY(read_string(scan, &at, &value));
        }
        if (*at && *at != ';')
            return gk_scan_error(scan, value.text + value.size,
                                 "expected a semicolon after this string; a quote inside one is "
                                 "written \\\"");
        gk_scan_entry(scan, key, GK_NO_SLICE);
        GK_TRY(gk_scan_escaped(scan, value.text, value.text + value.size, read_escape));
        gk_scan_break(scan);
    }
}
