/* The text form: one record a line, as `tag key=value ...`, with no escapes. */
#include "base/utf8.h"
#include "format/writing.h"
#include "model/face.h"

static void add_quoted(gk_buffer *out, const char *text)
{
    gk_buffer_add_byte(out, '"');
    gk_face_add_plain(out, text);
    gk_buffer_add_byte(out, '"');
}

/* Many loaders split a line at each `=`, inside quotes or not. */
static bool carries(uint32_t c)
{
    return c != '"' && c != '=' && !gk_is_control(c) && (c < 0xFFFD || c > 0xFFFF);
}

gk_status gk_write_text_form(const gk_writing *writing)
{
    static const gk_spelling spelling = {" ", "=", "", "", "", ",", "", add_quoted};
    const gk_descriptor *font = writing->descriptor;
    gk_buffer *out = writing->out;
    GK_TRY(gk_check_page_names(writing, "text", carries));

    gk_header header = gk_header_of(font);
    gk_write_record(out, &spelling, &gk_info_record, &header, "info", "\n");
    gk_write_record(out, &spelling, &gk_common_record, &header, "common", "\n");
    for (size_t i = 0; i < font->pages.count; i++) {
        gk_page_entry page = {(int32_t)i, font->pages.items[i].file};
        gk_write_record(out, &spelling, &gk_page_record, &page, "page", "\n");
    }
    gk_buffer_printf(out, "chars count=%zu\n", font->glyphs.count);
    gk_write_records(out, &spelling, &gk_char_record, font->glyphs.items, font->glyphs.count,
                     "char", "\n");
    gk_buffer_printf(out, "kernings count=%zu\n", font->pairs.count);
    gk_write_records(out, &spelling, &gk_kerning_record, font->pairs.items, font->pairs.count,
                     "kerning", "\n");
    return GK_OK;
}
