/* A sheet of facts, shown either as aligned text or as a JSON object. */
#include "tools/sheet.h"

#include <string.h>

enum { VALUE_COLUMN = 15, LINE_WIDTH = 80 };

static void start_line(gk_sheet *sheet, const char *key)
{
    for (sheet->column = 0; *key || sheet->column < VALUE_COLUMN; sheet->column++) {
        gk_buffer_add_byte(sheet->json.out, *key && *key != '_' ? *key : ' ');
        key += *key != '\0';
    }
}

void gk_sheet_text(gk_sheet *sheet, const char *key, const char *text)
{
    if (sheet->is_json) {
        gk_json_put_text(&sheet->json, key, text);
        return;
    }
    start_line(sheet, key);
    gk_buffer_add_printable(sheet->json.out, text);
    gk_buffer_add_byte(sheet->json.out, '\n');
}

void gk_sheet_int(gk_sheet *sheet, const char *key, int64_t value)
{
    if (sheet->is_json) {
        gk_json_put_int(&sheet->json, key, value);
        return;
    }
    start_line(sheet, key);
    gk_buffer_printf(sheet->json.out, "%lld\n", (long long)value);
}

void gk_sheet_begin_list(gk_sheet *sheet, const char *key)
{
    sheet->listed = 0;
    if (sheet->is_json)
        gk_json_begin_array(&sheet->json, key, GK_JSON_LINES);
    else
        start_line(sheet, key);
}

static void break_line(gk_sheet *sheet)
{
    gk_buffer_add_byte(sheet->json.out, '\n');
    start_line(sheet, "");
}

void gk_sheet_word(gk_sheet *sheet, const char *word)
{
    if (sheet->is_json) {
        gk_json_put_text(&sheet->json, NULL, word);
        return;
    }
    if (sheet->listed++) {
        gk_buffer_add_byte(sheet->json.out, ',');
        if (sheet->column + strlen(word) < LINE_WIDTH)
            gk_buffer_add_byte(sheet->json.out, ' ');
        else
            break_line(sheet);
    }
    gk_buffer_add_printable(sheet->json.out, word);
    sheet->column += strlen(word) + 2;
}

void gk_sheet_row(gk_sheet *sheet, gk_buffer *row)
{
    if (sheet->listed++)
        break_line(sheet);
    gk_buffer_add_printable(sheet->json.out, gk_buffer_text(row));
    sheet->json.out->failed |= row->failed;
    gk_buffer_free(row);
}

void gk_sheet_end_list(gk_sheet *sheet)
{
    if (sheet->is_json)
        gk_json_end(&sheet->json);
    else
        gk_buffer_add_text(sheet->json.out, sheet->listed ? "\n" : "none\n");
}
