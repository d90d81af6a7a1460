/* Dividing a row of symbols into lines that fit a width. Each line takes as much as it can. */
#include "text/wrap.h"

#include <stdlib.h>
#include <string.h>

#include "text/clusters.h"

enum { SOFT_HYPHEN = 0xAD };

typedef struct wrapper {
    const gk_symbol *symbols;
    size_t count;
    const gk_wrapping *how;
    const bool *may_break; /* by Unicode's rules; NULL until a line needs them */
} wrapper;

/* A line that is being measured. */
typedef struct pen {
    const gk_advances *font;
    const gk_glyph *previous;
    unsigned level;
    int64_t x, width; /* `width` leaves out the spaces at the end */
} pen;

/* Right-to-left symbols will have other neighbours, so they are not kerned here. */
static inline void advance(pen *p, gk_symbol symbol)
{
    const gk_glyph *glyph = gk_advances_glyph(p->font, symbol.id);
    glyph = glyph ? glyph : gk_advances_glyph(p->font, 0);
    if (glyph && p->previous && symbol.level == p->level && symbol.level % 2 == 0)
        p->x += gk_advances_kerning(p->font, p->previous, glyph->id);
    p->x += glyph ? glyph->xadvance : 0;
    p->previous = glyph;
    p->level = symbol.level;
    if (symbol.id != ' ')
        p->width = p->x;
}

/* Moves the pen until `end`, a break, or a symbol that would pass `limit`. Returns that index. */
static size_t run_pen(const wrapper *w, pen *p, size_t start, size_t end, int64_t limit)
{
    for (size_t i = start; i < end; i++) {
        gk_symbol symbol = w->symbols[i];
        if (symbol.role == GK_ROLE_BREAK)
            return i;
        if (gk_is_drawn(symbol))
            advance(p, symbol);
        if (p->width > limit)
            return i;
    }
    return end;
}

static int64_t width_of(const wrapper *w, const gk_advances *font, const gk_text_line *line)
{
    pen p = {.font = font};
    run_pen(w, &p, line->start, line->end, INT64_MAX);
    if (line->needs_hyphen)
        advance(&p, (gk_symbol){.id = '-', .level = p.level});
    return p.width;
}

/* The drawn symbol before `index`, or one with the id 0 if the line has none. */
static gk_symbol drawn_before(const wrapper *w, size_t start, size_t index)
{
    while (index-- > start)
        if (gk_is_drawn(w->symbols[index]))
            return w->symbols[index];
    return (gk_symbol){0};
}

static bool hyphen_fits(const wrapper *w, size_t start, size_t end)
{
    gk_text_line line = {start, end, .needs_hyphen = true};
    for (size_t i = 0; i < w->how->rooms.count; i++) {
        const gk_room *room = &w->how->rooms.items[i];
        if (!gk_advances_glyph(room->font, '-') || width_of(w, room->font, &line) > room->width)
            return false;
    }
    return true;
}

/* The last place up to `full` where the rule allows a break, or `line->start` for none. */
static size_t last_break_point(const wrapper *w, gk_text_line *line, size_t full)
{
    enum { HYPHENS_TRIED = 8 };
    int hyphens = 0;
    for (size_t i = full; i > line->start; i--) {
        if (!gk_is_drawn(w->symbols[i]) || (w->may_break && !w->may_break[i]))
            continue;
        uint32_t before = drawn_before(w, line->start, i).id;
        if (w->may_break ? before == 0 : before != ' ')
            continue;
        bool needs_hyphen = w->how->is_for_copy && before == SOFT_HYPHEN;
        if (needs_hyphen && (++hyphens > HYPHENS_TRIED || !hyphen_fits(w, line->start, i)))
            continue;
        line->needs_hyphen = needs_hyphen;
        return i;
    }
    return line->start;
}

static bool may_cut_before(const wrapper *w, size_t start, size_t index)
{
    gk_symbol symbol = w->symbols[index];
    if (!gk_is_drawn(symbol) || symbol.id == ' ' || !drawn_before(w, start, index).id)
        return false;
    if (w->how->is_for_copy && symbol.role == GK_ROLE_SAMPLE &&
        w->symbols[index - 1].role == GK_ROLE_SAMPLE)
        return false;
    return !w->may_break || !symbol.joined;
}

/* Where to cut a word that is wider than the room. A line holds at least one unit. */
static size_t cut_point(const wrapper *w, size_t start, size_t full)
{
    for (size_t i = full; i > start; i--)
        if (may_cut_before(w, start, i))
            return i;
    size_t end = full + 1;
    while (end < w->count && w->symbols[end].role != GK_ROLE_BREAK &&
           !may_cut_before(w, start, end))
        end++;
    return end;
}

static bool ends_paragraph(const wrapper *w, size_t index)
{
    return index == w->count || w->symbols[index].role == GK_ROLE_BREAK;
}

/* `full` is the first symbol that does not fit. */
static void wrap_line(const wrapper *w, gk_text_line *line, size_t full)
{
    size_t end = last_break_point(w, line, full);
    if (end == line->start)
        end = cut_point(w, line->start, full);
    line->is_wrapped = !ends_paragraph(w, end);
    /* A tag that opens there, or the placeholder of a sample, goes to the next line. */
    while (line->is_wrapped && !gk_is_drawn(w->symbols[end - 1]) &&
           w->symbols[end - 1].role != GK_ROLE_CLOSE)
        end--;
    line->end = end;
    line->width = width_of(w, w->how->rooms.items[0].font, line);
}

/* Ends the line at the first symbol that does not fit, or else where its paragraph ends. */
static void fill_line(const wrapper *w, gk_text_line *line)
{
    line->end = w->count;
    for (size_t i = w->how->rooms.count; i-- > 0;) {
        const gk_room *room = &w->how->rooms.items[i];
        pen p = {.font = room->font};
        int64_t limit = w->how->rule == GK_WRAP_NONE ? INT64_MAX : room->width;
        line->end = run_pen(w, &p, line->start, line->end, limit);
        line->width = p.width;
    }
}

gk_status gk_wrap_symbols(const gk_symbols *symbols, const gk_wrapping *how, gk_text_lines *lines)
{
    wrapper w = {symbols->items, symbols->count, how, NULL};
    lines->list.count = 0;
    lines->width = 0;
    for (size_t start = 0; start <= w.count;) {
        gk_text_line line = {.start = start};
        fill_line(&w, &line);
        if (!ends_paragraph(&w, line.end)) {
            if (how->rule == GK_WRAP_UNICODE && !w.may_break) {
                GK_TRY(
                    gk_find_break_points(symbols, how->is_for_copy, how->language, &lines->points));
                w.may_break = lines->points.before.items;
            }
            wrap_line(&w, &line, line.end);
        }
        GK_TRY(GK_PUSH(&lines->list, line));
        lines->width = GK_MAX(lines->width, line.width);
        start = line.end + !line.is_wrapped;
    }
    return GK_OK;
}

void gk_text_lines_free(gk_text_lines *lines)
{
    free(lines->list.items);
    gk_break_points_free(&lines->points);
}

/* Where the spaces at the end of a wrapped line start. Tags may stand among them. */
static size_t start_of_spaces(const gk_symbols *symbols, const gk_text_line *line)
{
    size_t end = line->end;
    while (line->is_wrapped && end > line->start &&
           (gk_is_space(symbols->items[end - 1]) || !gk_is_drawn(symbols->items[end - 1])))
        end--;
    return end;
}

gk_status gk_insert_breaks(const gk_symbols *symbols, const gk_text_lines *lines, gk_symbols *out)
{
    out->count = 0;
    if (!GK_RESERVE(out, symbols->count + 2 * lines->list.count))
        return GK_NO_MEMORY;
    for (size_t number = 0; number < lines->list.count; number++) {
        const gk_text_line *line = &lines->list.items[number];
        size_t spaces = start_of_spaces(symbols, line);
        for (size_t i = line->start; i < line->end; i++) {
            gk_symbol symbol = symbols->items[i];
            if (line->needs_hyphen && i + 1 == spaces)
                symbol.id = symbol.letter = '-';
            if (i < spaces || symbol.role != GK_ROLE_CHAR)
                out->items[out->count++] = symbol;
        }
        if (line->is_wrapped)
            out->items[out->count++] = (gk_symbol){.id = GK_NEW_BREAK, .role = GK_ROLE_BREAK};
        else if (line->end < symbols->count)
            out->items[out->count++] = symbols->items[line->end];
    }
    return GK_OK;
}

void gk_write_drawn(const gk_symbols *symbols, const gk_text_lines *lines, gk_buffer *text)
{
    for (size_t number = 0; number < lines->list.count; number++) {
        const gk_text_line *line = &lines->list.items[number];
        gk_buffer_add_text(text, number ? "\n" : "");
        for (size_t i = line->start, end = start_of_spaces(symbols, line); i < end; i++)
            if (gk_is_drawn(symbols->items[i]))
                gk_buffer_add_utf8(text, symbols->items[i].id);
    }
}

gk_status gk_wrap_text(const gk_descriptor *font, const char *text, int32_t width, gk_wrap rule,
                       gk_buffer *out)
{
    gk_advances advances;
    gk_parts parts = {0};
    gk_symbols symbols = {0};
    gk_text_lines lines = {0};
    gk_wrapping how = {{&(gk_room){&advances, width}, 1}, .rule = rule};
    gk_status status = gk_advances_index(font, &advances);
    if (status == GK_OK)
        status = gk_parts_split(&(gk_string_rules){0}, (gk_slice){text, strlen(text)},
                                (gk_format_parts){0}, &parts);
    if (status == GK_OK)
        status = gk_symbols_of(&parts, &symbols);
    gk_mark_clusters(&symbols);
    if (status == GK_OK)
        status = gk_wrap_symbols(&symbols, &how, &lines);
    if (status == GK_OK)
        gk_write_drawn(&symbols, &lines, out);
    gk_text_lines_free(&lines);
    free(symbols.items);
    gk_parts_free(&parts);
    gk_advances_free(&advances);
    return gk_worse(status, gk_buffer_status(out));
}
