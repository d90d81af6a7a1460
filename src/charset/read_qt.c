/* Qt Linguist's .ts: each translation, and the source where there is no finished one.
 *
 * A message's key is its id, or else its source text. Its context's name selects it too. */
#include "base/text.h"
#include "charset/markup.h"
#include "charset/readers.h"

static gk_slice slice_of(const gk_buffer *buffer)
{
    return (gk_slice){buffer->bytes, buffer->size};
}

static void open_translation(gk_markup *markup, const char **attributes)
{
    bool is_gone = gk_attribute_is(attributes, "type", "vanished") ||
                   gk_attribute_is(attributes, "type", "obsolete");
    if (is_gone) {
        gk_scan_release(markup->scan, false);
        return;
    }
    gk_scan_entry(markup->scan, slice_of(&markup->key), slice_of(&markup->other));
    /* lrelease ships an unfinished translation unless it is told not to, so both may be seen. */
    markup->falls_back = gk_attribute_is(attributes, "type", "unfinished");
    markup->role = GK_TEXT_SHOWN;
}

static gk_status open_element(gk_markup *markup, const char *name, const char **attributes)
{
    bool in_message = markup->unit_depth && markup->depth == markup->unit_depth + 1;
    if (gk_equal(name, "byte")) {
        const char *value = gk_xml_attribute(attributes, "value");
        bool is_hex = value && *value == 'x';
        return gk_markup_take_code(markup, is_hex ? value + 1 : value, is_hex ? 16 : 10);
    }
    if (gk_equal(name, "numerusform")) {
        markup->shown = false;
    } else if (gk_equal(name, "message") || (!markup->unit_depth && gk_equal(name, "name"))) {
        bool is_message = name[0] == 'm';
        const char *id = is_message ? gk_xml_attribute(attributes, "id") : NULL;
        gk_scan_entry(markup->scan, GK_NO_SLICE, GK_NO_SLICE);
        markup->naming = is_message ? NULL : &markup->other;
        gk_buffer_resize(is_message ? &markup->key : &markup->other, 0);
        gk_buffer_add_text(&markup->key, id ? id : "");
        markup->unit_depth = is_message ? markup->depth : 0;
        markup->falls_back = markup->shown = false;
    } else if (in_message && gk_equal(name, "source")) {
        markup->role = GK_TEXT_SOURCE;
        markup->naming = markup->key.size ? NULL : &markup->key;
    } else if (in_message && gk_equal(name, "translation")) {
        open_translation(markup, attributes);
    }
    return GK_OK;
}

static void close_element(gk_markup *markup, const char *name)
{
    if (gk_equal(name, "name") || gk_equal(name, "source")) {
        markup->naming = NULL;
    } else if (gk_equal(name, "numerusform")) {
        markup->falls_back |= !markup->shown;
    } else if (gk_equal(name, "message")) {
        gk_scan_entry(markup->scan, slice_of(&markup->key), slice_of(&markup->other));
        gk_scan_release(markup->scan, markup->falls_back || !markup->shown);
        markup->unit_depth = 0;
    }
}

const gk_dialect gk_qt_dialect = {"TS", "a Qt translation", open_element, close_element, NULL};

gk_status gk_read_qt(gk_scan *scan)
{
    return gk_markup_read(scan, &gk_qt_dialect);
}
