/* CSV and TSV as spreadsheets save them: any separator, and perhaps a title above the header. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "charset/columns.h"
#include "charset/readers.h"

enum {
    MAX_COLUMNS = 1024,
    ROWS_TRIED = 20,      /* for the header, not counting blank ones */
    LONGEST_HEADER = 200, /* bytes */
};

typedef struct cell {
    const char *from, *to; /* inside the quotes, where a quote is still doubled */
} cell;

typedef struct table {
    gk_scan *scan;
    char separator;
    const char *at;
    GK_ARRAY(cell) row;
    const char *fault; /* where the last row broke off, or NULL */
    const char *why;
} table;

/* A guess at the separator, and where the header is under it. */
typedef struct layout {
    char separator;
    const char *header;
    int score;
} layout;

/* Whether two quotes in a tab-separated file have the end of a cell and of a row between them. */
static bool spans_rows(const char *open, const char *close)
{
    size_t size = (size_t)(close - open);
    return memchr(open, '\t', size) && memchr(open, '\n', size);
}

/* Reads a cell that opens with the quote at `open`. False when it does not end like one. */
static bool read_quoted(table *t, const char *open, cell *out)
{
    const char *close = strchr(open + 1, '"');
    while (close && close[1] == '"')
        close = strchr(close + 2, '"');
    const char *after = close ? close + 1 + strspn(close + 1, " ") : NULL;
    if (after && (*after == t->separator || *after == '\n' || !*after) &&
        !(t->separator == '\t' && spans_rows(open, close))) {
        *out = (cell){open + 1, close};
        t->at = after;
        return true;
    }
    /* Tab-separated files are often written with no quoting at all, and a line of dialogue may
     * well start with a quote. Elsewhere that is only safe when the quote closes in its cell. */
    const char stops[] = {t->separator, '\n', '\0'};
    if (t->separator != '\t' && (!close || close > open + strcspn(open, stops))) {
        t->fault = open;
        t->why = "this cell's opening quote has no closing one at its end; inside a quoted cell, "
                 "a quote is written \"\"";
    }
    return false;
}

/* Reads the row at t->at, or sets t->fault. Empty cells past MAX_COLUMNS are dropped. */
static gk_status read_row(table *t)
{
    const char stops[] = {t->separator, '\n', '\0'};
    t->row.count = 0;
    for (bool more = true; more && !t->fault;) {
        const char *start = t->at;
        while (*start == ' ')
            start++;
        cell next;
        if (*start != '"' || !read_quoted(t, start, &next)) {
            next = (cell){start, start + strcspn(start, stops)};
            t->at = next.to;
        }
        if (t->row.count < MAX_COLUMNS) {
            GK_TRY(GK_PUSH(&t->row, next));
        } else if (next.to > next.from) {
            t->fault = next.from;
            t->why = "this row has more cells than the limit of 1024";
        }
        more = *t->at == t->separator;
        t->at += *t->at != '\0';
    }
    return GK_OK;
}

static size_t count_filled(const table *t)
{
    size_t count = 0;
    for (size_t i = 0; i < t->row.count; i++)
        count += t->row.items[i].to > t->row.items[i].from;
    return count;
}

static gk_slice trimmed(cell c)
{
    while (c.from < c.to && strchr(" \t\n", *c.from))
        c.from++;
    while (c.from < c.to && strchr(" \t\n", c.to[-1]))
        c.to--;
    return GK_SLICE(c.from, c.to);
}

static gk_status copy_row(const table *t, gk_arena *arena, gk_headers *headers)
{
    headers->count = 0;
    for (size_t i = 0; i < t->row.count; i++) {
        gk_slice slice = trimmed(t->row.items[i]);
        size_t size = gk_utf8_check(slice.text, GK_MIN(slice.size, LONGEST_HEADER));
        const char *copy = gk_arena_copy(arena, slice.text, size);
        GK_TRY(copy ? GK_PUSH(headers, copy) : GK_NO_MEMORY);
    }
    return GK_OK;
}

/* Finds the header under t->separator. A title mostly has fewer filled cells than the header.
 * The score is highest for a sure header, and then for rows that are as wide as their header. */
static gk_status try_layout(table *t, gk_arena *arena, gk_headers *cells, layout *out)
{
    *out = (layout){.separator = t->separator, .header = t->at};
    size_t most_filled = 0, width = 0;
    bool sure = false;
    for (int rows = 0; rows < ROWS_TRIED && *t->at && !t->fault;) {
        const char *start = t->at;
        GK_TRY(read_row(t));
        size_t filled = t->fault ? 0 : count_filled(t);
        if (!filled)
            continue;
        rows++;
        filled += t->row.items[0].from == t->row.items[0].to; /* the keys need no header */
        if (!sure) {
            GK_TRY(copy_row(t, arena, cells));
            bool is_widest = filled > most_filled;
            sure = is_widest ? cells->count > 1 && gk_is_header(cells)
                             : gk_names_keys_and_language(cells);
            if (sure || (is_widest && most_filled < 2)) {
                out->header = start;
                out->score = sure ? ROWS_TRIED : 0;
                width = t->row.count;
            }
            most_filled = GK_MAX(most_filled, filled);
        }
        out->score += width > 1 && t->row.count == width;
    }
    return GK_OK;
}

/* Tries each of `separators` from t->at on, and leaves the table there with the best of them. */
static gk_status find_layout(table *t, const char *separators, layout *best)
{
    const char *start = t->at;
    gk_arena arena = {0};
    gk_headers cells = {0};
    gk_status status = GK_OK;
    *best = (layout){.separator = *separators, .header = start, .score = -1};
    for (; *separators && status == GK_OK; separators++) {
        layout tried;
        t->separator = *separators;
        status = try_layout(t, &arena, &cells, &tried);
        if (tried.score > best->score)
            *best = tried;
        t->at = start;
        t->fault = NULL;
    }
    t->separator = best->separator;
    free(cells.items);
    gk_arena_free(&arena);
    return status;
}

static void take_row(table *t, size_t key_column, bool is_body)
{
    gk_scan *scan = t->scan;
    gk_digest *digest = scan->digest;
    gk_scan_entry(scan, key_column < t->row.count ? trimmed(t->row.items[key_column]) : GK_NO_SLICE,
                  GK_NO_SLICE);
    for (size_t i = 0; i < t->row.count; i++) {
        cell next = t->row.items[i];
        if (is_body && i >= digest->headers.count && next.to > next.from && !digest->surplus.line)
            digest->surplus = gk_scan_place(scan, next.from);
        gk_scan_part(scan, is_body ? gk_body_part(i) : gk_head_part(i));
        gk_scan_both_ways(scan, next.from, next.to);
    }
}

static gk_status read_rows(table *t, const char *separators)
{
    gk_digest *digest = t->scan->digest;
    /* Excel takes the separator from a first line such as `sep=;`. */
    char declared[2] = {0};
    if (gk_starts_with(t->at, "sep=") && t->at[4] > 0 && !strchr("\" \n", t->at[4]) &&
        t->at[5] == '\n') {
        declared[0] = t->at[4];
        t->at += 6;
    }
    layout found;
    GK_TRY(find_layout(t, declared[0] ? declared : separators, &found));
    size_t key_column = 0;
    while (*t->at) {
        const char *start = t->at;
        GK_TRY(read_row(t));
        if (t->fault)
            return gk_scan_error(t->scan, t->fault, t->why);
        if (start == found.header && count_filled(t)) {
            GK_TRY(copy_row(t, &digest->arena, &digest->headers));
            digest->header_line = gk_scan_place(t->scan, start).line;
            key_column = gk_key_column(&digest->headers);
        }
        take_row(t, key_column, start > found.header);
    }
    return GK_OK;
}

static gk_status read_table(gk_scan *scan, const char *separators)
{
    table t = {.scan = scan, .at = scan->text};
    scan->digest->is_table = true;
    gk_status status = read_rows(&t, separators);
    gk_scan_break(scan);
    free(t.row.items);
    return status;
}

gk_status gk_read_csv(gk_scan *scan)
{
    return read_table(scan, ",;\t");
}

gk_status gk_read_tsv(gk_scan *scan)
{
    return read_table(scan, "\t,;");
}
