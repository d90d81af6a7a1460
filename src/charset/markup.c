/* What the readers of XML formats share. */
#include "charset/markup.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

bool gk_attribute_is(const char **attributes, const char *name, const char *value)
{
    const char *given = gk_xml_attribute(attributes, name);
    return given && gk_equal(given, value);
}

static gk_slice keep_name(gk_buffer *buffer, const char *name)
{
    gk_buffer_resize(buffer, 0);
    gk_buffer_add_text(buffer, name ? name : "");
    return (gk_slice){buffer->bytes, buffer->size};
}

void gk_markup_entry(gk_markup *markup, const char *key, const char *other)
{
    gk_scan_break(markup->scan);
    gk_scan_entry(markup->scan, keep_name(&markup->key, key), keep_name(&markup->other, other));
}

const char *gk_markup_written(const gk_markup *markup, const char *text, size_t size)
{
    const char *at = gk_xml_at(markup->xml);
    return strncmp(at, text, size) == 0 ? at : NULL;
}

void gk_markup_take(gk_markup *markup, const char *text, size_t size)
{
    const char *written = gk_markup_written(markup, text, size);
    if (written) {
        gk_scan_text(markup->scan, written, written + size);
        return;
    }
    for (const char *end = text + size; text < end;) {
        uint32_t codepoint;
        size_t step = gk_utf8_decode(text, end, &codepoint);
        if (step)
            gk_scan_char(markup->scan, codepoint, gk_xml_at(markup->xml));
        text += GK_MAX(step, 1);
    }
}

gk_status gk_markup_take_code(gk_markup *markup, const char *digits, uint32_t radix)
{
    uint32_t code = digits && *digits ? 0 : GK_CODEPOINT_END;
    for (; code < GK_CODEPOINT_END && *digits; digits++) {
        int digit = gk_hex_digit(*digits);
        code = digit < 0 || (uint32_t)digit >= radix ? GK_CODEPOINT_END
                                                     : code * radix + (uint32_t)digit;
    }
    if (!gk_is_scalar(code))
        return gk_scan_error(markup->scan, gk_xml_at(markup->xml),
                             "this element does not give the number of a character");
    gk_scan_hold(markup->scan, markup->role == GK_TEXT_SOURCE);
    if (markup->role != GK_TEXT_NONE)
        gk_scan_char(markup->scan, code, gk_xml_at(markup->xml));
    markup->shown |= markup->role == GK_TEXT_SHOWN;
    return GK_OK;
}

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static gk_status on_open(void *context, gk_xml *xml, const char *name, const char **attributes)
{
    gk_markup *markup = context;
    const gk_dialect *dialect = markup->dialect;
    markup->xml = xml;
    markup->depth = gk_xml_depth(xml);
    if (!markup->depth && dialect->root && !gk_equal(without_prefix(name), dialect->root))
        return gk_error(markup->scan->diag, gk_xml_place(xml), "bad-string-file",
                        "this is not %s: it starts with <%s>, not <%s>; for any other XML, add "
                        "`format: xml`, or " GK_READ_AS_TEXT,
                        dialect->title, name, dialect->root);
    markup->roles[markup->depth] = (uint8_t)markup->role;
    return dialect->open(markup, without_prefix(name), attributes);
}

static gk_status on_close(void *context, gk_xml *xml, const char *name)
{
    gk_markup *markup = context;
    markup->depth = gk_xml_depth(xml);
    if (markup->dialect->close)
        markup->dialect->close(markup, without_prefix(name));
    if (markup->role != markup->roles[markup->depth])
        gk_scan_break(markup->scan);
    markup->role = (gk_text_role)markup->roles[markup->depth];
    return GK_OK;
}

static gk_status on_text(void *context, gk_xml *xml, const char *text, size_t size)
{
    gk_markup *markup = context;
    (void)xml;
    if (markup->naming) {
        /* The buffer may move, and the scan may be pointing into it. */
        gk_scan_entry(markup->scan, GK_NO_SLICE, GK_NO_SLICE);
        gk_buffer_add(markup->naming, text, size);
    }
    for (size_t i = 0; markup->role == GK_TEXT_SHOWN && i < size && !markup->shown; i++)
        markup->shown |= (unsigned char)text[i] > ' ';
    gk_scan_hold(markup->scan, markup->role == GK_TEXT_SOURCE);
    if (markup->dialect->text)
        return markup->dialect->text(markup, text, size);
    if (markup->role != GK_TEXT_NONE)
        gk_markup_take(markup, text, size);
    return GK_OK;
}

gk_status gk_markup_read(gk_scan *scan, const gk_dialect *dialect)
{
    static const gk_xml_handlers handlers = {on_open, on_close, on_text, GK_READ_AS_TEXT};
    if (!scan->text[strspn(scan->text, " \t\n")])
        return GK_OK;
    gk_markup markup = {.scan = scan, .dialect = dialect};
    gk_status status = gk_xml_read(scan->file, scan->digest->path, &handlers, &markup, scan->diag);
    gk_scan_break(scan);
    if (markup.key.failed || markup.other.failed)
        status = GK_NO_MEMORY;
    gk_buffer_free(&markup.key);
    gk_buffer_free(&markup.other);
    return status;
}
