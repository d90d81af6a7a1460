/* Writing records as `key=value`. */
#include "descriptor/writing.h"

#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

enum { MOST_FIELDS = 10, MOST_DIGITS = 11, SEPARATOR_BYTES = 32 };

static void write_value(gk_buffer *out, const gk_punctuation *punctuation, const gk_field *field,
                        const void *value)
{
    if (field->kind == GK_FIELD_TEXT) {
        punctuation->add_text(out, *(const char *const *)value);
        return;
    }
    const int32_t *numbers = value;
    gk_buffer_add_text(out, field->count > 1 ? punctuation->list_open : "");
    for (size_t i = 0; i < field->count; i++) {
        gk_buffer_add_text(out, i ? punctuation->list_comma : "");
        gk_buffer_add_int(out, numbers[i]);
    }
    gk_buffer_add_text(out, field->count > 1 ? punctuation->list_close : "");
}

void gk_write_record(gk_buffer *out, const gk_punctuation *punctuation,
                     const gk_record_kind *record, const void *item, const char *before,
                     const char *after)
{
    gk_buffer_add_text(out, before);
    for (size_t i = 0; i < record->field_count; i++) {
        const gk_field *field = &record->fields[i];
        gk_buffer_printf(out, "%s%s%s%s", i ? punctuation->between_fields : "",
                         punctuation->before_key, field->name, punctuation->after_key);
        write_value(out, punctuation, field, (const char *)item + field->offset);
        gk_buffer_add_text(out, punctuation->after_value);
    }
    gk_buffer_add_text(out, after);
}

/* The text between two numbers. It is padded to a fixed size, so that copying it needs no loop. */
typedef struct separator {
    char bytes[SEPARATOR_BYTES];
    size_t size;
} separator;

static separator join(const char *a, const char *b, const char *c, const char *d, const char *e)
{
    separator made = {0};
    snprintf(made.bytes, sizeof made.bytes, "%s%s%s%s%s", a, b, c, d, e);
    made.size = strlen(made.bytes);
    return made;
}

static inline char *put_separator(char *at, const separator *text)
{
    memcpy(at, text->bytes, SEPARATOR_BYTES);
    return at + text->size;
}

static inline char *put_number(char *at, int32_t value)
{
    *at = '-';
    at += value < 0;
    uint32_t rest = value < 0 ? 0 - (uint32_t)value : (uint32_t)value;
    for (uint32_t left = rest; left >= 10; left /= 10)
        at++;
    char *end = at + 1;
    for (; rest >= 10; rest /= 10)
        *at-- = (char)('0' + rest % 10);
    *at = (char)('0' + rest);
    return end;
}

void gk_write_records(gk_buffer *out, const gk_punctuation *punctuation,
                      const gk_record_kind *record, const void *items, size_t count,
                      const char *before, const char *after)
{
    size_t fields = record->field_count;
    separator separators[MOST_FIELDS], last = join(punctuation->after_value, after, "", "", "");
    size_t longest = last.size;
    for (size_t i = 0; i < fields; i++) {
        separators[i] =
            join(i ? punctuation->after_value : before, i ? punctuation->between_fields : "",
                 punctuation->before_key, record->fields[i].name, punctuation->after_key);
        longest += separators[i].size + MOST_DIGITS;
    }

    char *at = gk_buffer_room(out, count * longest + SEPARATOR_BYTES);
    if (!at)
        return;
    for (size_t row = 0; row < count; row++) {
        const char *item = (const char *)items + row * record->size;
        for (size_t i = 0; i < fields; i++) {
            int32_t value;
            memcpy(&value, item + record->fields[i].offset, sizeof value);
            at = put_number(put_separator(at, &separators[i]), value);
        }
        at = put_separator(at, &last);
    }
    gk_buffer_resize(out, (size_t)(at - out->bytes));
}

gk_status gk_check_page_names(const gk_writing *writing, const char *format,
                              bool (*can_hold)(uint32_t codepoint))
{
    for (size_t i = 0; i < writing->descriptor->pages.count; i++) {
        const char *name = writing->descriptor->pages.items[i].file, *end = name + strlen(name);
        for (const char *at = name; at < end;) {
            uint32_t codepoint;
            size_t size = gk_utf8_decode(at, end, &codepoint);
            if (!size || !can_hold(codepoint))
                return gk_error(
                    writing->diag, writing->place, "bad-page-name",
                    "the %s format cannot store the page name %s, which contains %s; give the "
                    "atlas another name",
                    format, name,
                    size ? gk_char_label(codepoint).text : "a byte that is not UTF-8");
            at += size;
        }
    }
    return GK_OK;
}
