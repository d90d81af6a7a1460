/* A quick reader for plain XML. A function returns NULL where the XML is not plain. */
#include "syntax/xml_plain.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

enum { DEEPEST = 32, MOST_ATTRIBUTES = 32, TAG_ROOM = 4096 };

/* A start tag's name and attributes, copied so that a NUL can follow each. */
typedef struct tag {
    char text[TAG_ROOM];
    const char *attributes[2 * MOST_ATTRIBUTES + 1];
    size_t name_size;
    bool is_empty;
} tag;

typedef struct open_element {
    const char *name; /* in the document */
    size_t size;
} open_element;

/* Reads the reference at an ampersand, and returns what follows it. */
static const char *read_reference(const char *at, uint32_t *codepoint)
{
    static const char *const names[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    if (at[1] == '#') {
        bool is_hex = at[2] == 'x';
        at += 2 + is_hex;
        at += gk_read_digits(at, is_hex ? 16 : 10, 8, codepoint);
        bool is_allowed =
            *codepoint >= ' ' || *codepoint == '\n' || *codepoint == '\r' || *codepoint == '\t';
        return *at == ';' && is_allowed && gk_is_scalar(*codepoint) ? at + 1 : NULL;
    }
    for (size_t i = 0; i < GK_COUNT(names); i++) {
        if (gk_starts_with(at, names[i])) {
            *codepoint = (uint32_t) "<>&\"'"[i];
            return at + strlen(names[i]);
        }
    }
    return NULL;
}

/* These two copy to *to, which they move on, and return what follows in the document. They leave
 * room for a few more bytes before `end`. */
static inline const char *copy_name(const char *at, char **to, const char *end)
{
    if (!gk_is_letter(*at))
        return NULL;
    char *next = *to;
    while (next < end &&
           (gk_is_letter(*at) || (*at >= '-' && *at <= ':' && *at != '/') || *at == '_'))
        *next++ = *at++;
    *next = '\0';
    *to = next + 1;
    return next < end ? at : NULL;
}

static const char *copy_value(const char *at, char **to, const char *end)
{
    char quote = *at++, *next = *to;
    if (quote != '"' && quote != '\'')
        return NULL;
    while (*at != quote) {
        uint32_t codepoint;
        if (next >= end || (unsigned char)*at < ' ' || *at == '<')
            return NULL;
        if (*at != '&')
            *next++ = *at++;
        else if ((at = read_reference(at, &codepoint)))
            next += gk_utf8_encode(codepoint, next);
        else
            return NULL;
    }
    *next = '\0';
    *to = next + 1;
    return at + 1;
}

/* `at` follows the `<`. */
static const char *read_start_tag(const char *at, tag *out)
{
    char *to = out->text;
    const char *end = out->text + TAG_ROOM - 8;
    const char **attribute = out->attributes;
    at = copy_name(at, &to, end);
    out->name_size = (size_t)(to - out->text) - 1;
    while (at) {
        const char *next = gk_skip_blanks(at);
        out->is_empty = *next == '/';
        if (next[out->is_empty] == '>') {
            *attribute = NULL;
            return next + out->is_empty + 1;
        }
        if (next == at || attribute == &out->attributes[GK_COUNT(out->attributes) - 1])
            return NULL;
        *attribute++ = to;
        at = copy_name(next, &to, end);
        *attribute++ = to;
        at = at && *at == '=' ? copy_value(at + 1, &to, end) : NULL;
    }
    return NULL;
}

/* Hands over the next piece of text. XML makes LF of CRLF and of CR. */
static const char *read_text(gk_plain_xml *p, gk_status *status)
{
    const char *text = p->at, *end = text;
    while (((unsigned char)*end >= ' ' && *end != '<' && *end != '&') || *end == '\n' ||
           *end == '\t')
        end++;
    size_t size = (size_t)(end - text);
    char character[4];
    if (!size) {
        uint32_t codepoint = '\n';
        end = *text == '&'    ? read_reference(text, &codepoint)
              : *text == '\r' ? text + 1 + (text[1] == '\n')
                              : NULL;
        size = end ? gk_utf8_encode(codepoint, character) : 0;
        text = character;
    }
    if (end && p->handlers->text)
        *status = p->handlers->text(p->context, p->xml, text, size);
    return end;
}

static gk_status close_element(gk_plain_xml *p, const char *name)
{
    --*p->depth;
    p->tag_count++;
    return p->handlers->close ? p->handlers->close(p->context, p->xml, name) : GK_OK;
}

/* Hands over the start tag or the end tag at p->at. */
static const char *read_tag(gk_plain_xml *p, open_element *open, tag *found, gk_status *status)
{
    const char *name = p->at + 1;
    if (*name == '/' && *p->depth) {
        open_element last = open[*p->depth - 1];
        size_t size = 0;
        for (name++; size < last.size && name[size] == last.name[size]; size++)
            found->text[size] = name[size];
        if (size < last.size || name[size] != '>')
            return NULL;
        found->text[size] = '\0';
        *status = close_element(p, found->text);
        return name + size + 1;
    }
    const char *end = *p->depth < DEEPEST ? read_start_tag(name, found) : NULL;
    if (!end)
        return NULL;
    if (p->handlers->open)
        *status = p->handlers->open(p->context, p->xml, found->text, found->attributes);
    open[(*p->depth)++] = (open_element){name, found->name_size};
    p->tag_count++;
    if (found->is_empty && *status == GK_OK)
        *status = close_element(p, found->text);
    return end;
}

/* Passes over a byte order mark, and over a declaration of UTF-8 in its usual spellings. */
static const char *skip_declaration(const char *text)
{
    static const char *const parts[] = {" version=\"1.0\"",    " version='1.0'",
                                        " encoding=\"UTF-8\"", " encoding='UTF-8'",
                                        " encoding=\"utf-8\"", " encoding='utf-8'",
                                        " standalone=\"yes\"", " standalone='yes'",
                                        " standalone=\"no\"",  " "};
    text += gk_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    if (!gk_starts_with(text, "<?xml version"))
        return text;
    const char *at = text + strlen("<?xml");
    for (size_t i = 0; i < GK_COUNT(parts); i++)
        at += gk_starts_with(at, parts[i]) ? strlen(parts[i]) : 0;
    return gk_starts_with(at, "?>") ? at + 2 : text;
}

gk_status gk_plain_xml_read(gk_plain_xml *plain, const char *text, size_t size)
{
    plain->at = gk_skip_blanks(skip_declaration(text));
    if (*plain->at != '<' || gk_utf8_check(text, size) < size)
        return GK_OK;
    open_element open[DEEPEST] = {{0}};
    tag found;
    gk_status status = GK_OK;
    do {
        const char *next =
            *plain->at == '<' ? read_tag(plain, open, &found, &status) : read_text(plain, &status);
        if (!next)
            return GK_OK;
        plain->at = next;
    } while (status == GK_OK && *plain->depth);
    plain->is_done = gk_skip_blanks(plain->at) == text + size;
    return status;
}
