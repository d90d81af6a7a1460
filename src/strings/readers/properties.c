/* Java's .properties: `key = value`, where a backslash continues the line. */
#include <string.h>

#include "strings/readers/escapes.h"
#include "strings/readers/readers.h"

/* Java has no \b, and drops the indent of a continued line. */
static size_t read_escape(const char *at, uint32_t *codepoint)
{
    *codepoint = 0;
    if (at[1] == '\n')
        return 2 + strspn(at + 2, " \t\f");
    return at[1] == 'b' ? 1 : gk_escape_leniently(at, codepoint);
}

/* The first of `stops` that no backslash escapes. `stops` must include the backslash. */
static const char *find_unescaped(const char *at, const char *stops)
{
    for (;;) {
        at += strcspn(at, stops);
        if (*at != '\\')
            return at;
        at += at[1] == '\n' ? 2 + strspn(at + 2, " \t\f") : at[1] ? 2 : 1;
    }
}

gk_status gk_read_properties(gk_reader *reader)
{
    for (const char *at = reader->text; *(at += strspn(at, " \t\f\n"));) {
        if (*at == '#' || *at == '!') {
            at += strcspn(at, "\n");
            continue;
        }
        const char *value = find_unescaped(at, "\\=: \t\f\n");
        gk_reader_set_key(reader, GK_SLICE(at, value), GK_NO_SLICE);
        value += strspn(value, " \t\f");
        value += *value == '=' || *value == ':';
        value += strspn(value, " \t\f");
        at = find_unescaped(value, "\\\n");
        GK_TRY(gk_add_unescaped(reader, value, at, read_escape));
        gk_reader_emit(reader, &reader->entry, GK_SLICE(value, at));
    }
    return GK_OK;
}
