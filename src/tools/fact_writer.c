/* Writing a list of facts either as aligned text or as a JSON object. */
#include "tools/fact_writer.h"

#include <string.h>

enum { VALUE_COLUMN = 15, LINE_WIDTH = 80 };

static void start_line(gk_fact_writer *writer, const char *key)
{
    for (writer->column = 0; *key || writer->column < VALUE_COLUMN; writer->column++) {
        gk_buffer_add_byte(writer->json.out, *key && *key != '_' ? *key : ' ');
        key += *key != '\0';
    }
}

void gk_fact_text(gk_fact_writer *writer, const char *key, const char *text)
{
    if (writer->is_json) {
        gk_json_put_text(&writer->json, key, text);
        return;
    }
    start_line(writer, key);
    gk_buffer_add_printable(writer->json.out, text);
    gk_buffer_add_byte(writer->json.out, '\n');
}

void gk_fact_int(gk_fact_writer *writer, const char *key, int64_t value)
{
    if (writer->is_json) {
        gk_json_put_int(&writer->json, key, value);
        return;
    }
    start_line(writer, key);
    gk_buffer_printf(writer->json.out, "%lld\n", (long long)value);
}

void gk_fact_begin_list(gk_fact_writer *writer, const char *key)
{
    writer->listed = 0;
    if (writer->is_json)
        gk_json_begin_array(&writer->json, key, GK_JSON_LINES);
    else
        start_line(writer, key);
}

static void break_line(gk_fact_writer *writer)
{
    gk_buffer_add_byte(writer->json.out, '\n');
    start_line(writer, "");
}

void gk_fact_word(gk_fact_writer *writer, const char *word)
{
    if (writer->is_json) {
        gk_json_put_text(&writer->json, NULL, word);
        return;
    }
    if (writer->listed++) {
        gk_buffer_add_byte(writer->json.out, ',');
        if (writer->column + strlen(word) < LINE_WIDTH)
            gk_buffer_add_byte(writer->json.out, ' ');
        else
            break_line(writer);
    }
    gk_buffer_add_printable(writer->json.out, word);
    writer->column += strlen(word) + 2;
}

void gk_fact_row(gk_fact_writer *writer, gk_buffer *row)
{
    if (writer->listed++)
        break_line(writer);
    gk_buffer_add_printable(writer->json.out, gk_buffer_text(row));
    writer->json.out->failed |= row->failed;
    gk_buffer_free(row);
}

void gk_fact_end_list(gk_fact_writer *writer)
{
    if (writer->is_json)
        gk_json_end(&writer->json);
    else
        gk_buffer_add_text(writer->json.out, writer->listed ? "\n" : "none\n");
}
