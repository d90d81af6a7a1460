/* Turning a string's parts into symbols, and symbols back into text. */
#include "text/symbols.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "strings/copy.h"
#include "text/case.h"

/* `out` has room for one symbol for each byte. */
static void add_characters(gk_slice text, gk_role role, gk_symbols *out)
{
    for (const char *at = text.text, *end = at + text.size; at < end;) {
        uint32_t codepoint;
        at += gk_utf8_decode(at, end, &codepoint);
        out->items[out->count++] = (gk_symbol){codepoint, role, .letter = codepoint};
    }
}

gk_status gk_symbols_of(const gk_parts *parts, gk_symbols *out)
{
    static const gk_role roles[] = {
        [GK_PART_BREAK] = GK_ROLE_BREAK,       [GK_PART_PLACEHOLDER] = GK_ROLE_PART,
        [GK_PART_LONE_TAG] = GK_ROLE_PART,     [GK_PART_OPENING_TAG] = GK_ROLE_OPEN,
        [GK_PART_CLOSING_TAG] = GK_ROLE_CLOSE,
    };
    out->count = 0;
    for (size_t i = 0; i < parts->list.count; i++) {
        const gk_part *part = &parts->list.items[i];
        if (!GK_RESERVE(out, part->written.size + part->shown.size + 1))
            return GK_NO_MEMORY;
        if (part->kind == GK_PART_TEXT) {
            add_characters(part->written, GK_ROLE_CHAR, out);
            continue;
        }
        out->items[out->count++] = (gk_symbol){.id = (unsigned)i, .role = roles[part->kind]};
        add_characters((gk_slice){&part->prefix, part->prefix != '\0'}, GK_ROLE_SAMPLE, out);
        if (part->shown.size && roles[part->kind] == GK_ROLE_PART)
            add_characters(part->shown, GK_ROLE_SAMPLE, out);
    }
    return GK_OK;
}

/* ---- Letter case ---- */

typedef struct case_change {
    gk_case wanted;
    const char *language;
    gk_buffer before, after;
    gk_symbols changed; /* `after` as symbols */
} case_change;

static bool has_case(gk_symbol symbol)
{
    return symbol.role == GK_ROLE_CHAR || symbol.role == GK_ROLE_SAMPLE;
}

static gk_status change_run(case_change *c, const gk_symbol *run, size_t count)
{
    gk_buffer_resize(&c->before, 0);
    gk_buffer_resize(&c->after, 0);
    for (size_t i = 0; i < count; i++)
        gk_buffer_add_utf8(&c->before, run[i].id);
    gk_change_case(gk_buffer_text(&c->before), c->before.size, c->wanted, c->language, &c->after);
    c->changed.count = 0;
    if (c->before.failed || c->after.failed || !GK_RESERVE(&c->changed, c->after.size))
        return GK_NO_MEMORY;
    add_characters((gk_slice){gk_buffer_text(&c->after), c->after.size}, GK_ROLE_SAMPLE,
                   &c->changed);
    return GK_OK;
}

static gk_status add_changed(gk_symbol symbol, const gk_symbol *shown, size_t count,
                             gk_symbols *out)
{
    if (count == 1 && shown->id == symbol.id)
        return GK_PUSH(out, symbol);
    if (symbol.role == GK_ROLE_CHAR) {
        symbol.role = GK_ROLE_OTHER_CASE;
        GK_TRY(GK_PUSH(out, symbol));
    }
    for (size_t i = 0; i < count; i++)
        GK_TRY(GK_PUSH(out, (gk_symbol){shown[i].id, GK_ROLE_SAMPLE, symbol.level, symbol.joined,
                                        shown[i].letter}));
    return GK_OK;
}

/* Some mappings depend on the letters around, so the whole run is changed at once. Only where that
 * changes its length, as with ß, is each letter changed alone. */
static gk_status add_run(case_change *c, const gk_symbol *run, size_t count, gk_symbols *out)
{
    GK_TRY(change_run(c, run, count));
    bool keeps_length = c->changed.count == count;
    for (size_t i = 0; i < count; i++) {
        if (!keeps_length)
            GK_TRY(change_run(c, &run[i], 1));
        GK_TRY(keeps_length ? add_changed(run[i], &c->changed.items[i], 1, out)
                            : add_changed(run[i], c->changed.items, c->changed.count, out));
    }
    return GK_OK;
}

gk_status gk_symbols_change_case(const gk_symbols *symbols, gk_case wanted, const char *language,
                                 gk_symbols *out)
{
    case_change c = {.wanted = wanted, .language = language};
    gk_status status = GK_OK;
    out->count = 0;
    for (size_t start = 0, end; start < symbols->count && status == GK_OK; start = end) {
        const gk_symbol *first = &symbols->items[start];
        for (end = start + 1; has_case(*first) && end < symbols->count; end++)
            if (!has_case(symbols->items[end]))
                break;
        status = has_case(*first) ? add_run(&c, first, end - start, out) : GK_PUSH(out, *first);
    }
    gk_buffer_free(&c.before);
    gk_buffer_free(&c.after);
    free(c.changed.items);
    return status;
}

/* ---- Writing ---- */

static void write_part(const gk_part *part, gk_buffer *text)
{
    if (part->is_format_tag)
        gk_buffer_add_byte(text, GK_RAW_MARK);
    gk_buffer_add(text, part->written.text, part->written.size);
    if (part->is_format_tag)
        gk_buffer_add_byte(text, GK_RAW_MARK);
}

void gk_symbols_write(const gk_symbols *symbols, const gk_parts *parts, const char *newline,
                      gk_buffer *text)
{
    for (size_t i = 0; i < symbols->count; i++) {
        gk_symbol symbol = symbols->items[i];
        if (symbol.role == GK_ROLE_BREAK && symbol.id == GK_NEW_BREAK)
            gk_buffer_add_text(text, newline);
        else if (symbol.role >= GK_ROLE_PART)
            write_part(&parts->list.items[symbol.id], text);
        else if (symbol.role != GK_ROLE_SAMPLE)
            gk_buffer_add_utf8(text, symbol.id);
    }
}
