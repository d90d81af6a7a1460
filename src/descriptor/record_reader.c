/* Reading records whose fields are written as text, as `key=value`. */
#include "descriptor/record_reader.h"

#include <math.h>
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

static bool parse_whole(const char *text, size_t size, double *value)
{
    char copy[32];
    if (size >= sizeof copy || memchr(text, '\0', size))
        return false;
    memcpy(copy, text, size);
    copy[size] = '\0';
    return gk_parse_decimal(copy, value) && *value == floor(*value);
}

static gk_status set_numbers(gk_reading *reading, const gk_field *field, const char *text,
                             size_t size)
{
    /* BMFont gives the id -1 to the glyph for missing characters, and other tools give it 0. */
    int low = field->kind == GK_FIELD_SIGNED ? -GK_FIELD_LIMIT : -(field->kind == GK_FIELD_ID);
    int high = field->kind == GK_FIELD_ID ? GK_CODEPOINT_END - 1 : GK_FIELD_LIMIT;
    int shown = (int)GK_MIN(size, MOST_SHOWN);
    const char *at = text, *end = text + size;
    for (size_t i = 0; i < field->count; i++) {
        const char *stop = i + 1 < field->count ? memchr(at, ',', (size_t)(end - at)) : end;
        double value;
        if (!stop || !parse_whole(at, (size_t)(stop - at), &value))
            return field->count > 1
                       ? gk_reading_error(reading, "%s is \"%.*s\", but must be %d whole numbers",
                                          field->name, shown, text, field->count)
                       : gk_reading_error(reading, "%s is \"%.*s\", but must be a whole number",
                                          field->name, shown, text);
        if (value < low || value > high)
            return gk_reading_error(reading, "%s is %.*s, but must be from %d to %d", field->name,
                                    shown, text, low, high);
        int32_t number = field->kind == GK_FIELD_ID && value < 0 ? 0 : (int32_t)value;
        memcpy((char *)reading->item + field->offset + i * sizeof number, &number, sizeof number);
        at = stop + (stop < end);
    }
    return GK_OK;
}

static gk_status set_text(gk_reading *reading, const gk_field *field, const char *text, size_t size)
{
    if (memchr(text, '\0', size))
        return gk_reading_error(reading, "%s holds a NUL character", field->name);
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
            return gk_reading_error(reading, "this %s has %s twice", record->tag, field->name);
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
            return gk_reading_error(reading, "this %s has no %s", record->tag,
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
