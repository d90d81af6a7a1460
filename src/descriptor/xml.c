/* The XML format: one element a record, with its fields as attributes. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "descriptor/bmfont.h"
#include "descriptor/record_reader.h"
#include "syntax/xml.h"

/* ---- Writing ---- */

/* XML 1.0 cannot hold any other character, not even as an escape. */
static bool can_hold(uint32_t c)
{
    return c < 0x20 ? c == '\t' || c == '\n' || c == '\r' : c != 0xFFFE && c != 0xFFFF;
}

static void add_escaped(gk_buffer *out, const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t c;
        size_t size = gk_utf8_decode(text, end, &c);
        const char *entity = c == '&' ? "amp" : c == '<' ? "lt" : c == '>' ? "gt" : "quot";
        if (!size || !can_hold(c))
            gk_buffer_add_utf8(out, 0xFFFD);
        else if (c == '&' || c == '<' || c == '>' || c == '"')
            gk_buffer_printf(out, "&%s;", entity);
        else if (gk_is_control(c))
            gk_buffer_printf(out, "&#%u;", (unsigned)c);
        else
            gk_buffer_add(out, text, size);
        text += size ? size : 1;
    }
}

static const gk_punctuation punctuation = {" ", "=\"", "\"", "", "", ",", "", add_escaped};

static void write_chars(const gk_descriptor *font, gk_buffer *out)
{
    size_t unnamed = font->glyphs.count;
    while (font->names_wide_chars && unnamed && font->glyphs.items[unnamed - 1].id > 0xFFFF)
        unnamed--;
    gk_buffer_printf(out, "  <chars count=\"%zu\">\n", font->glyphs.count);
    gk_write_records(out, &punctuation, &gk_char_record, font->glyphs.items, unnamed, "    <char",
                     "/>\n");
    for (size_t i = unnamed; i < font->glyphs.count; i++) {
        const gk_glyph *glyph = &font->glyphs.items[i];
        gk_write_record(out, &punctuation, &gk_char_record, glyph, "    <char", " char=\"");
        gk_buffer_add_utf8(out, glyph->id);
        gk_buffer_add_text(out, "\"/>\n");
    }
    gk_buffer_add_text(out, "  </chars>\n");
}

gk_status gk_xml_descriptor_write(const gk_writing *writing)
{
    const gk_descriptor *font = writing->descriptor;
    gk_buffer *out = writing->out;
    GK_TRY(gk_check_page_names(writing, "xml", can_hold));

    gk_header header = gk_header_of(font);
    gk_buffer_add_text(out, "<?xml version=\"1.0\"?>\n<font>\n");
    gk_write_record(out, &punctuation, &gk_info_record, &header, "  <info", "/>\n");
    gk_write_record(out, &punctuation, &gk_common_record, &header, "  <common", "/>\n");
    gk_buffer_add_text(out, "  <pages>\n");
    for (size_t i = 0; i < font->pages.count; i++) {
        gk_page_entry page = {(int32_t)i, font->pages.items[i].file};
        gk_write_record(out, &punctuation, &gk_page_record, &page, "    <page", "/>\n");
    }
    gk_buffer_add_text(out, "  </pages>\n");
    if (font->mode != GK_MODE_BITMAP) {
        gk_buffer_printf(out, "  <distanceField fieldType=\"%s\" distanceRange=\"",
                         gk_mode_names[font->mode]);
        gk_buffer_add_decimal(out, font->distance_range, GK_RANGE_DECIMALS);
        gk_buffer_add_text(out, "\"/>\n");
    }
    write_chars(font, out);
    gk_buffer_printf(out, "  <kernings count=\"%zu\">\n", font->pairs.count);
    gk_write_records(out, &punctuation, &gk_kerning_record, font->pairs.items, font->pairs.count,
                     "    <kerning", "/>\n");
    gk_buffer_add_text(out, "  </kernings>\n</font>\n");
    return GK_OK;
}

/* ---- Reading ---- */

static gk_place locate(void *cursor)
{
    return gk_xml_place(cursor);
}

static gk_status read_element(void *context, gk_xml *xml, const char *name, const char **attributes)
{
    gk_reading *reading = context;
    reading->locate = locate;
    reading->cursor = xml;
    if (gk_xml_depth(xml) == 0 && !gk_equal(name, "font"))
        return gk_reading_error(reading, "this is not a BMFont descriptor: its root is not <font>");
    gk_reading_begin(reading, name, strlen(name));
    for (; *attributes; attributes += 2)
        GK_TRY(gk_reading_set(reading, attributes[0], strlen(attributes[0]), attributes[1],
                              strlen(attributes[1])));
    return gk_reading_end(reading);
}

gk_status gk_xml_descriptor_read(gk_reading *reading)
{
    gk_buffer text = {0};
    gk_buffer_add(&text, reading->bytes, reading->size);
    gk_status status = gk_buffer_status(&text);
    if (status == GK_OK)
        status = gk_xml_decode(&text, NULL, reading->path, "save it as UTF-8", reading->diag);
    if (status == GK_OK)
        status = gk_xml_read(&text, reading->path, &(gk_xml_handlers){.open = read_element},
                             reading, reading->diag);
    gk_buffer_free(&text);
    return status;
}
