/* Finds the escapes and entities that a string may hold, and the characters that they give. */
#include "strings/guesses.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "syntax/html.h"
#include "syntax/json.h"

/* A backslash or an ampersand in an entry's text. */
typedef struct mark {
    gk_entry_text *entry;
    uint32_t offset;
    char text[GK_LONGEST_ENTITY + 1]; /* from the mark on, as much as any escape needs */
} mark;

/* The ways to write one byte: C's and Lua's `\xE9`, C's `\351`, and Lua's `\233`. */
static const struct byte_escape {
    const char *prefix;
    int radix;
    size_t digits;
} byte_escapes[] = {{"\\x", 16, 2}, {"\\", 8, 3}, {"\\", 10, 3}};

static void add_guess(const mark *m, uint32_t codepoint, bool is_likely)
{
    if (gk_can_have_glyph(codepoint))
        m->entry->failed |=
            GK_PUSH(&m->entry->guesses, (gk_guess){m->offset, codepoint, is_likely}) != GK_OK;
}

/* The character of `\uXXXX`, `\u{X}` or `\UXXXXXXXX`, or 0. */
static uint32_t unicode_escape(const char *at)
{
    uint32_t codepoint;
    if (gk_json_unicode_escape(at, &codepoint))
        return codepoint;
    if (at[1] == 'U')
        return gk_read_digits(at + 2, 16, 8, &codepoint) == 8 ? codepoint : 0;
    if (at[1] != 'u' || at[2] != '{')
        return 0;
    return at[3 + gk_read_digits(at + 3, 16, 8, &codepoint)] == '}' ? codepoint : 0;
}

/* The character of Perl's `\x{263A}`, C#'s `\x263A` or CSS's `\263A`, or 0. */
static uint32_t other_numbered_escape(const char *at)
{
    bool has_x = at[1] == 'x', is_braced = has_x && at[2] == '{';
    const char *digits = at + 1 + has_x + is_braced;
    uint32_t codepoint;
    size_t count = gk_read_digits(digits, 16, has_x && !is_braced ? 4 : 6, &codepoint);
    char next = digits[count];
    if (has_x)
        return (is_braced ? next == '}' : count > 2) ? codepoint : 0;
    /* CSS has short ones too, as in "\a9". With no letter, those are taken for bytes. */
    bool is_short =
        count > 1 && strspn(digits, "0123456789") < count && (next == '"' || next == '\'');
    return is_short || (count > 3 && !gk_is_letter(next)) ? codepoint : 0;
}

/* Reads one byte in this kind of escape, and returns the size of its escape or 0. */
static size_t read_byte(const char *at, const struct byte_escape *escape, char *byte)
{
    if (!gk_starts_with(at, escape->prefix))
        return 0;
    size_t start = strlen(escape->prefix);
    uint32_t value;
    size_t count = gk_read_digits(at + start, escape->radix, escape->digits, &value);
    *byte = (char)value;
    return count > 1 && value <= UINT8_MAX ? start + count : 0;
}

/* Bytes are UTF-8 in Lua and C, and a character each in JavaScript and Python. Returns the size of
 * the escapes that it has dealt with. */
static size_t guess_bytes(const mark *m, const struct byte_escape *escape)
{
    char bytes[4];
    size_t ends[5] = {0}, count = 0;
    for (size_t size; count < 4 && (size = read_byte(m->text + ends[count], escape, &bytes[count]));
         count++)
        ends[count + 1] = ends[count] + size;
    if (!count)
        return 0;
    uint32_t codepoint;
    size_t used = gk_utf8_decode(bytes, bytes + count, &codepoint);
    add_guess(m, used ? codepoint : gk_western_character((uint8_t)bytes[0]), false);
    /* No text has control characters, so bytes that would give one can only be UTF-8. */
    bool may_be_latin1 = used > 1;
    for (size_t i = 0; i < used; i++)
        may_be_latin1 &= !gk_is_control((uint8_t)bytes[i]);
    for (size_t i = 0; may_be_latin1 && i < used; i++)
        add_guess(m, (uint8_t)bytes[i], false);
    return ends[GK_MAX(used, 1)];
}

/* `read_to` has the offset up to which each kind of byte escape has been read. */
static void guess_escape(const mark *m, gk_text_state state, size_t *read_to)
{
    add_guess(m, unicode_escape(m->text), state != GK_TEXT_DECODED);
    if (state == GK_TEXT_DECODED)
        return;
    add_guess(m, other_numbered_escape(m->text), false);
    for (size_t i = 0; i < GK_COUNT(byte_escapes); i++)
        if (m->offset >= read_to[i])
            read_to[i] = m->offset + guess_bytes(m, &byte_escapes[i]);
}

static void guess_entity(const mark *m, gk_text_state state)
{
    uint32_t codepoints[2];
    size_t count = gk_html_entity(m->text, codepoints);
    for (size_t i = 0; i < count; i++)
        add_guess(m, codepoints[i], state == GK_TEXT_RAW_XML && m->text[1] == '#');
}

static int compare_offsets(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_guess *)a)->offset, ((const gk_guess *)b)->offset);
}

/* Finds the next `sign` from m->offset on. Most are `\n` or a lone `&`, which are passed over. */
static bool find_mark(mark *m, char sign)
{
    gk_slice text = m->entry->text;
    const char *at = text.text + m->offset, *end = text.text + text.size;
    while ((at = memchr(at, sign, (size_t)(end - at))) && end - at > 2) {
        if (at[1] != ' ' && (sign != '\\' || at[1] != 'n')) {
            size_t size = GK_MIN((size_t)(end - at), sizeof m->text - 1);
            memcpy(m->text, at, size);
            m->text[size] = '\0';
            m->offset = (uint32_t)(at - text.text);
            return true;
        }
        at++;
    }
    return false;
}

void gk_entry_find_guesses(gk_entry_text *entry, gk_text_state state)
{
    size_t read_to[GK_COUNT(byte_escapes)] = {0};
    mark m = {.entry = entry};
    for (; find_mark(&m, '\\'); m.offset++)
        guess_escape(&m, state, read_to);
    for (m.offset = 0; find_mark(&m, '&'); m.offset++)
        guess_entity(&m, state);
    if (entry->guesses.count > 1)
        gk_sort(entry->guesses.items, entry->guesses.count, sizeof(gk_guess), compare_offsets);
}
