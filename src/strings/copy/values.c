/* Writing one value in the syntax of each format that has copies. */
#include "strings/copy/values.h"

#include <string.h>

#include "base/utf8.h"

void gk_write_line(gk_new_value value, gk_buffer *out)
{
    gk_buffer_add_text(out, value.text);
}

/* Some games do not understand quotes in a table, so a cell gains them only if it must. */
static bool needs_quotes(gk_new_value value)
{
    if (*value.old.text == '"' && value.old.text[value.old.size - 1] == '"')
        return true;
    for (const char *separator = ",;\t|"; *separator; separator++)
        if (strchr(value.text, *separator) && !memchr(value.old.text, *separator, value.old.size))
            return true;
    return strpbrk(value.text, "\r\n") || value.text[strspn(value.text, " ")] == '"';
}

void gk_write_cell(gk_new_value value, gk_buffer *out)
{
    if (!needs_quotes(value)) {
        gk_write_line(value, out);
        return;
    }
    /* Most readers see a quote only at the very start of a cell, so it goes before any spaces. */
    size_t spaces = 0;
    while (*value.old.text != '"' && spaces < out->size &&
           out->bytes[out->size - 1 - spaces] == ' ')
        spaces++;
    gk_buffer_resize(out, out->size - spaces);
    gk_buffer_printf(out, "\"%*s", (int)spaces, "");
    for (const char *at = value.text; *at; at++)
        gk_buffer_add(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    gk_buffer_add_byte(out, '"');
}

/* Writes a backslash and a letter for each of `plain`, or returns false. */
static bool add_escape(char byte, const char *plain, gk_buffer *out)
{
    if (!strchr(plain, byte))
        return false;
    gk_buffer_add_byte(out, '\\');
    gk_buffer_add_byte(out, byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte == '\t' ? 't' : byte);
    return true;
}

/* Other control characters get an octal number in C's way, or else JSON's. */
static void add_quoted(const char *text, bool is_octal, gk_buffer *out)
{
    gk_buffer_add_byte(out, '"');
    for (const char *at = text; *at; at++) {
        if ((uint8_t)*at >= ' ' && *at != '"' && *at != '\\')
            gk_buffer_add_byte(out, *at);
        else if (!add_escape(*at, "\"\\\n\r\t", out))
            gk_buffer_printf(out, is_octal ? "\\%03o" : "\\u%04x", (unsigned)*at);
    }
    gk_buffer_add_byte(out, '"');
}

void gk_write_json(gk_new_value value, gk_buffer *out)
{
    add_quoted(value.text, false, out);
}

void gk_write_po(gk_new_value value, gk_buffer *out)
{
    add_quoted(value.text, true, out);
}

static void add_utf16_escapes(uint32_t codepoint, gk_buffer *out)
{
    if (codepoint > 0xFFFF) {
        gk_buffer_printf(out, "\\u%04X", (unsigned)(0xD7C0 + (codepoint >> 10)));
        codepoint = 0xDC00 | (codepoint & 0x3FF);
    }
    gk_buffer_printf(out, "\\u%04X", (unsigned)codepoint);
}

/* A file of pure ASCII stays so, since older Java misreads UTF-8. */
void gk_write_property(gk_new_value value, gk_buffer *out)
{
    for (const char *at = value.text, *end = at + strlen(at); at < end;) {
        uint32_t codepoint;
        size_t size = gk_utf8_decode(at, end, &codepoint);
        if (!add_escape(*at, at == value.text ? "\\\n\r\t =:" : "\\\n\r\t", out)) {
            if (codepoint < ' ' || (codepoint > '~' && value.file_is_ascii))
                add_utf16_escapes(codepoint, out);
            else
                gk_buffer_add(out, at, size);
        }
        at += size;
    }
}

static void add_android_byte(char byte, bool is_first, bool keeps_space, gk_buffer *out)
{
    if (byte == '&' || byte == '<' || byte == '>')
        gk_buffer_add_text(out, byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;");
    else if (add_escape(byte, is_first ? "\\'\"\n\t@?" : "\\'\"\n\t", out))
        return;
    else if ((uint8_t)byte < ' ' || (byte == ' ' && !keeps_space))
        add_utf16_escapes((uint8_t)byte, out);
    else
        gk_buffer_add_byte(out, byte);
}

/* The first byte from `at` on that is not in a tag of the format. */
static const char *skip_raw(const char *at)
{
    while ((uint8_t)*at == GK_RAW_MARK)
        at = strchr(at + 1, (char)GK_RAW_MARK) + 1;
    return at;
}

/* Android drops the spaces at a string's ends, and joins those that follow one another. */
void gk_write_android(gk_new_value value, gk_buffer *out)
{
    char previous = '\0';
    for (const char *at = value.text; *at;) {
        for (const char *end = skip_raw(at); at < end; at++)
            if ((uint8_t)*at != GK_RAW_MARK)
                gk_buffer_add_byte(out, *at);
        if (!*at)
            break;
        bool keeps_space = *at == ' ' && previous && previous != ' ' && *skip_raw(at + 1);
        add_android_byte(*at, !previous, keeps_space, out);
        previous = *at++;
    }
}
