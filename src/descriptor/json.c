/* The JSON format, as the npm package load-bmfont defines it. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "descriptor/assembly.h"
#include "descriptor/bmfont.h"
#include "descriptor/json_walk.h"
#include "descriptor/record_reader.h"
#include "syntax/json_writer.h"

/* ---- Writing ---- */

static const gk_punctuation punctuation = {"\"", "\": ", "", ", ", "[", ", ", "]", gk_json_quote};

static void write_array(gk_buffer *out, const char *key, const gk_record_kind *record,
                        const void *items, size_t count)
{
    gk_buffer_printf(out, ",\n  \"%s\": [", key);
    gk_write_records(out, &punctuation, record, items, count, "\n    {", "},");
    if (count && !out->failed)
        gk_buffer_resize(out, out->size - 1); /* the last comma */
    gk_buffer_add_text(out, count ? "\n  ]" : "]");
}

gk_status gk_json_descriptor_write(const gk_writing *writing)
{
    const gk_descriptor *font = writing->descriptor;
    gk_buffer *out = writing->out;
    GK_TRY(gk_check_page_names(writing, "json", gk_is_scalar));

    gk_buffer_add_text(out, "{\n  \"pages\": [");
    for (size_t i = 0; i < font->pages.count; i++) {
        gk_buffer_add_text(out, i ? ", " : "");
        gk_json_quote(out, font->pages.items[i].file);
    }
    gk_buffer_add_text(out, "]");
    write_array(out, "chars", &gk_char_record, font->glyphs.items, font->glyphs.count);
    gk_header header = gk_header_of(font);
    gk_write_record(out, &punctuation, &gk_info_record, &header, ",\n  \"info\": {", "}");
    gk_write_record(out, &punctuation, &gk_common_record, &header, ",\n  \"common\": {", "}");
    if (font->mode != GK_MODE_BITMAP) {
        gk_buffer_printf(out, ",\n  \"distanceField\": {\"fieldType\": \"%s\", \"distanceRange\": ",
                         gk_mode_names[font->mode]);
        gk_buffer_add_decimal(out, font->distance_range, GK_RANGE_DECIMALS);
        gk_buffer_add_text(out, "}");
    }
    write_array(out, "kernings", &gk_kerning_record, font->pairs.items, font->pairs.count);
    gk_buffer_add_text(out, "\n}\n");
    return GK_OK;
}

/* ---- Reading ---- */

typedef struct reader {
    gk_reading *reading;
    gk_json json;
    gk_buffer key, value; /* of the field that is being read */
    bool has_frames;
} reader;

static gk_status read_members(reader *file, gk_json_kind kind, const char *name,
                              gk_json_visit_fn *read)
{
    return gk_json_each(&file->json, kind, name, read, file);
}

/* Appends a value as the text format would write it. */
static gk_status append_value(void *context)
{
    reader *file = context;
    gk_json *json = &file->json;
    if (file->value.size)
        gk_buffer_add_byte(&file->value, ',');
    if (json->kind == GK_JSON_STRING || json->kind == GK_JSON_NUMBER)
        gk_buffer_add(&file->value, json->text, json->size);
    if (json->kind == GK_JSON_TRUE || json->kind == GK_JSON_FALSE)
        gk_buffer_add_int(&file->value, json->kind == GK_JSON_TRUE);
    return gk_json_skip(json);
}

static gk_status read_field(void *context)
{
    reader *file = context;
    gk_buffer_resize(&file->key, 0);
    gk_buffer_resize(&file->value, 0);
    gk_buffer_add_text(&file->key, file->json.key);
    GK_TRY(file->json.kind == GK_JSON_ARRAY ? read_members(file, GK_JSON_ARRAY, "", append_value)
                                            : append_value(file));
    GK_TRY(gk_worse(gk_buffer_status(&file->key), gk_buffer_status(&file->value)));
    return gk_reading_set(file->reading, gk_buffer_text(&file->key), file->key.size,
                          gk_buffer_text(&file->value), file->value.size);
}

static gk_status read_record(reader *file, const gk_record_kind *record)
{
    gk_reading_begin(file->reading, record->tag, strlen(record->tag));
    GK_TRY(read_members(file, GK_JSON_OBJECT, record->tag, read_field));
    return gk_reading_end(file->reading);
}

static gk_status read_char(void *context)
{
    return read_record(context, &gk_char_record);
}

static gk_status read_kerning(void *context)
{
    return read_record(context, &gk_kerning_record);
}

static gk_status read_page(void *context)
{
    reader *file = context;
    const gk_json *json = &file->json;
    gk_descriptor *font = file->reading->out;
    if (json->kind != GK_JSON_STRING || strlen(json->text) != json->size)
        return gk_reading_error(file->reading, "each item of `pages` must be a file name");
    gk_page_entry page = {(int32_t)font->pages.count, gk_arena_text(&font->arena, json->text)};
    return page.file ? gk_reading_add_page(file->reading, page) : GK_NO_MEMORY;
}

static gk_status read_section(void *context)
{
    reader *file = context;
    static const gk_record_kind *const records[] = {&gk_info_record, &gk_common_record,
                                                    &gk_distance_record};
    const char *key = file->json.key;
    if (gk_equal(key, "pages"))
        return read_members(file, GK_JSON_ARRAY, "pages", read_page);
    if (gk_equal(key, "chars"))
        return read_members(file, GK_JSON_ARRAY, "chars", read_char);
    if (gk_equal(key, "kernings"))
        return read_members(file, GK_JSON_ARRAY, "kernings", read_kerning);
    for (size_t i = 0; i < GK_COUNT(records); i++)
        if (gk_equal(key, records[i]->tag))
            return read_record(file, records[i]);
    file->has_frames |= gk_equal(key, "frames");
    return gk_json_skip(&file->json);
}

gk_status gk_json_descriptor_read(gk_reading *reading)
{
    reader file = {.reading = reading};
    gk_status status = gk_json_walk_descriptor(reading, &file.json, read_section, &file);
    gk_buffer_free(&file.key);
    gk_buffer_free(&file.value);
    if (status == GK_OK && file.has_frames && !reading->has_common)
        return gk_error(reading->diag, GK_IN_FILE(reading->path), "bad-descriptor",
                        "this is a sheet of frames, which has no glyphs; give a descriptor in the "
                        "text, xml, binary or json format");
    return status;
}
