/* CSV and TSV as spreadsheets save them: any separator, and perhaps a title above the header. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "strings/readers/readers.h"
#include "strings/table/headers.h"

typedef struct cell {
    const char *from, *to; /* inside the quotes, where a quote is still doubled */
    bool is_quoted;
} cell;

typedef struct table {
    gk_reader *reader;
    char separator;
    const char *at;
    GK_ARRAY(cell) row;
    const char *fault; /* where the last row is broken, or NULL */
    const char *fault_message;
    size_t key_column, id_column;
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
        *out = (cell){open + 1, close, true};
        t->at = after;
        return true;
    }
    /* Tab-separated files are often written with no quoting at all, and a line of dialogue may
     * well start with a quote. With other separators, the cell is taken as unquoted only when
     * its second quote comes before the next separator. */
    const char stops[] = {t->separator, '\n', '\0'};
    if (t->separator != '\t' && (!close || close > open + strcspn(open, stops))) {
        t->fault = open;
        t->fault_message = "this cell starts with a quote, but does not end with one; close it, "
                           "and write each quote inside it as \"\"";
    }
    return false;
}

_Static_assert(GK_MAX_COLUMNS == 1024, "a message gives this number");

/* Reads the row at t->at, or sets t->fault. Empty cells past GK_MAX_COLUMNS are dropped. */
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
            next = (cell){start, start + strcspn(start, stops), false};
            t->at = next.to;
        }
        if (t->row.count < GK_MAX_COLUMNS) {
            GK_TRY(GK_PUSH(&t->row, next));
        } else if (next.to > next.from) {
            t->fault = next.from;
            t->fault_message = "this row has more cells than the limit of 1024; remove the columns "
                               "that you do not need";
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

static gk_slice text_in(const table *t, size_t column)
{
    return column < t->row.count ? GK_SLICE(t->row.items[column].from, t->row.items[column].to)
                                 : GK_NO_SLICE;
}

static gk_status copy_row(const table *t, gk_arena *arena, gk_headers *headers)
{
    const char **copies = gk_arena_alloc(arena, t->row.count, sizeof *copies);
    if (!copies)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < t->row.count; i++) {
        copies[i] = gk_header_copy(text_in(t, i), arena);
        if (!copies[i])
            return GK_NO_MEMORY;
    }
    *headers = (gk_headers){copies, t->row.count};
    return GK_OK;
}

/* Finds the header under t->separator. The score is highest for a sure header, and then for
 * rows that are as wide as their header. */
static gk_status try_layout(table *t, gk_arena *arena, layout *out)
{
    *out = (layout){.separator = t->separator, .header = t->at};
    size_t width = 0;
    gk_header_search search = {0};
    for (int rows = 0; rows < GK_HEADER_ROWS_TRIED && *t->at && !t->fault;) {
        const char *start = t->at;
        GK_TRY(read_row(t));
        size_t filled = t->fault ? 0 : count_filled(t);
        if (!filled)
            continue;
        rows++;
        if (!search.is_sure) {
            gk_headers cells;
            GK_TRY(copy_row(t, arena, &cells));
            if (gk_header_search_offer(&search, &cells, filled)) {
                out->header = start;
                out->score = search.is_sure ? GK_HEADER_ROWS_TRIED : 0;
                width = t->row.count;
            }
        }
        out->score += width > 1 && t->row.count == width;
    }
    return GK_OK;
}

/* Tries each of `separators` from t->at on, and sets t->separator to the best. t->at stays. */
static gk_status find_layout(table *t, const char *separators, layout *best)
{
    const char *start = t->at;
    gk_arena arena = {0};
    gk_status status = GK_OK;
    *best = (layout){.separator = *separators, .header = start, .score = -1};
    for (; *separators && status == GK_OK; separators++) {
        layout tried;
        t->separator = *separators;
        status = try_layout(t, &arena, &tried);
        if (tried.score > best->score)
            *best = tried;
        t->at = start;
        t->fault = NULL;
    }
    t->separator = best->separator;
    gk_arena_free(&arena);
    return status;
}

static void emit_cell(gk_reader *reader, cell c)
{
    const char *from = c.from, *quote;
    while (c.is_quoted && (quote = memchr(from, '"', (size_t)(c.to - from)))) {
        gk_entry_add_written(&reader->entry, from, quote + 1);
        from = quote + 2;
    }
    gk_entry_add_written(&reader->entry, from, c.to);
    gk_reader_emit(reader, &reader->entry, GK_SLICE(c.from - c.is_quoted, c.to + c.is_quoted));
}

static void emit_row(table *t, bool is_body)
{
    gk_reader *reader = t->reader;
    gk_table *found = &reader->file->table;
    found->column_count = GK_MAX(found->column_count, t->row.count);
    gk_reader_set_row_keys(reader, text_in(t, t->key_column),
                           t->id_column ? text_in(t, t->id_column) : GK_NO_SLICE);
    reader->next.in_head = !is_body;
    for (size_t i = 0; i < t->row.count; i++) {
        cell next = t->row.items[i];
        if (next.from == next.to)
            continue;
        if (is_body && i >= found->headers.count && !found->extra_cell.line)
            found->extra_cell = gk_reader_place(reader, next.from);
        reader->next.column = i;
        emit_cell(reader, next);
    }
}

static gk_status read_rows(table *t, const char *separators)
{
    gk_string_file *file = t->reader->file;
    /* Excel takes the separator from a first line such as `sep=;`. */
    char declared[2] = {0};
    if (gk_starts_with(t->at, "sep=") && t->at[4] > 0 && !strchr("\" \n", t->at[4]) &&
        t->at[5] == '\n') {
        declared[0] = t->at[4];
        t->at += 6;
    }
    layout found;
    GK_TRY(find_layout(t, declared[0] ? declared : separators, &found));
    while (*t->at) {
        const char *start = t->at;
        GK_TRY(read_row(t));
        if (t->fault)
            return gk_reader_error(t->reader, t->fault, "%s", t->fault_message);
        if (start == found.header && count_filled(t)) {
            GK_TRY(copy_row(t, &file->arena, &file->table.headers));
            file->table.header_place = gk_reader_place(t->reader, start);
            file->table.header_place.column = 0;
            t->key_column = gk_key_column(&file->table.headers);
            t->id_column = gk_id_column(&file->table.headers);
        }
        emit_row(t, start > found.header);
    }
    return GK_OK;
}

static gk_status read_table(gk_reader *reader, const char *separators)
{
    table t = {.reader = reader, .at = reader->text};
    reader->file->is_table = true;
    reader->text_state = GK_TEXT_RAW;
    gk_status status = read_rows(&t, separators);
    free(t.row.items);
    return status;
}

gk_status gk_read_csv(gk_reader *reader)
{
    return read_table(reader, ",;\t");
}

gk_status gk_read_tsv(gk_reader *reader)
{
    return read_table(reader, "\t,;");
}
