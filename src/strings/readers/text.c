/* Plain text: one entry for each line. A file that is not in its format may fall back to it. */
#include <string.h>

#include "strings/readers/readers.h"

static gk_status read_lines(gk_reader *reader, gk_text_state state)
{
    reader->text_state = state;
    const char *end = reader->text + reader->decoded->size;
    for (const char *line = reader->text; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        const char *line_end = newline ? newline : end;
        gk_entry_add_written(&reader->entry, line, line_end);
        gk_reader_emit(reader, &reader->entry, GK_SLICE(line, line_end));
        line = newline ? newline + 1 : end;
    }
    return GK_OK;
}

gk_status gk_read_text(gk_reader *reader)
{
    return read_lines(reader, GK_TEXT_RAW);
}

gk_status gk_read_xml_as_text(gk_reader *reader)
{
    return read_lines(reader, GK_TEXT_RAW_XML);
}

bool gk_reader_may_be_text(const gk_reader *reader)
{
    const gk_char_entry *options = reader->options;
    return !options->format.text && !options->keys.count && !options->columns.count;
}

static void report_trial(void *user, const gk_diagnostic *found)
{
    gk_reader *reader = user;
    gk_place place = gk_diagnostic_place(found);
    if (gk_reader_may_be_text(reader))
        gk_warning(reader->diag, place, "read-as-text", "the file is read as plain text: %s",
                   found->message);
    else
        gk_report(reader->diag, found->severity, place, found->code, "%s", found->message);
}

gk_diag gk_reader_trial(gk_reader *reader)
{
    return (gk_diag){.handler = report_trial, .user = reader};
}

gk_status gk_reader_fall_back(gk_reader *reader, gk_status status)
{
    return status == GK_BAD_INPUT && gk_reader_may_be_text(reader) ? gk_read_text(reader) : status;
}
