/* Fluent: one entry for each message, term and attribute.
 *
 * A placeable, which is Fluent's word for `{ ... }`, stays in the text as a placeholder. The
 * variants and literals inside it are text. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "strings/readers/escapes.h"
#include "strings/readers/readers.h"
#include "syntax/json.h"

typedef struct resource {
    gk_reader *reader;
    const char *at;
    const char *added_to; /* in a placeable: how much of it is in the entry already */
    gk_buffer key;        /* `message.attribute` */
} resource;

static size_t read_escape(const char *at, uint32_t *codepoint)
{
    if (at[1] != 'U')
        return gk_json_escape(at, codepoint);
    return gk_read_digits(at + 2, 16, 6, codepoint) == 6 && gk_is_scalar(*codepoint) ? 8 : 0;
}

static const char *skip_name(const char *at)
{
    while (gk_is_digit(*at) || gk_is_letter(*at) || *at == '_' || *at == '-')
        at++;
    return at;
}

static gk_status read_placeable(resource *r, int depth);

/* Adds the syntax that lies between the last text and `to`. */
static void add_syntax(resource *r, const char *to)
{
    gk_entry_add_placeholder(&r->reader->entry, r->added_to, to);
    r->added_to = to;
}

/* The closing brace of a placeable that holds only a string, as `{"{"}` does; or NULL. */
static const char *end_of_lone_literal(const char *open)
{
    const char *quote = open + 1 + strspn(open + 1, " ");
    const char *close = *quote == '"' ? gk_closing_quote(quote, false) : NULL;
    const char *brace = close ? close + 1 + strspn(close + 1, " ") : NULL;
    return brace && *brace == '}' ? brace : NULL;
}

/* Reads a placeable that stands in text. A lone literal is Fluent's way to escape, so its braces
 * and quotes are dropped. */
static gk_status read_placeable_in_text(resource *r, int depth)
{
    const char *brace = end_of_lone_literal(r->at);
    r->added_to = r->at;
    if (brace) {
        const char *quote = strchr(r->at, '"');
        add_syntax(r, r->at);
        GK_TRY(gk_add_unescaped(r->reader, quote + 1, gk_closing_quote(quote, false), read_escape));
        r->at = r->added_to = brace + 1;
    } else {
        GK_TRY(read_placeable(r, depth + 1));
    }
    add_syntax(r, r->at);
    return GK_OK;
}

/* Reads text up to the next entry, attribute or variant, or the brace that closes a selection. */
static gk_status read_pattern(resource *r, int depth)
{
    gk_entry_text *entry = &r->reader->entry;
    size_t size_before = entry->text.size;
    for (;;) {
        const char *start = r->at;
        r->added_to = r->at = start + strcspn(start, "{}\n");
        gk_entry_add_written(entry, start, r->at);
        if (*r->at == '{') {
            GK_TRY(read_placeable_in_text(r, depth));
            continue;
        }
        if (*r->at == '}' && !depth)
            return gk_reader_error(r->reader, r->at,
                                   "this } has no { before it; to show a brace, write {\"}\"}");
        if (*r->at != '\n')
            return GK_OK;
        const char *line_end = r->at;
        r->at += strspn(r->at, " \t\n");
        bool indented = r->at[-1] != '\n' || *r->at == '{';
        if (!indented || strchr("[*.}", *r->at))
            return GK_OK;
        /* Line breaks count once the text has begun. The indent never does. */
        for (const char *at = line_end; at < r->at && entry->text.size > size_before; at++)
            if (*at == '\n')
                gk_entry_add_written(entry, at, at + 1);
    }
}

/* Reads the variants after `->`, up to the closing brace. */
static gk_status read_variants(resource *r, int depth)
{
    for (r->at += strspn(r->at, " \t\n"); *r->at && *r->at != '}';) {
        const char *key = r->at + (*r->at == '*');
        const char *close = key + strcspn(key, "]\n");
        if (*key != '[' || *close != ']')
            return gk_reader_expected(r->reader, r->at,
                                      "a variant such as *[other], or a closing }");
        r->at = close + 1 + strspn(close + 1, " ");
        add_syntax(r, r->at);
        GK_TRY(read_pattern(r, depth));
    }
    return GK_OK;
}

static gk_status read_literal(resource *r)
{
    const char *open = r->at, *close = gk_closing_quote(open, false);
    if (!close)
        return gk_reader_error(r->reader, open, "this string has no closing quote on its line");
    add_syntax(r, open + 1);
    r->added_to = close;
    r->at = close + 1;
    return gk_add_unescaped(r->reader, open + 1, close, read_escape);
}

/* Literals are taken even as arguments, since a term or a function may show them. */
static gk_status read_placeable(resource *r, int depth)
{
    const char *open = r->at++;
    if (depth > GK_MAX_FILE_DEPTH)
        return gk_error(r->reader->diag, gk_reader_place(r->reader, open), "limit",
                        "braces are nested deeper than the limit of %d levels", GK_MAX_FILE_DEPTH);
    while (*r->at != '}') {
        const char *start = r->at;
        if (*start == '"') {
            GK_TRY(read_literal(r));
        } else if (*start == '{') {
            GK_TRY(read_placeable(r, depth + 1));
        } else if (gk_starts_with(start, "->")) {
            r->at += 2;
            GK_TRY(read_variants(r, depth));
        } else if (gk_is_digit(start[*start == '-'])) {
            r->at += 1 + strspn(start + 1, "0123456789.");
            add_syntax(r, start);
            gk_entry_add_written(&r->reader->entry, start, r->at);
            r->added_to = r->at;
        } else if (skip_name(start) > start) {
            r->at = skip_name(start);
            r->at -= r->at[-1] == '-' && *r->at == '>';
        } else if (*start && strchr(" \t\n$.,:()", *start)) {
            r->at++;
        } else {
            return gk_reader_error(r->reader, open,
                                   "this { does not start a whole placeholder such as { $name }; "
                                   "to show a brace, write {\"{\"}");
        }
    }
    r->at++;
    return GK_OK;
}

static gk_status read_entries(resource *r)
{
    size_t message_size = 0;
    while (*(r->at += strspn(r->at, " \t\n"))) {
        const char *start = r->at;
        if (*start == '#') {
            r->at += strcspn(start, "\n");
            continue;
        }
        bool is_attribute = *start == '.' && message_size;
        const char *end = skip_name(start + is_attribute);
        r->at = end + strspn(end, " \t");
        if (end == start || *r->at != '=')
            return gk_reader_expected(r->reader, start,
                                      "`name = text`, or an indented line of text that does not "
                                      "start with [, * or a dot");
        gk_buffer_resize(&r->key, is_attribute ? message_size : 0);
        gk_buffer_add(&r->key, start, (size_t)(end - start));
        GK_TRY(gk_buffer_status(&r->key));
        message_size = is_attribute ? message_size : r->key.size;
        gk_reader_set_key(r->reader, gk_buffer_slice(&r->key), GK_NO_SLICE);
        r->at += 1 + strspn(r->at + 1, " ");
        GK_TRY(read_pattern(r, 0));
        gk_reader_emit(r->reader, &r->reader->entry, GK_NO_SLICE);
    }
    return GK_OK;
}

gk_status gk_read_fluent(gk_reader *reader)
{
    resource r = {.reader = reader, .at = reader->text};
    gk_status status = read_entries(&r);
    gk_buffer_free(&r.key);
    return status;
}
