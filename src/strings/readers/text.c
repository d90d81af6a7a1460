/* Plain text: one entry for each line. */
#include <string.h>

#include "strings/readers/escapes.h"
#include "strings/readers/readers.h"

gk_status gk_read_text(gk_reader *reader)
{
    const char *end = reader->text + reader->decoded->size;
    for (const char *line = reader->text; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        const char *line_end = newline ? newline : end;
        gk_add_with_guesses(reader, line, line_end);
        gk_reader_emit(reader, &reader->entry, GK_SLICE(line, line_end));
        line = newline ? newline + 1 : end;
    }
    return GK_OK;
}
