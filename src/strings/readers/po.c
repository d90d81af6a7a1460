/* gettext catalogues: each translation, and the source text wherever gettext falls back to it. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "strings/readers/escapes.h"
#include "strings/readers/readers.h"
#include "syntax/json.h"

/* The quoted strings after one keyword, from the first quote to just past the last. */
typedef struct strings {
    const char *from, *to;
    bool has_text;
    bool is_split; /* there is more than one */
} strings;

typedef struct catalogue {
    gk_reader *reader;
    const char *at;
    bool fuzzy;
    gk_buffer key, context;
} catalogue;

/* Where `word` first stands in the `size` bytes at `text`, or NULL. */
static const char *find_word(const char *text, size_t size, const char *word)
{
    size_t length = strlen(word);
    for (size_t i = 0; i + length <= size; i++)
        if (text[i] == *word && memcmp(text + i, word, length) == 0)
            return text + i;
    return NULL;
}

gk_status gk_po_decode(gk_buffer *text, const char *encoding, const char *file, const char *advice,
                       gk_diag *diag)
{
    const char *bytes = gk_buffer_text(text);
    const char *field =
        encoding || gk_text_has_mark(text) ? NULL : strstr(bytes, "\"Content-Type:");
    const char *name = field ? find_word(field, strcspn(field, "\r\n"), "charset=") : NULL;
    gk_declared declared = gk_encoding_declared(name ? name + 8 : "");
    /* A template has the word CHARSET in place of a name. */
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
        if (c->at[1] == ',' && find_word(c->at, size, "fuzzy"))
            c->fuzzy = true;
        else if (c->at[1] == '~')
            c->fuzzy = false; /* the flags belonged to this obsolete entry */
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
        return gk_reader_error(c->reader, c->at, "expected a quoted string after this keyword");
    for (out->from = at; *at == '"'; at = skip_blanks(out->to)) {
        const char *close = gk_closing_quote(at, false);
        if (!close)
            return gk_reader_error(c->reader, at, "this string has no closing quote on its line");
        out->has_text |= close > at + 1;
        out->is_split = out->to != NULL;
        out->to = close + 1;
    }
    c->at = at;
    return GK_OK;
}

/* The closing quote of the field's string that opens at `at`. */
static const char *string_end(strings field, const char *at)
{
    return field.is_split ? gk_closing_quote(at, false) : field.to - 1;
}

static gk_status emit_field(catalogue *c, strings field, gk_slice span)
{
    for (const char *at = field.from; at && at < field.to;) {
        const char *close = string_end(field, at);
        GK_TRY(gk_add_unescaped(c->reader, at + 1, close, read_escape));
        at = skip_blanks(close + 1);
    }
    gk_reader_emit(c->reader, &c->reader->entry, span);
    return GK_OK;
}

/* The strings joined, with their escapes as they are written. `joined` may hold the result. */
static gk_slice join(strings field, gk_buffer *joined)
{
    if (!field.is_split)
        return field.from ? GK_SLICE(field.from + 1, field.to - 1) : GK_NO_SLICE;
    gk_buffer_resize(joined, 0);
    for (const char *at = field.from; at < field.to;) {
        const char *close = string_end(field, at);
        gk_buffer_add(joined, at + 1, (size_t)(close - at - 1));
        at = skip_blanks(close + 1);
    }
    return gk_buffer_slice(joined);
}

static gk_status read_entry(catalogue *c)
{
    const char *start = c->at;
    strings context, source, plural, translation;
    GK_TRY(read_field(c, "msgctxt", &context));
    GK_TRY(read_field(c, "msgid", &source));
    if (!source.from)
        return gk_reader_error(c->reader, c->at, "expected msgid");
    GK_TRY(read_field(c, "msgid_plural", &plural));
    gk_reader_set_key(c->reader, join(source, &c->key), join(context, &c->context));

    /* msgfmt leaves a fuzzy translation out, so the game shows the source text. */
    bool is_header = !source.has_text && !context.from;
    bool shows_source = c->fuzzy;
    for (bool first = true;; first = false) {
        GK_TRY(read_field(c, "msgstr", &translation));
        if (!translation.from && first)
            return gk_reader_error(c->reader, start, "this entry has no msgstr");
        if (!translation.from)
            break;
        shows_source |= !translation.has_text;
        if (!is_header && !c->fuzzy)
            GK_TRY(emit_field(c, translation, GK_SLICE(translation.from, translation.to)));
    }
    if (shows_source) {
        GK_TRY(emit_field(c, source, GK_NO_SLICE));
        GK_TRY(emit_field(c, plural, GK_NO_SLICE));
    }
    return GK_OK;
}

gk_status gk_read_po(gk_reader *reader)
{
    catalogue c = {.reader = reader, .at = reader->text};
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
