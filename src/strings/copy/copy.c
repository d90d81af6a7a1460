/* A copy of a string file, in which some values are replaced and every other byte stays. */
#include "strings/copy.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "strings/copy/values.h"
#include "strings/readers/readers.h"
#include "syntax/xml.h"

#define UTF8_MARK "\xEF\xBB\xBF"

/* The name of the charset that the file declares; empty if it declares none. */
typedef gk_slice find_charset_fn(const char *text);

struct gk_copy_syntax {
    const char *format;
    gk_write_value_fn *write;
    find_charset_fn *find_charset; /* may be NULL */
};

/* Steps from the end of one of gettext's strings into the next, if one follows. */
static const char *skip_cuts(const char *at)
{
    while (*at == '"' && at[1 + strspn(at + 1, " \t\n")] == '"')
        at += 2 + strspn(at + 1, " \t\n");
    return at;
}

/* The header's strings may be cut anywhere, even within the name. */
static gk_slice find_po_charset(const char *text)
{
    static const char word[] = "charset=";
    const char *at = gk_po_find_header(text);
    size_t matched = 0;
    if (!at || *at != '"')
        return GK_NO_SLICE;
    for (at = skip_cuts(at + 1); word[matched]; at = skip_cuts(at + 1)) {
        if (!*at || *at == '"')
            return GK_NO_SLICE;
        matched = *at == word[matched] ? matched + 1 : *at == *word;
        at += *at == '\\' && at[1];
    }
    const char *end = at;
    while (gk_is_in_encoding_name(*skip_cuts(end)))
        end = skip_cuts(end) + 1;
    return GK_SLICE(at, end);
}

static gk_slice find_xml_charset(const char *text)
{
    const char *name = gk_xml_find_encoding(text), *end = name;
    if (!name)
        return GK_NO_SLICE;
    while (gk_is_in_encoding_name(*end))
        end++;
    return GK_SLICE(name, end);
}

static const gk_copy_syntax syntaxes[] = {
    {"text", gk_write_line, NULL},
    {"po", gk_write_po, find_po_charset},
    {"csv", gk_write_cell, NULL},
    {"tsv", gk_write_cell, NULL},
    {"json", gk_write_json, NULL},
    {"arb", gk_write_json, NULL},
    {"properties", gk_write_property, NULL},
    {"android", gk_write_android, find_xml_charset},
};

const gk_copy_syntax *gk_copy_syntax_for(const gk_string_format *format, const gk_string_file *file,
                                         bool is_read)
{
    const char *name = gk_string_format_name(format);
    if (gk_equal(name, "xml") && (file->is_android || !is_read))
        name = "android";
    /* A script is read as text too, but its lines are code. */
    if (gk_equal(name, "text") && !gk_equal_nocase(gk_path_extension(file->path), ".txt"))
        return NULL;
    for (size_t i = 0; i < GK_COUNT(syntaxes); i++)
        if (gk_equal(syntaxes[i].format, name))
            return &syntaxes[i];
    return NULL;
}

bool gk_copy_takes_line_breaks(const gk_copy_syntax *syntax)
{
    return syntax->write != gk_write_line;
}

/* ---- Line endings ---- */

enum { LF, CRLF, CR };

/* How a text's code units lie in its bytes. */
typedef struct unit_layout {
    size_t size, low_byte;
} unit_layout;

static bool unit_is(const gk_buffer *bytes, size_t at, unit_layout unit, char wanted)
{
    if (at + unit.size > bytes->size)
        return false;
    for (size_t i = 0; i < unit.size; i++)
        if (bytes->bytes[at + i] != (i == unit.low_byte ? wanted : '\0'))
            return false;
    return true;
}

static void list_endings(const gk_buffer *bytes, unit_layout unit, gk_buffer *endings)
{
    gk_buffer_resize(endings, 0);
    for (size_t at = 0; at < bytes->size; at += unit.size) {
        if (unit_is(bytes, at, unit, '\n')) {
            gk_buffer_add_byte(endings, LF);
        } else if (unit_is(bytes, at, unit, '\r')) {
            bool is_pair = unit_is(bytes, at + unit.size, unit, '\n');
            gk_buffer_add_byte(endings, is_pair ? CRLF : CR);
            at += is_pair ? unit.size : 0;
        }
    }
}

/* In every encoding but UTF-16 and UTF-32, the bytes of CR and LF mean nothing else. The layout
 * that is right is the widest that finds as many endings as the decoded text has. */
gk_status gk_original_note_layout(gk_original *original, const gk_buffer *bytes)
{
    static const unit_layout units[] = {{4, 0}, {4, 3}, {2, 0}, {2, 1}, {1, 0}};
    original->has_mark = gk_starts_with(gk_buffer_text(bytes), UTF8_MARK);
    if (!bytes->size || !memchr(bytes->bytes, '\r', bytes->size))
        return GK_OK;
    size_t count = 0;
    for (const char *at = gk_buffer_text(&original->text); (at = strchr(at, '\n')); at++)
        count++;
    bool is_wide = memchr(bytes->bytes, '\0', bytes->size) != NULL;
    for (size_t i = is_wide ? 0 : GK_COUNT(units) - 1; i < GK_COUNT(units); i++) {
        list_endings(bytes, units[i], &original->endings);
        if (original->endings.size == count)
            break;
    }
    return gk_buffer_status(&original->endings);
}

void gk_original_free(gk_original *original)
{
    gk_buffer_free(&original->text);
    gk_buffer_free(&original->endings);
}

/* ---- Writing ---- */

typedef struct copier {
    const gk_original *original;
    const char *at; /* in the original's text */
    size_t line;    /* the count of line endings before that */
    gk_slice charset;
    gk_buffer *out;
} copier;

/* Goes on to `end`. With `copies`, it writes what it passes, with the original's line endings. */
static void pass_text(copier *c, const char *end, bool copies)
{
    static const char *const spelled[] = {[LF] = "\n", [CRLF] = "\r\n", [CR] = "\r"};
    const gk_buffer *endings = &c->original->endings;
    for (const char *stop; c->line < endings->size && (stop = memchr(c->at, '\n', end - c->at));) {
        if (copies) {
            gk_buffer_add(c->out, c->at, (size_t)(stop - c->at));
            gk_buffer_add_text(c->out, spelled[(int)endings->bytes[c->line]]);
        }
        c->line++;
        c->at = stop + 1;
    }
    if (copies)
        gk_buffer_add(c->out, c->at, (size_t)(end - c->at));
    c->at = end;
}

static void copy_up_to(copier *c, const char *end)
{
    gk_slice charset = c->charset;
    if (charset.size && charset.text >= c->at && charset.text + charset.size <= end) {
        pass_text(c, charset.text, true);
        gk_buffer_add_text(c->out, "UTF-8");
        c->at += charset.size;
    }
    pass_text(c, end, true);
}

static gk_slice charset_to_replace(const gk_original *original)
{
    find_charset_fn *find = original->syntax->find_charset;
    gk_slice found = find ? find(gk_buffer_text(&original->text)) : GK_NO_SLICE;
    char name[sizeof "utf-8"] = "";
    if (found.size && found.size < sizeof name)
        memcpy(name, found.text, found.size);
    return gk_equal_nocase(name, "utf-8") ? GK_NO_SLICE : found;
}

bool gk_original_has_old_escapes(const gk_original *original)
{
    gk_slice charset = charset_to_replace(original);
    if (original->syntax->write != gk_write_po || !charset.size ||
        gk_starts_with(charset.text, "CHARSET"))
        return false;
    for (const char *at = original->text.bytes; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (at[1] == 'x' ? gk_hex_digit(at[2]) >= 8 && gk_hex_digit(at[3]) >= 0
                         : (at[1] == '2' || at[1] == '3') && strspn(at + 2, "01234567") >= 2)
            return true;
    return false;
}

static bool is_ascii(const char *text)
{
    while (*text > 0)
        text++;
    return !*text;
}

gk_status gk_copy_write(const gk_original *original, const gk_edits *edits, gk_buffer *out)
{
    const char *text = gk_buffer_text(&original->text);
    copier c = {original, text, 0, charset_to_replace(original), out};
    bool file_is_ascii = is_ascii(text);
    gk_buffer_add_text(out, original->has_mark ? UTF8_MARK : "");
    for (size_t i = 0; i < edits->count; i++) {
        const gk_edit *edit = &edits->items[i];
        if (!edit->text)
            continue;
        gk_slice old = {text + edit->span.start, edit->span.end - edit->span.start};
        copy_up_to(&c, old.text);
        original->syntax->write((gk_new_value){edit->text, old, file_is_ascii}, out);
        pass_text(&c, old.text + old.size, false);
    }
    copy_up_to(&c, text + original->text.size);
    return gk_buffer_status(out);
}
