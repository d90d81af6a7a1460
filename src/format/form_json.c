/* The JSON form, as the npm package load-bmfont has it. */
#include "base/utf8.h"
#include "format/writing.h"
#include "syntax/json_writer.h"

static const gk_spelling spelling = {"\"", "\": ", "", ", ", "[", ", ", "]", gk_json_quote};

static void write_array(gk_buffer *out, const char *key, const gk_record *record, const void *items,
                        size_t count)
{
    gk_buffer_printf(out, ",\n  \"%s\": [", key);
    gk_write_records(out, &spelling, record, items, count, "\n    {", "},");
    if (count && !out->failed)
        gk_buffer_resize(out, out->size - 1); /* the last comma */
    gk_buffer_add_text(out, count ? "\n  ]" : "]");
}

gk_status gk_write_json_form(const gk_writing *writing)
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
    gk_write_record(out, &spelling, &gk_info_record, &header, ",\n  \"info\": {", "}");
    gk_write_record(out, &spelling, &gk_common_record, &header, ",\n  \"common\": {", "}");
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
