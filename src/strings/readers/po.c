/* gettext catalogues: each translation, and the source text wherever gettext falls back to it. */
#include <string.h>

#include "base/bytes.h"
#include "base/text.h"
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
    const char *encoding; /* of the bytes that escapes give; NULL for UTF-8 */
    gk_declared declared;
    gk_buffer bytes;
} catalogue;

gk_declared gk_gettext_charset(const char *header)
{
    const char *name = strstr(header, "charset=");
    gk_declared declared = gk_encoding_declared(name ? name + strlen("charset=") : "");
    /* A template has the word CHARSET in place of a name. */
    return gk_equal(declared.name, "CHARSET") ? (gk_declared){{0}} : declared;
}

const char *gk_po_find_header(const char *text)
{
    for (const char *at = text; (at = strstr(at, "msgid"));) {
        bool starts_line = at == text || at[-1] == '\n' || at[-1] == '\r' || at[-1] == ' ';
        at = gk_skip_blanks(at + strlen("msgid"));
        while (gk_starts_with(at, "\"\""))
            at = gk_skip_blanks(at + 2);
        if (starts_line && gk_starts_with(at, "msgstr"))
            return gk_skip_blanks(at + strlen("msgstr"));
    }
    return NULL;
}

/* The header's strings may be cut anywhere, so they are joined first. The text need not be decoded
 * yet, so a backslash may be half of a character, and a string ends at its line's last quote. */
static gk_status find_charset(const char *header, gk_declared *declared)
{
    gk_buffer joined = {0};
    for (const char *at = header; at && *at == '"';) {
        const char *line_end = at + strcspn(at, "\r\n"), *close = line_end;
        while (close > at + 1 && *close != '"')
            close--;
        gk_buffer_add(&joined, at + 1, (size_t)(close - at - 1));
        at = gk_skip_blanks(line_end);
    }
    *declared = gk_gettext_charset(gk_buffer_text(&joined));
    gk_status status = gk_buffer_status(&joined);
    gk_buffer_free(&joined);
    return status;
}

gk_status gk_po_decode(gk_buffer *text, const char *encoding, const char *file, const char *advice,
                       gk_diag *diag)
{
    const char *bytes = gk_buffer_text(text);
    const char *header = encoding || gk_text_has_mark(text) ? NULL : gk_po_find_header(bytes);
    gk_declared declared;
    GK_TRY(find_charset(header, &declared));
    if (header && declared.name[0]) {
        encoding = declared.name;
        const char *name = strstr(header, declared.name);
        gk_locator locator = {.text = bytes, .place.file = file};
        GK_TRY(gk_encoding_check(encoding, gk_locate(&locator, name ? name : header), diag));
    }
    return gk_text_decode(text, encoding, file, advice, diag);
}

/* Steps over comments, and notes the flags that they give to the next entry. */
static void read_comments(catalogue *c)
{
    while (*(c->at = gk_skip_blanks(c->at)) == '#') {
        size_t size = strcspn(c->at, "\n");
        if (c->at[1] == ',' && gk_find_word(c->at, size, "fuzzy"))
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
    const char *at = gk_skip_blanks(c->at + length);
    if (*at == '[') {
        at += 1 + strspn(at + 1, "0123456789 ");
        at = gk_skip_blanks(at + (*at == ']'));
    }
    if (*at != '"')
        return gk_reader_expected(c->reader, c->at, "a keyword and then a string in double quotes");
    for (out->from = at; *at == '"'; at = gk_skip_blanks(out->to)) {
        const char *close = gk_closing_quote(at, false);
        if (!close)
            return gk_reader_error(c->reader, at,
                                   "this string has no closing quote on its line; close it, or "
                                   "write a line break as \\n");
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

/* Reads an octal or hexadecimal escape of one byte, and returns its size or 0. */
static size_t read_byte(const char *at, char *byte)
{
    if (at[0] != '\\')
        return 0;
    bool is_hex = at[1] == 'x';
    uint32_t value;
    size_t count = gk_read_digits(at + 1 + is_hex, is_hex ? 16 : 8, is_hex ? 2 : 3, &value);
    *byte = (char)value;
    return count && value <= UINT8_MAX ? 1 + is_hex + count : 0;
}

/* A place in the strings of a field. */
typedef struct cursor {
    strings field;
    const char *at, *close; /* `close` ends the string that `at` is in */
} cursor;

/* Moves on to the next string while the cursor is at the end of one. False at the field's end. */
static bool find_text(cursor *in)
{
    while (in->at == in->close && in->close + 1 < in->field.to) {
        const char *open = gk_skip_blanks(in->close + 1);
        in->at = open + 1;
        in->close = string_end(in->field, open);
    }
    return in->at < in->close;
}

/* Adds the character that starts with an escaped byte. Its other bytes may be in the next string,
 * and in an encoding such as Shift_JIS they may be written as ASCII. */
static gk_status add_escaped_bytes(catalogue *c, cursor *in)
{
    const char *start = in->at;
    char bytes[4];
    for (size_t count = 0; count < sizeof bytes && find_text(in);) {
        size_t size = read_byte(in->at, &bytes[count]);
        if (!size) {
            size = gk_starts_with(in->at, "\\\\") ? 2 : !(*in->at & 0x80) && *in->at != '\\';
            bytes[count] = *in->at;
        }
        if (!size)
            break;
        in->at += size;
        gk_buffer_resize(&c->bytes, 0);
        gk_buffer_add(&c->bytes, bytes, ++count);
        gk_status status = gk_bytes_decode(&c->bytes, c->encoding);
        if (status == GK_OK && *gk_buffer_text(&c->bytes))
            gk_entry_add_decoded(&c->reader->entry, gk_buffer_slice(&c->bytes), start);
        if (status != GK_BAD_INPUT)
            return status;
    }
    return gk_reader_error(c->reader, start,
                           "the bytes of this escape are not a whole character in %s; correct the "
                           "escape, or the charset in the file's header",
                           c->encoding ? c->encoding : "UTF-8");
}

static size_t read_letter_escape(const char *at, uint32_t *codepoint)
{
    *codepoint = 0;
    return at[1] && strchr("av\n", at[1]) ? 2 : gk_json_escape(at, codepoint);
}

/* The first escaped byte from the cursor on in its string, or else that string's end. */
static const char *find_escaped_byte(const cursor *in)
{
    const char *at = in->at;
    for (char byte; at < in->close && (at = memchr(at, '\\', (size_t)(in->close - at))); at += 2)
        if (read_byte(at, &byte))
            return at;
    return in->close;
}

static gk_status emit_field(catalogue *c, strings field, gk_slice span)
{
    if (!field.from)
        return GK_OK;
    cursor in = {field, field.from + 1, string_end(field, field.from)};
    while (find_text(&in)) {
        const char *stop = find_escaped_byte(&in);
        GK_TRY(gk_add_unescaped(c->reader, in.at, stop, read_letter_escape));
        in.at = stop;
        if (stop < in.close)
            GK_TRY(add_escaped_bytes(c, &in));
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
        at = gk_skip_blanks(close + 1);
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
        return gk_reader_expected(c->reader, c->at, "msgid");
    GK_TRY(read_field(c, "msgid_plural", &plural));
    gk_reader_set_key(c->reader, join(source, &c->key), join(context, &c->context));

    /* msgfmt leaves a fuzzy translation out, so the game shows the source text. */
    bool is_header = !source.has_text && !context.from;
    bool shows_source = c->fuzzy;
    for (bool first = true;; first = false) {
        GK_TRY(read_field(c, "msgstr", &translation));
        if (!translation.from && first)
            return gk_reader_error(c->reader, start,
                                   "this entry has no msgstr; add one directly after its msgid");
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

/* Escaped bytes are UTF-8 in a file that is in any UTF encoding. */
static gk_status choose_byte_encoding(catalogue *c)
{
    const char *given = c->reader->options->encoding.text;
    if (given) {
        c->encoding = gk_encoding_declared(given).name[0] ? given : NULL;
        return GK_OK;
    }
    GK_TRY(find_charset(gk_po_find_header(c->reader->text), &c->declared));
    if (!c->declared.name[0])
        return GK_OK;
    /* A file with a byte order mark has been decoded even if its charset is unknown. */
    gk_status status = gk_encoding_check(c->declared.name, GK_NOWHERE, &(gk_diag){0});
    c->encoding = status == GK_OK ? c->declared.name : NULL;
    return status == GK_BAD_INPUT ? GK_OK : status;
}

gk_status gk_read_po(gk_reader *reader)
{
    catalogue c = {.reader = reader, .at = reader->text};
    gk_status status = choose_byte_encoding(&c);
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
    gk_buffer_free(&c.bytes);
    return status;
}
