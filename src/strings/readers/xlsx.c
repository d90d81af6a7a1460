/* Excel's workbooks: each sheet is a table, with a header that is found as in CSV. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "strings/readers/readers.h"
#include "strings/table/headers.h"
#include "strings/workbook/workbook.h"

enum { MOST_COLUMNS = 32768 }; /* in all the sheets that are read */

/* Goes down a sheet, and knows which merged cells reach into the current row. */
typedef struct row_walk {
    const gk_workbook *book;
    const gk_sheet *sheet;
    size_t width;
    const gk_cell *cells; /* of the current row */
    size_t count;
    size_t next_cell, next_merge;
    struct {
        const gk_merge *merge; /* the last that began in or above this row, or NULL */
        gk_slice text;
    } * columns;
} row_walk;

static gk_slice text_of(const row_walk *w, const gk_cell *cell)
{
    return (gk_slice){gk_buffer_text(&w->book->text) + cell->text.start,
                      cell->text.end - cell->text.start};
}

/* Empty when the current row has no such cell. */
static gk_slice text_in_column(const row_walk *w, size_t column)
{
    size_t low = 0, high = w->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (w->cells[middle].column < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low < w->count && w->cells[low].column == column ? text_of(w, &w->cells[low])
                                                            : GK_NO_SLICE;
}

static bool next_row(row_walk *w)
{
    const gk_sheet *sheet = w->sheet;
    if (w->next_cell == sheet->cells.count)
        return false;
    w->cells = &sheet->cells.items[w->next_cell];
    uint32_t row = w->cells->row;
    for (w->count = 0; w->next_cell < sheet->cells.count && w->cells[w->count].row == row;
         w->next_cell++)
        w->count++;
    for (; w->next_merge < sheet->merges.count; w->next_merge++) {
        const gk_merge *merge = &sheet->merges.items[w->next_merge];
        if (merge->first_row > row)
            break;
        gk_slice text =
            merge->first_row == row ? text_in_column(w, merge->first_column) : GK_NO_SLICE;
        for (size_t i = merge->first_column; i <= merge->last_column && i < w->width; i++) {
            w->columns[i].merge = merge;
            w->columns[i].text = text;
        }
    }
    return true;
}

/* The merged cells that hide this cell of the current row, or NULL. */
static const gk_merge *merge_over(const row_walk *w, size_t column)
{
    const gk_merge *merge = w->columns[column].merge;
    uint32_t row = w->cells->row;
    bool is_inside = merge && row <= merge->last_row;
    return is_inside && (row != merge->first_row || column != merge->first_column) ? merge : NULL;
}

/* What a reader of the sheet sees in a column of the current row. */
static gk_slice shown_in(const row_walk *w, size_t column)
{
    return merge_over(w, column) ? w->columns[column].text : text_in_column(w, column);
}

static gk_status start_walk(const gk_workbook *book, const gk_sheet *sheet, size_t width,
                            gk_arena *arena, row_walk *w)
{
    *w = (row_walk){.book = book, .sheet = sheet, .width = width};
    w->columns = gk_arena_alloc(arena, width, sizeof *w->columns);
    return w->columns ? GK_OK : GK_NO_MEMORY;
}

/* With `spread`, merged cells give their text to each of their columns. */
static gk_status copy_row(const row_walk *w, bool spread, gk_arena *arena, const char **copies)
{
    for (size_t i = 0; i < w->width; i++) {
        copies[i] =
            gk_header_copy(spread || !merge_over(w, i) ? shown_in(w, i) : GK_NO_SLICE, arena);
        if (!copies[i])
            return GK_NO_MEMORY;
    }
    return GK_OK;
}

static gk_status find_header(row_walk *w, gk_arena *scratch, gk_arena *kept, gk_table *table,
                             const char **headers)
{
    const char **cells = gk_arena_alloc(scratch, w->width, sizeof *cells);
    if (!cells)
        return GK_NO_MEMORY;
    gk_header_search search = {0};
    for (int rows = 0; rows < GK_HEADER_ROWS_TRIED && !search.is_sure && next_row(w); rows++) {
        GK_TRY(copy_row(w, false, scratch, cells));
        if (gk_header_search_offer(&search, &(gk_headers){cells, w->width}, w->count) || !rows) {
            GK_TRY(copy_row(w, true, kept, headers));
            table->header_place.line = (int)w->cells->row + 1;
        }
    }
    return GK_OK;
}

/* `table` has its columns counted, and `headers` has room for them. */
static gk_status describe_sheet(const gk_workbook *book, const gk_sheet *sheet, gk_arena *kept,
                                gk_table *table, const char **headers)
{
    int *formula_rows = gk_arena_alloc(kept, table->column_count, sizeof *formula_rows);
    table->formula_rows = formula_rows;
    table->headers = (gk_headers){headers, table->column_count};
    table->header_place = (gk_place){.file = book->path, .sheet = gk_arena_text(kept, sheet->name)};
    if (!formula_rows || !table->header_place.sheet)
        return GK_NO_MEMORY;
    for (size_t i = sheet->cells.count; i--;) {
        const gk_cell *cell = &sheet->cells.items[i];
        if (cell->text.start == cell->text.end)
            formula_rows[cell->column] = (int)cell->row + 1;
    }
    gk_arena scratch = {0};
    row_walk w;
    gk_status status = start_walk(book, sheet, table->column_count, &scratch, &w);
    if (status == GK_OK)
        status = find_header(&w, &scratch, kept, table, headers);
    gk_arena_free(&scratch);
    return status;
}

static size_t width_of(const gk_sheet *sheet)
{
    size_t width = 0;
    for (size_t i = 0; i < sheet->cells.count; i++)
        width = GK_MAX(width, (size_t)sheet->cells.items[i].column + 1);
    return width;
}

/* Fills in the file's table, with a sheet for each that has cells. */
static gk_status describe_sheets(const gk_workbook *book, gk_string_file *file)
{
    gk_table *whole = &file->table;
    size_t count = 0;
    for (size_t i = 0; i < book->sheets.count; i++) {
        whole->column_count += width_of(&book->sheets.items[i]);
        count += book->sheets.items[i].cells.count > 0;
        if (whole->column_count > MOST_COLUMNS)
            return gk_error(
                book->diag, GK_IN_FILE(book->path), "limit",
                "the sheets together are over the limit of %d columns; choose fewer with `sheet`",
                MOST_COLUMNS);
    }
    gk_table *sheets = gk_arena_alloc(&file->arena, count, sizeof *sheets);
    const char **headers = gk_arena_alloc(&file->arena, whole->column_count, sizeof *headers);
    if (!sheets || !headers)
        return GK_NO_MEMORY;
    whole->sheets.items = sheets;
    whole->headers.items = headers;
    whole->header_place = GK_IN_FILE(book->path);
    for (size_t i = 0; i < book->sheets.count; i++) {
        const gk_sheet *sheet = &book->sheets.items[i];
        if (!sheet->cells.count)
            continue;
        gk_table *table = &sheets[whole->sheets.count++];
        *table = (gk_table){.first_column = whole->headers.count, .column_count = width_of(sheet)};
        GK_TRY(describe_sheet(book, sheet, &file->arena, table, headers + table->first_column));
        whole->headers.count += table->column_count;
    }
    return GK_OK;
}

static void emit_rows(gk_reader *reader, row_walk *w, const gk_table *table)
{
    /* Many sheets leave a margin, and start in the second column. */
    size_t margin = w->width - 1;
    for (size_t i = 0; i < w->sheet->cells.count && margin; i++)
        margin = GK_MIN(margin, w->sheet->cells.items[i].column);
    size_t key_column = GK_MAX(gk_key_column(&table->headers), margin);
    size_t id_column = gk_id_column(&table->headers);
    gk_place place = table->header_place;
    while (next_row(w)) {
        gk_reader_set_row_keys(reader, shown_in(w, key_column),
                               id_column > key_column ? shown_in(w, id_column) : GK_NO_SLICE);
        place.line = (int)w->cells->row + 1;
        reader->next.in_head = place.line <= table->header_place.line;
        for (const gk_cell *cell = w->cells; cell < w->cells + w->count; cell++) {
            place.column = (int)cell->column + 1;
            reader->next.column = table->first_column + cell->column;
            if (!merge_over(w, cell->column))
                gk_reader_emit_at(reader, text_of(w, cell), place);
        }
    }
}

static gk_status read_workbook(gk_reader *reader, gk_workbook *book)
{
    GK_TRY(gk_workbook_read(book, reader->decoded, reader->options->sheets));
    GK_TRY(describe_sheets(book, reader->file));
    const gk_table *table = reader->file->table.sheets.items;
    for (size_t i = 0; i < book->sheets.count; i++) {
        if (!book->sheets.items[i].cells.count)
            continue;
        row_walk w;
        GK_TRY(start_walk(book, &book->sheets.items[i], table->column_count, &book->arena, &w));
        emit_rows(reader, &w, table++);
    }
    return GK_OK;
}

gk_status gk_read_xlsx(gk_reader *reader)
{
    if (!gk_starts_with(reader->text, "PK"))
        return gk_reader_refuse_file(reader, "an Excel workbook");
    reader->file->is_table = reader->file->is_workbook = true;
    reader->text_state = GK_TEXT_RAW;
    gk_workbook book = {.path = reader->file->path, .diag = reader->diag};
    gk_status status = read_workbook(reader, &book);
    gk_workbook_free(&book);
    return status;
}
