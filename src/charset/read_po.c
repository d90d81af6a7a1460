/* gettext catalogues: each translation, and the source text wherever gettext falls back to it. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "charset/readers.h"
#include "syntax/json.h"

/* The quoted strings after one keyword, from the first quote to just past the last. */
typedef struct strings {
    const char *from, *to;
    bool has_text;
} strings;

typedef struct catalogue {
    gk_scan *scan;
    const char *at;
    bool fuzzy;
    gk_buffer key, context;
} catalogue;

gk_status gk_po_decode(gk_buffer *text, const char *encoding, const char *file, const char *advice,
                       gk_diag *diag)
{
    const char *bytes = gk_buffer_text(text);
    const char *field =
        encoding || gk_text_has_mark(text) ? NULL : strstr(bytes, "\"Content-Type:");
    const char *name = field ? memmem(field, strcspn(field, "\r\n"), "charset=", 8) : NULL;
    gk_declared declared = gk_encoding_declared(name ? name + 8 : "");
    /* A template still has the placeholder. */
    if (declared.name[0] && !gk_equal(declared.name, "CHARSET")) {
        encoding = declared.name;
        gk_locator locator = {.text = bytes, .place.file = file};
        GK_TRY(gk_encoding_check(encoding, gk_locate(&locator, name), diag));
    }
    return gk_text_decode(text, encoding, file, advice, diag);
}

/* Reads an octal or hexadecimal escape of one byte, and returns its size or 0. */
static size_t read_byte(const char *at, char *byte)
{
    if (at[0] != '\\')
        return 0;
    size_t first = at[1] == 'x' ? 2 : 1, size = first;
    int radix = at[1] == 'x' ? 16 : 8, value = 0;
    for (int digit; size < 4 && (digit = gk_hex_digit(at[size])) >= 0 && digit < radix; size++)
        value = value * radix + digit;
    *byte = (char)value;
    return size > first && value < 256 ? size : 0;
}

/* C's escapes, in which a run of bytes spells one character in UTF-8. */
static size_t read_escape(const char *at, uint32_t *codepoint)
{
    char bytes[4];
    size_t size = 0;
    for (size_t count = 0, step; count < 4 && (step = read_byte(at + size, &bytes[count]));) {
        size += step;
        if (gk_utf8_decode(bytes, bytes + ++count, codepoint))
            return size;
    }
    *codepoint = 0;
    if (size)
        return 0;
    return at[1] && strchr("av\n", at[1]) ? 2 : gk_json_escape(at, codepoint);
}

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\t')
        at++;
    return at;
}

/* Steps over comments, and notes the flags that they give to the next entry. */
static void read_comments(catalogue *c)
{
    while (*(c->at = skip_blanks(c->at)) == '#') {
        size_t size = strcspn(c->at, "\n");
        if (c->at[1] == ',' && memmem(c->at, size, "fuzzy", 5))
            c->fuzzy = true;
        else if (c->at[1] == '~')
            c->fuzzy = false; /* they belonged to this obsolete entry */
        c->at += size;
    }
}

/* Reads `keyword` and its strings if it comes next. If not, out->from is NULL. */
static gk_status read_field(catalogue *c, const char *keyword, strings *out)
{
    *out = (strings){0};
    size_t length = strlen(keyword);
    if (strncmp(c->at, keyword, length) != 0 || c->at[length] == '_')
        return GK_OK;
    const char *at = skip_blanks(c->at + length);
    if (*at == '[') {
        at += 1 + strspn(at + 1, "0123456789 ");
        at = skip_blanks(at + (*at == ']'));
    }
    if (*at != '"')
        return gk_scan_error(c->scan, c->at, "expected a quoted string after this keyword");
    for (out->from = at; *at == '"'; at = skip_blanks(out->to)) {
        const char *close = gk_closing_quote(at, false);
        if (!close)
            return gk_scan_error(c->scan, at, "this string has no closing quote on its line");
        out->has_text |= close > at + 1;
        out->to = close + 1;
    }
    c->at = at;
    return GK_OK;
}

static gk_status take(catalogue *c, strings field)
{
    for (const char *at = field.from; at && at < field.to;) {
        const char *close = gk_closing_quote(at, false);
        GK_TRY(gk_scan_escaped(c->scan, at + 1, close, read_escape));
        at = skip_blanks(close + 1);
    }
    gk_scan_break(c->scan);
    return GK_OK;
}

/* The strings joined, with their escapes as they are written. */
static gk_slice join(strings field, gk_buffer *out)
{
    gk_buffer_resize(out, 0);
    for (const char *at = field.from; at && at < field.to;) {
        const char *close = gk_closing_quote(at, false);
        gk_buffer_add(out, at + 1, (size_t)(close - at - 1));
        at = skip_blanks(close + 1);
    }
    return (gk_slice){out->bytes, out->size};
}

static gk_status read_entry(catalogue *c)
{
    const char *start = c->at;
    strings context, source, plural, translation;
    GK_TRY(read_field(c, "msgctxt", &context));
    GK_TRY(read_field(c, "msgid", &source));
    if (!source.from)
        return gk_scan_error(c->scan, c->at, "expected msgid");
    GK_TRY(read_field(c, "msgid_plural", &plural));
    gk_scan_entry(c->scan, join(source, &c->key), join(context, &c->context));

    /* msgfmt leaves a fuzzy translation out, so the game shows the source text. */
    bool is_header = !source.has_text && !context.from;
    bool falls_back = c->fuzzy;
    for (bool first = true;; first = false) {
        GK_TRY(read_field(c, "msgstr", &translation));
        if (!translation.from && first)
            return gk_scan_error(c->scan, start, "this entry has no msgstr");
        if (!translation.from)
            break;
        falls_back |= !translation.has_text;
        if (!is_header && !c->fuzzy)
            GK_TRY(take(c, translation));
    }
    if (falls_back) {
        GK_TRY(take(c, source));
        GK_TRY(take(c, plural));
    }
    return GK_OK;
}

gk_status gk_read_po(gk_scan *scan)
{
    catalogue c = {.scan = scan, .at = scan->text};
    gk_status status = GK_OK;
    for (read_comments(&c); *c.at && status == GK_OK; read_comments(&c)) {
        strings domain;
        status = read_field(&c, "domain", &domain);
        if (status == GK_OK && !domain.from)
            status = read_entry(&c);
        c.fuzzy = false;
    }
    if (c.key.failed || c.context.failed)
        status = GK_NO_MEMORY;
    gk_buffer_free(&c.key);
    gk_buffer_free(&c.context);
    return status;
}
