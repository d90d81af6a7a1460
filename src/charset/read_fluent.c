/* Fluent: the text of messages, terms, attributes and variants, and literals in placeables. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "charset/readers.h"
#include "syntax/json.h"

typedef struct resource {
    gk_scan *scan;
    const char *at;
    gk_buffer key; /* `message.attribute` */
} resource;

static size_t read_escape(const char *at, uint32_t *codepoint)
{
    if (at[1] != 'U')
        return gk_json_escape(at, codepoint);
    *codepoint = 0;
    for (int i = 2; i < 8; i++) {
        if (gk_hex_digit(at[i]) < 0)
            return 0;
        *codepoint = *codepoint * 16 + (uint32_t)gk_hex_digit(at[i]);
    }
    return gk_is_scalar(*codepoint) ? 8 : 0;
}

static const char *skip_name(const char *at)
{
    while (gk_is_digit(*at) || (gk_lower(*at) >= 'a' && gk_lower(*at) <= 'z') || *at == '_' ||
           *at == '-')
        at++;
    return at;
}

static gk_status read_placeable(resource *r, int depth);

/* Reads text up to the next entry, attribute or variant, or the brace that closes a selection. */
static gk_status read_pattern(resource *r, int depth)
{
    for (;;) {
        const char *start = r->at + strspn(r->at, " ");
        r->at = start + strcspn(start, "{}\n");
        gk_scan_text(r->scan, start, r->at);
        gk_scan_break(r->scan);
        if (*r->at == '{') {
            GK_TRY(read_placeable(r, depth + 1));
            continue;
        }
        if (*r->at == '}' && !depth)
            return gk_scan_error(r->scan, r->at, "this brace closes nothing; write {\"}\"}");
        if (*r->at != '\n')
            return GK_OK;
        r->at += strspn(r->at, " \t\n");
        bool indented = r->at[-1] != '\n' || *r->at == '{';
        if (!indented || strchr("[*.}", *r->at))
            return GK_OK;
    }
}

/* Reads the variants after `->`, up to the closing brace. */
static gk_status read_variants(resource *r, int depth)
{
    for (r->at += strspn(r->at, " \t\n"); *r->at && *r->at != '}';) {
        const char *key = r->at + (*r->at == '*');
        const char *close = key + strcspn(key, "]\n");
        if (*key != '[' || *close != ']')
            return gk_scan_error(r->scan, r->at, "expected a variant such as *[other], or }");
        r->at = close + 1;
        GK_TRY(read_pattern(r, depth));
    }
    return GK_OK;
}

static gk_status read_literal(resource *r)
{
    const char *open = r->at, *close = gk_closing_quote(open, false);
    if (!close)
        return gk_scan_error(r->scan, open, "this string has no closing quote on its line");
    r->at = close + 1;
    return gk_scan_escaped(r->scan, open + 1, close, read_escape);
}

/* Literals are taken even as arguments, since a term or a function may show them. */
static gk_status read_placeable(resource *r, int depth)
{
    const char *open = r->at++;
    if (depth > GK_MAX_FILE_DEPTH)
        return gk_error(r->scan->diag, gk_scan_place(r->scan, open), "limit",
                        "nested deeper than the limit of %d levels", GK_MAX_FILE_DEPTH);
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
            gk_scan_text(r->scan, start, r->at);
        } else if (skip_name(start) > start) {
            r->at = skip_name(start);
            r->at -= r->at[-1] == '-' && *r->at == '>';
        } else if (*start && strchr(" \t\n$.,:()", *start)) {
            r->at++;
        } else {
            return gk_scan_error(r->scan, open,
                                 "this brace opens no placeable that closes; for a brace in text, "
                                 "write {\"{\"}");
        }
    }
    r->at++;
    gk_scan_break(r->scan);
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
            return gk_scan_error(r->scan, start,
                                 "expected `name = text`; further lines of a text are indented, "
                                 "and do not start with [, * or a dot");
        gk_buffer_resize(&r->key, is_attribute ? message_size : 0);
        gk_buffer_add(&r->key, start, (size_t)(end - start));
        GK_TRY(gk_buffer_status(&r->key));
        message_size = is_attribute ? message_size : r->key.size;
        gk_scan_entry(r->scan, (gk_slice){r->key.bytes, r->key.size}, GK_NO_SLICE);
        r->at++;
        GK_TRY(read_pattern(r, 0));
    }
    return GK_OK;
}

gk_status gk_read_fluent(gk_scan *scan)
{
    resource r = {.scan = scan, .at = scan->text};
    gk_status status = read_entries(&r);
    gk_buffer_free(&r.key);
    return status;
}
