/* Turns the events of an XML file into entries, as a dialect directs. */
#include "strings/readers/markup.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

/* Only entities can make a string longer than the largest decoded file. */
enum { LONGEST_STRING = 3 * GK_MAX_FILE_BYTES };

bool gk_attribute_is(const char **attributes, const char *name, const char *value)
{
    const char *given = gk_xml_attribute(attributes, name);
    return given && gk_equal(given, value);
}

static bool is_blank(gk_slice text)
{
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.text[i] > ' ')
            return false;
    return true;
}

/* `end_tag` is NULL when the string ends before its element does. White space that is not an
 * element's whole content only lays out the file, and is dropped. */
static void end_string(gk_markup *markup, const char *end_tag)
{
    const char *start = markup->string_start;
    gk_entry_text *entry = &markup->reader->entry;
    markup->string_start = NULL;
    if (start && end_tag)
        gk_reader_emit(markup->reader, entry, GK_SLICE(start, end_tag));
    else if (!is_blank(entry->text))
        gk_reader_emit(markup->reader, entry, GK_NO_SLICE);
    else
        gk_entry_clear(entry);
}

void gk_markup_start_string(gk_markup *markup)
{
    end_string(markup, NULL);
    markup->string_depth = markup->depth;
    bool is_in_entity = *gk_xml_at(markup->xml) != '<';
    markup->string_start = is_in_entity ? NULL : gk_xml_after(markup->xml);
}

static gk_slice copy_key(gk_buffer *buffer, const char *key)
{
    gk_buffer_resize(buffer, 0);
    gk_buffer_add_text(buffer, key ? key : "");
    return gk_buffer_slice(buffer);
}

void gk_markup_set_key(gk_markup *markup, const char *key, const char *other_key)
{
    end_string(markup, NULL);
    gk_reader_set_key(markup->reader, copy_key(&markup->key, key),
                      copy_key(&markup->other_key, other_key));
}

void gk_markup_use_key(gk_markup *markup, bool use)
{
    end_string(markup, NULL);
    gk_reader_set_key(markup->reader, use ? gk_buffer_slice(&markup->key) : GK_NO_SLICE,
                      use ? gk_buffer_slice(&markup->other_key) : GK_NO_SLICE);
}

void gk_markup_end_source(gk_markup *markup, bool is_shown)
{
    end_string(markup, NULL);
    if (is_shown)
        gk_reader_emit(markup->reader, &markup->source, GK_NO_SLICE);
    else
        gk_entry_clear(&markup->source);
}

static gk_entry_text *current_text(gk_markup *markup)
{
    return markup->role == GK_TEXT_SOURCE ? &markup->source : &markup->reader->entry;
}

const char *gk_markup_written(const gk_markup *markup, const char *text, size_t size)
{
    const char *at = gk_xml_at(markup->xml);
    return strncmp(at, text, size) == 0 ? at : NULL;
}

void gk_markup_add_text(gk_markup *markup, const char *text, size_t size)
{
    const char *written = gk_markup_written(markup, text, size);
    if (written)
        gk_entry_add_written(current_text(markup), written, written + size);
    else
        gk_entry_add_decoded(current_text(markup), (gk_slice){text, size}, gk_xml_at(markup->xml));
}

gk_status gk_markup_add_code(gk_markup *markup, const char *digits, uint32_t radix)
{
    uint32_t code = digits && *digits ? 0 : GK_CODEPOINT_END;
    for (const char *at = digits; code < GK_CODEPOINT_END && *at; at++) {
        int digit = gk_hex_digit(*at);
        code = digit < 0 || (uint32_t)digit >= radix ? GK_CODEPOINT_END
                                                     : code * radix + (uint32_t)digit;
    }
    if (!gk_is_scalar(code))
        return gk_reader_error(
            markup->reader, gk_xml_at(markup->xml),
            "expected the code point of a character in this element, but found \"%.20s\"",
            digits ? digits : "");
    if (markup->role != GK_TEXT_NONE)
        gk_entry_add_char(current_text(markup), code, gk_xml_at(markup->xml));
    markup->has_text |= markup->role == GK_TEXT_SHOWN;
    return GK_OK;
}

static gk_status on_open(void *context, gk_xml *xml, const char *name, const char **attributes)
{
    gk_markup *markup = context;
    const gk_dialect *dialect = markup->dialect;
    markup->xml = xml;
    markup->depth = gk_xml_depth(xml);
    if (!markup->depth && dialect->root && !gk_equal(gk_xml_local_name(name), dialect->root))
        return gk_error(markup->reader->diag, gk_xml_place(xml), "bad-string-file",
                        "this is not %s: it starts with <%s>, not <%s>; for any other XML, add "
                        "`format: xml`, or " GK_READ_AS_TEXT,
                        dialect->title, name, dialect->root);
    markup->parent_roles[markup->depth] = (uint8_t)markup->role;
    GK_TRY(dialect->open(markup, gk_xml_local_name(name), attributes));
    if (markup->role != markup->parent_roles[markup->depth])
        gk_markup_start_string(markup);
    return GK_OK;
}

static gk_status on_close(void *context, gk_xml *xml, const char *name)
{
    gk_markup *markup = context;
    markup->depth = gk_xml_depth(xml);
    if (markup->depth == markup->string_depth) {
        end_string(markup, gk_xml_at(xml));
        markup->string_depth--;
    }
    if (markup->dialect->close)
        markup->dialect->close(markup, gk_xml_local_name(name));
    markup->role = (gk_text_role)markup->parent_roles[markup->depth];
    return GK_OK;
}

static gk_status on_text(void *context, gk_xml *xml, const char *text, size_t size)
{
    gk_markup *markup = context;
    if (current_text(markup)->text.size + size > LONGEST_STRING)
        return gk_error(markup->reader->diag, gk_xml_place(xml), "limit",
                        "with its entities expanded, this string is over the limit of %d MiB",
                        LONGEST_STRING >> 20);
    if (markup->copy_text_to) {
        /* The buffer may move, so the reader must not point into it. */
        gk_markup_use_key(markup, false);
        gk_buffer_add(markup->copy_text_to, text, size);
    }
    if (markup->role == GK_TEXT_SHOWN && !markup->has_text)
        markup->has_text = !is_blank((gk_slice){text, size});
    if (markup->dialect->text)
        return markup->dialect->text(markup, text, size);
    if (markup->role != GK_TEXT_NONE)
        gk_markup_add_text(markup, text, size);
    return GK_OK;
}

gk_status gk_markup_read(gk_reader *reader, const gk_dialect *dialect)
{
    static const gk_xml_handlers handlers = {on_open, on_close, on_text, GK_READ_AS_TEXT};
    if (!*gk_skip_blanks(reader->text))
        return GK_OK;
    gk_markup markup = {
        .reader = reader, .dialect = dialect, .source.locator = reader->entry.locator};
    gk_status status =
        gk_xml_read(reader->decoded, reader->file->path, &handlers, &markup, reader->diag);
    if (markup.key.failed || markup.other_key.failed || markup.source.failed)
        status = GK_NO_MEMORY;
    gk_entry_free(&markup.source);
    gk_buffer_free(&markup.key);
    gk_buffer_free(&markup.other_key);
    return status;
}
