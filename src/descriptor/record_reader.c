/* Reading records whose fields are written as text, as `key=value`. */
#include "descriptor/record_reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "descriptor/assembly.h"

enum { MOST_SHOWN = 40 }; /* bytes of a bad value that a message quotes */

void gk_reading_begin(gk_reading *reading, const char *tag, size_t tag_size)
{
    const struct {
        const gk_record_kind *record;
        void *item;
    } kinds[] = {
        {&gk_char_record, &reading->glyph},
        {&gk_kerning_record, &reading->pair},
        {&gk_page_record, &reading->page},
        {&gk_info_record, &reading->header},
        {&gk_common_record, &reading->header},
        {&gk_chars_record, &reading->chars.count},
        {&gk_kernings_record, &reading->kernings.count},
        {&gk_distance_record, &reading->distance},
    };
    reading->record = NULL;
    reading->given = 0;
    reading->glyph = (gk_glyph){0};
    for (size_t i = 0; i < GK_COUNT(kinds) && !reading->record; i++) {
        const char *known = kinds[i].record->tag;
        if (strlen(known) == tag_size && memcmp(known, tag, tag_size) == 0) {
            reading->record = kinds[i].record;
            reading->item = kinds[i].item;
        }
    }
}

/* Takes an exponent, as JavaScript writes tiny numbers, and a decimal comma, as C# writes them in
 * much of Europe. */
static bool parse_number(const char *text, size_t size, double *value)
{
    enum { LARGEST_EXPONENT = 400 };
    char copy[48];
    if (size >= sizeof copy || memchr(text, '\0', size))
        return false;
    memcpy(copy, text, size);
    copy[size] = '\0';
    char *comma = strchr(copy, ','), *letter = strpbrk(copy, "eE");
    if (comma)
        *comma = '.';
    int64_t exponent = 0;
    if (letter) {
        *letter = '\0';
        if (!gk_parse_int(letter + 1, &exponent))
            return false;
    }
    if (!gk_parse_decimal(copy, value))
        return false;
    exponent = GK_CLAMP(exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT);
    for (; exponent > 0; exponent--)
        *value *= 10;
    for (; exponent < 0; exponent++)
        *value /= 10;
    return true;
}

/* A number that names a character or a page cannot be rounded. */
static bool is_a_length(const gk_reading *reading, const gk_field *field)
{
    return field->kind != GK_FIELD_ID && reading->record != &gk_page_record &&
           !gk_equal(field->name, "page") && !gk_equal(field->name, "chnl");
}

/* `needed` ends the sentence "... but must be". A bad field of `info` is only ignored. */
static gk_status refuse_value(gk_reading *reading, const gk_field *field, const char *text,
                              size_t size, const char *needed)
{
    int shown = (int)GK_MIN(size, MOST_SHOWN);
    if (reading->record == &gk_info_record)
        return gk_reading_flaw(reading, GK_FLAW_INFO_FIELD, NULL, "%s is \"%.*s\", but must be %s",
                               field->name, shown, text, needed);
    return gk_reading_error(reading, "%s is \"%.*s\", but must be %s", field->name, shown, text,
                            needed);
}

static gk_status set_number(gk_reading *reading, const gk_field *field, size_t index,
                            const char *text, size_t size)
{
    /* BMFont gives the id -1 to the glyph for missing characters, and other tools give it 0. */
    int low = field->kind == GK_FIELD_SIGNED ? -GK_FIELD_LIMIT : -(field->kind == GK_FIELD_ID);
    int high = field->kind == GK_FIELD_ID ? GK_CODEPOINT_END - 1 : GK_FIELD_LIMIT;
    double written;
    if (!parse_number(text, size, &written) ||
        (written != floor(written) && !is_a_length(reading, field)))
        return refuse_value(reading, field, text, size, "a whole number");
    double value = round(written);
    if (value < low || value > high) {
        char range[40];
        snprintf(range, sizeof range, "from %d to %d", low, high);
        return refuse_value(reading, field, text, size, range);
    }
    if (value != written)
        GK_TRY(gk_reading_flaw(reading, GK_FLAW_FRACTION, NULL,
                               "%s is \"%.*s\", which is not a whole number", field->name,
                               (int)GK_MIN(size, MOST_SHOWN), text));
    int32_t number = field->kind == GK_FIELD_ID && value < 0 ? 0 : (int32_t)value;
    memcpy((char *)reading->item + field->offset + index * sizeof number, &number, sizeof number);
    return GK_OK;
}

static gk_status set_numbers(gk_reading *reading, const gk_field *field, const char *text,
                             size_t size)
{
    size_t count = 1;
    for (size_t i = 0; field->count > 1 && i < size; i++)
        count += text[i] == ',';
    if (count != field->count) {
        char needed[40];
        snprintf(needed, sizeof needed, "%d whole numbers", field->count);
        return refuse_value(reading, field, text, size, needed);
    }
    const char *at = text, *end = text + size;
    for (size_t i = 0; i < count; i++) {
        const char *stop = i + 1 < count ? memchr(at, ',', (size_t)(end - at)) : end;
        GK_TRY(set_number(reading, field, i, at, (size_t)(stop - at)));
        at = stop + (stop < end);
    }
    return GK_OK;
}

static gk_status set_text(gk_reading *reading, const gk_field *field, const char *text, size_t size)
{
    if (memchr(text, '\0', size))
        return gk_reading_error(reading, "%s contains a NUL character", field->name);
    const char *copy = gk_arena_copy(&reading->out->arena, text, size);
    memcpy((char *)reading->item + field->offset, (const void *)&copy, sizeof copy);
    return copy ? GK_OK : GK_NO_MEMORY;
}

gk_status gk_reading_set(gk_reading *reading, const char *key, size_t key_size, const char *value,
                         size_t value_size)
{
    const gk_record_kind *record = reading->record;
    for (size_t i = 0; record && i < record->field_count; i++) {
        const gk_field *field = &record->fields[i];
        if (field->name_size != key_size || memcmp(field->name, key, key_size) != 0)
            continue;
        if (reading->given >> i & 1)
            GK_TRY(gk_reading_flaw(reading, GK_FLAW_REPEATED_FIELD, NULL,
                                   "this `%s` record has %s twice", record->tag, field->name));
        reading->given |= 1U << i;
        if (field->kind == GK_FIELD_TEXT)
            return set_text(reading, field, value, value_size);
        bool left_blank = !value_size && record == &gk_info_record; /* as in `unicode=` */
        return left_blank ? GK_OK : set_numbers(reading, field, value, value_size);
    }
    return GK_OK;
}

static gk_status take_distance_field(gk_reading *reading)
{
    const char *type = reading->distance.type, *range = reading->distance.range;
    /* A pseudo-distance field is drawn as any other, and PixiJS calls plain coverage "none". */
    int mode = gk_equal(type, "psdf")   ? GK_MODE_SDF
               : gk_equal(type, "none") ? GK_MODE_BITMAP
                                        : gk_name_index(gk_mode_names, type);
    if (mode < 0)
        return gk_reading_error(reading, "fieldType is \"%.*s\", but must be sdf, msdf or mtsdf",
                                MOST_SHOWN, type);
    reading->out->mode = (gk_mode)mode;
    double *value = &reading->out->distance_range;
    if (!gk_parse_decimal(range, value) || *value < 0 || *value > GK_FIELD_LIMIT)
        return gk_reading_error(reading, "distanceRange is \"%.*s\", but must be from 0 to %d",
                                MOST_SHOWN, range, GK_FIELD_LIMIT);
    return GK_OK;
}

gk_status gk_reading_end(gk_reading *reading)
{
    const gk_record_kind *record = reading->record;
    for (size_t i = 0; record && i < record->field_count; i++)
        if (record->fields[i].required && !(reading->given >> i & 1))
            return gk_reading_error(reading, "this `%s` record has no %s", record->tag,
                                    record->fields[i].name);

    if (record == &gk_char_record)
        return gk_reading_add_glyph(reading, reading->glyph);
    if (record == &gk_kerning_record)
        return gk_reading_add_pair(reading, reading->pair);
    if (record == &gk_page_record)
        return gk_reading_add_page(reading, reading->page);
    if (record == &gk_distance_record)
        return take_distance_field(reading);
    if (record == &gk_chars_record)
        reading->chars.place = gk_reading_place(reading);
    if (record == &gk_kernings_record)
        reading->kernings.place = gk_reading_place(reading);
    reading->has_common |= record == &gk_common_record;
    return GK_OK;
}
