/* Reads the text of a workbook: its shared strings, and the cells of a sheet.
 *
 * A string is one <t> element, or one for each run of rich text. <rPh> holds the reading that
 * Japanese Excel keeps of what was typed, which no game shows. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "strings/workbook/workbook.h"

enum { MOST_ROWS = 1 << 24, ESCAPE_SIZE = 7 };

/* The depths of <si>, <row> and <c>. Other parts of a sheet use some of the same names. */
enum { SHARED_DEPTH = 1, ROW_DEPTH = 2, CELL_DEPTH = 3 };

typedef enum cell_type { NUMBER, SHARED, BOOLEAN, TEXT } cell_type;

typedef struct cell_reader {
    gk_workbook *book;
    gk_sheet *sheet; /* NULL while the shared strings are read */

    int string_depth; /* of the open <si> or <c>, or 0 */
    size_t start;     /* of its text, which is at the end of the workbook's */
    bool is_taking, in_reading;

    uint32_t row, column; /* from 1, of the last that opened */
    cell_type type;
    bool has_formula;
} cell_reader;

/* The code unit of an escape such as `_x000D_`, with which Excel writes what XML cannot hold. */
static bool read_escape(const char *at, uint32_t *unit)
{
    return at[0] == '_' && at[1] == 'x' && gk_read_digits(at + 2, 16, 4, unit) == 4 && at[6] == '_';
}

/* Decodes the escapes from `start` to the end, and drops CR, as it is dropped from a text file. */
static void decode_escapes(gk_buffer *text, size_t start)
{
    char *to = text->size > start ? strpbrk(text->bytes + start, "_\r") : NULL;
    if (!to)
        return;
    for (const char *from = to; *from;) {
        uint32_t unit, low;
        if (!read_escape(from, &unit)) {
            *to = *from++;
            to += *to != '\r';
            continue;
        }
        from += ESCAPE_SIZE;
        if (unit >> 10 == 0xD800 >> 10 && read_escape(from, &low) && low >> 10 == 0xDC00 >> 10) {
            unit = 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
            from += ESCAPE_SIZE;
        }
        if (unit && unit != '\r' && gk_is_scalar(unit))
            to += gk_utf8_encode(unit, to);
    }
    gk_buffer_resize(text, (size_t)(to - text->bytes));
}

static gk_byte_range end_string(cell_reader *r)
{
    decode_escapes(&r->book->text, r->start);
    return (gk_byte_range){(uint32_t)r->start, (uint32_t)r->book->text.size};
}

static gk_place place_of(const cell_reader *r)
{
    return (gk_place){r->book->path, (int)r->row, (int)r->column, r->sheet->name};
}

/* Reads a name such as `C7` into numbers from 1, and returns what follows it, or NULL. */
static const char *read_cell_name(const char *at, uint32_t *row, uint32_t *column)
{
    *column = 0;
    for (int letters = 0; letters < 3 && gk_is_letter(*at); letters++)
        *column = *column * 26 + (uint32_t)(gk_lower(*at++) - 'a' + 1);
    at += gk_read_digits(at, 10, 8, row);
    return *column && *row && *row <= MOST_ROWS ? at : NULL;
}

/* A row or a cell that does not give its place follows the one before it. */
static gk_status open_row(cell_reader *r, const char **attributes)
{
    const char *number = gk_xml_attribute(attributes, "r");
    r->row++;
    r->column = 0;
    if ((number && number[gk_read_digits(number, 10, 8, &r->row)]) || !r->row || r->row > MOST_ROWS)
        return gk_workbook_damaged(r->book, (gk_place){.sheet = r->sheet->name},
                                   "the number of a row is not valid");
    return GK_OK;
}

static gk_status open_cell(cell_reader *r, const char **attributes)
{
    r->column++;
    r->type = NUMBER;
    r->has_formula = false;
    bool has_place = r->row > 0;
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0], *value = attributes[1];
        if (name[0] == 'r' && !name[1]) {
            const char *end = read_cell_name(value, &r->row, &r->column);
            has_place = end && !*end;
        } else if (name[0] == 't' && !name[1] && *value) {
            r->type = value[1] ? TEXT : *value == 's' ? SHARED : *value == 'b' ? BOOLEAN : NUMBER;
        }
    }
    return has_place ? GK_OK
                     : gk_workbook_damaged(r->book, (gk_place){.sheet = r->sheet->name},
                                           "the address of a cell is not valid");
}

static gk_status add_merge(cell_reader *r, const char *range)
{
    gk_merge m;
    const char *at = range ? read_cell_name(range, &m.first_row, &m.first_column) : NULL;
    if (!at || *at != ':' || !read_cell_name(at + 1, &m.last_row, &m.last_column))
        return GK_OK;
    return GK_PUSH(&r->sheet->merges, (gk_merge){m.first_row - 1, m.first_column - 1,
                                                 m.last_row - 1, m.last_column - 1});
}

/* The text of the cell that has just ended. */
static gk_status take_value(cell_reader *r, gk_byte_range *value)
{
    gk_workbook *book = r->book;
    if (r->start < book->text.size && r->type == SHARED) {
        const char *digits = book->text.bytes + r->start;
        digits += *digits <= ' ' ? strspn(digits, " \t\r\n") : 0;
        uint32_t index;
        size_t count = gk_read_digits(digits, 10, 8, &index);
        if (!count || gk_is_digit(digits[count]) || index >= book->shared.count)
            return gk_workbook_damaged(book, place_of(r), "the text of this cell is missing");
        gk_buffer_resize(&book->text, r->start);
        *value = book->shared.items[index];
        return GK_OK;
    }
    if (r->start < book->text.size && r->type == BOOLEAN) {
        const char *word = strchr("0f", book->text.bytes[r->start]) ? "FALSE" : "TRUE";
        gk_buffer_resize(&book->text, r->start);
        gk_buffer_add_text(&book->text, word);
    }
    *value = end_string(r);
    return gk_buffer_status(&book->text);
}

static gk_status close_cell(cell_reader *r)
{
    gk_cell cell = {.row = r->row - 1, .column = r->column - 1};
    GK_TRY(take_value(r, &cell.text));
    /* A formula whose value is the empty string has the type of text. */
    if (cell.text.start == cell.text.end && !(r->has_formula && r->type == NUMBER))
        return GK_OK;
    if (r->column > GK_MAX_COLUMNS)
        return gk_error(
            r->book->diag, place_of(r), "limit",
            "this cell is past the limit of %d columns; clear it, or move it to the left",
            GK_MAX_COLUMNS);
    r->book->cell_bytes += cell.text.end - cell.text.start;
    if (r->book->cell_bytes > GK_MAX_FILE_BYTES)
        return gk_error(r->book->diag, place_of(r), "limit",
                        "the text of the cells up to here is over the limit of %d MiB; split the "
                        "workbook, or choose fewer sheets with `sheet`",
                        GK_MAX_FILE_BYTES >> 20);
    return GK_PUSH(&r->sheet->cells, cell);
}

static gk_status on_open(void *context, gk_xml *xml, const char *name, const char **attributes)
{
    cell_reader *r = context;
    name = gk_xml_local_name(name);
    char letter = (char)(name[0] && !name[1] ? name[0] : '\0');
    if (r->string_depth) {
        r->is_taking = (letter == 't' && !r->in_reading) || letter == 'v';
        r->in_reading |= !letter && gk_equal(name, "rPh");
        r->has_formula |= letter == 'f';
        return GK_OK;
    }
    int depth = gk_xml_depth(xml);
    if (r->sheet ? depth == CELL_DEPTH && letter == 'c'
                 : depth == SHARED_DEPTH && gk_equal(name, "si")) {
        r->string_depth = depth;
        r->start = r->book->text.size;
        return r->sheet ? open_cell(r, attributes) : GK_OK;
    }
    if (!r->sheet || depth != ROW_DEPTH)
        return GK_OK;
    if (gk_equal(name, "row"))
        return open_row(r, attributes);
    return gk_equal(name, "mergeCell") ? add_merge(r, gk_xml_attribute(attributes, "ref")) : GK_OK;
}

static gk_status on_close(void *context, gk_xml *xml, const char *name)
{
    cell_reader *r = context;
    r->is_taking = false;
    if (r->in_reading && gk_equal(gk_xml_local_name(name), "rPh"))
        r->in_reading = false;
    if (!r->string_depth || gk_xml_depth(xml) != r->string_depth)
        return GK_OK;
    r->string_depth = 0;
    return r->sheet ? close_cell(r) : GK_PUSH(&r->book->shared, end_string(r));
}

static gk_status on_text(void *context, gk_xml *xml, const char *text, size_t size)
{
    (void)xml;
    cell_reader *r = context;
    if (r->is_taking)
        gk_buffer_add(&r->book->text, text, size);
    return r->book->text.failed ? GK_NO_MEMORY : GK_OK;
}

static const gk_xml_handlers handlers = {on_open, on_close, on_text, NULL};

gk_status gk_shared_strings_read(gk_workbook *book, const char *part)
{
    return gk_workbook_read_part(book, part, &handlers, &(cell_reader){.book = book});
}

static int compare_cells(const void *a, const void *b)
{
    const gk_cell *x = a, *y = b;
    return x->row != y->row ? GK_COMPARE(x->row, y->row) : GK_COMPARE(x->column, y->column);
}

static int compare_merges(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_merge *)a)->first_row, ((const gk_merge *)b)->first_row);
}

gk_status gk_cells_read(gk_workbook *book, const char *part, gk_sheet *sheet)
{
    GK_TRY(
        gk_workbook_read_part(book, part, &handlers, &(cell_reader){.book = book, .sheet = sheet}));
    gk_cell *cells = sheet->cells.items;
    size_t in_order = 1;
    while (in_order < sheet->cells.count &&
           compare_cells(&cells[in_order - 1], &cells[in_order]) <= 0)
        in_order++;
    if (in_order < sheet->cells.count)
        gk_sort(cells, sheet->cells.count, sizeof *cells, compare_cells);
    gk_sort(sheet->merges.items, sheet->merges.count, sizeof(gk_merge), compare_merges);
    return GK_OK;
}
