/* The text format: one record a line, as `tag key=value ...`, with no escapes. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "descriptor/assembly.h"
#include "descriptor/bmfont.h"
#include "descriptor/record_reader.h"
#include "model/face.h"

/* ---- Writing ---- */

static void add_quoted(gk_buffer *out, const char *text)
{
    gk_buffer_add_byte(out, '"');
    gk_face_add_plain(out, text);
    gk_buffer_add_byte(out, '"');
}

/* Many loaders split a line at each `=`, inside quotes or not. */
static bool can_hold(uint32_t c)
{
    return c != '"' && c != '=' && !gk_is_control(c) && (c < 0xFFFD || c > 0xFFFF);
}

gk_status gk_text_descriptor_write(const gk_writing *writing)
{
    static const gk_punctuation punctuation = {" ", "=", "", "", "", ",", "", add_quoted};
    const gk_descriptor *font = writing->descriptor;
    gk_buffer *out = writing->out;
    GK_TRY(gk_check_page_names(writing, "text", can_hold));

    gk_header header = gk_header_of(font);
    gk_write_record(out, &punctuation, &gk_info_record, &header, "info", "\n");
    gk_write_record(out, &punctuation, &gk_common_record, &header, "common", "\n");
    for (size_t i = 0; i < font->pages.count; i++) {
        gk_page_entry page = {(int32_t)i, font->pages.items[i].file};
        gk_write_record(out, &punctuation, &gk_page_record, &page, "page", "\n");
    }
    gk_buffer_printf(out, "chars count=%zu\n", font->glyphs.count);
    gk_write_records(out, &punctuation, &gk_char_record, font->glyphs.items, font->glyphs.count,
                     "char", "\n");
    gk_buffer_printf(out, "kernings count=%zu\n", font->pairs.count);
    gk_write_records(out, &punctuation, &gk_kerning_record, font->pairs.items, font->pairs.count,
                     "kerning", "\n");
    return GK_OK;
}

/* ---- Reading ---- */

/* One line of the file, without its line break. */
typedef struct line {
    const char *start, *at, *end;
    const char *token; /* what a message points to */
    gk_place place;
} line;

static gk_place locate(void *cursor)
{
    const line *here = cursor;
    gk_place place = here->place;
    place.column = 1;
    for (const char *at = here->start; at < here->token; at++)
        place.column += (*at & 0xC0) != 0x80;
    return place;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static void skip_blanks(line *here)
{
    while (here->at < here->end && is_blank(*here->at))
        here->at++;
    here->token = here->at;
}

/* Returns the size of the name that it stepped over. */
static size_t skip_name(line *here)
{
    for (; here->at < here->end; here->at++) {
        int c = gk_lower(*here->at);
        if ((c < 'a' || c > 'z') && !gk_is_digit(c) && c != '_')
            break;
    }
    return (size_t)(here->at - here->token);
}

static inline bool ends_word(const line *here, const char *at)
{
    return at == here->end || is_blank(*at);
}

/* With no escapes, only a quote at the end of a word can close a value: letter=""" is valid. */
static gk_status read_field(gk_reading *reading, line *here)
{
    size_t key_size = skip_name(here);
    if (!key_size || here->at == here->end || *here->at != '=')
        return gk_reading_error(reading, "expected key=value here");
    here->at++;
    bool quoted = here->at < here->end && *here->at == '"';
    const char *value = here->at + quoted, *stop = value;
    while (stop < here->end &&
           !(quoted ? *stop == '"' && ends_word(here, stop + 1) : is_blank(*stop)))
        stop++;
    if (quoted && stop == here->end)
        return gk_reading_error(reading, "this value has no closing quote");
    here->at = stop + quoted;
    return gk_reading_set(reading, here->token, key_size, value, (size_t)(stop - value));
}

static gk_status read_any_line(gk_reading *reading, line *here)
{
    skip_blanks(here);
    if (here->at == here->end || *here->at == '#')
        return GK_OK;
    const char *tag = here->at;
    size_t tag_size = skip_name(here);
    if (!tag_size || !ends_word(here, here->at))
        return gk_reading_error(
            reading,
            "this is not a line of a BMFont descriptor; expected a line such as `info size=32`");
    gk_reading_begin(reading, tag, tag_size);
    for (skip_blanks(here); here->at < here->end; skip_blanks(here))
        GK_TRY(read_field(reading, here));
    here->token = tag;
    return gk_reading_end(reading);
}

/* Steps over `word`, which is short. It cannot run past the line's end, since no word holds a line
 * break. */
static inline bool skip_word(const char **at, const char *word)
{
    for (; *word; word++, ++*at)
        if (**at != *word)
            return false;
    return true;
}

/* The fast path, for a line that ends in LF and has every field, in order, with small plain
 * numbers. After false, the caller passes the line to read_any_line. */
static inline bool read_usual_line(const line *here, const gk_record_kind *record, void *item)
{
    const char *at = here->start;
    if (!skip_word(&at, record->tag))
        return false;
    for (size_t i = 0; i < record->field_count; i++) {
        const gk_field *field = &record->fields[i];
        if (*at != ' ')
            return false;
        while (*at == ' ')
            at++;
        if (!skip_word(&at, field->name) || *at++ != '=')
            return false;
        bool negative = *at == '-' && field->kind == GK_FIELD_SIGNED;
        const char *digits = at += negative;
        uint32_t value = 0;
        for (; gk_is_digit(*at); at++)
            value = value * 10 + (uint32_t)(*at - '0');
        if (at == digits || at - digits > 6)
            return false;
        value = negative ? 0 - value : value;
        memcpy((char *)item + field->offset, &value, sizeof value);
    }
    while (is_blank(*at))
        at++;
    return at == here->end;
}

/* Names are taken as bytes, since BMFont writes them in the system's code page. */
gk_status gk_text_descriptor_read(gk_reading *reading)
{
    const char *text = reading->bytes, *end = text + reading->size;
    line here = {.place = GK_IN_FILE(reading->path)};
    reading->locate = locate;
    reading->cursor = &here;
    gk_status status = GK_OK;
    while (text < end && status == GK_OK) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        here.start = here.at = here.token = text;
        here.end = newline ? newline : end;
        here.place.line++;
        if (newline && read_usual_line(&here, &gk_char_record, &reading->glyph))
            status = gk_reading_add_glyph(reading, reading->glyph);
        else if (newline && read_usual_line(&here, &gk_kerning_record, &reading->pair))
            status = gk_reading_add_pair(reading, reading->pair);
        else
            status = read_any_line(reading, &here);
        text = newline ? newline + 1 : end;
    }
    reading->cursor = NULL;
    return status;
}
