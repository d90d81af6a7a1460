/* Qt Linguist's .ts: each translation, and the source where there is no finished one.
 *
 * A message's key is its id, or else its source text. Its context's name selects it too. */
#include "base/text.h"
#include "strings/readers/markup.h"
#include "strings/readers/readers.h"

static void open_translation(gk_markup *markup, const char **attributes)
{
    bool is_gone = gk_attribute_is(attributes, "type", "vanished") ||
                   gk_attribute_is(attributes, "type", "obsolete");
    if (is_gone) {
        gk_markup_end_source(markup, false);
        return;
    }
    gk_markup_use_key(markup, true);
    /* lrelease ships an unfinished translation unless it is told not to, so both may be seen. */
    markup->shows_source = gk_attribute_is(attributes, "type", "unfinished");
    markup->role = GK_TEXT_SHOWN;
}

static gk_status open_element(gk_markup *markup, const char *name, const char **attributes)
{
    bool in_message = markup->entry_depth && markup->depth == markup->entry_depth + 1;
    if (gk_equal(name, "byte")) {
        const char *value = gk_xml_attribute(attributes, "value");
        bool is_hex = value && *value == 'x';
        return gk_markup_add_code(markup, is_hex ? value + 1 : value, is_hex ? 16 : 10);
    }
    if (gk_equal(name, "numerusform")) {
        markup->has_text = false;
        gk_markup_start_string(markup);
    } else if (gk_equal(name, "lengthvariant")) {
        gk_markup_start_string(markup);
    } else if (gk_equal(name, "message") || (!markup->entry_depth && gk_equal(name, "name"))) {
        bool is_message = name[0] == 'm';
        const char *id = is_message ? gk_xml_attribute(attributes, "id") : NULL;
        gk_markup_use_key(markup, false);
        markup->copy_text_to = is_message ? NULL : &markup->other_key;
        gk_buffer_resize(is_message ? &markup->key : &markup->other_key, 0);
        gk_buffer_add_text(&markup->key, id ? id : "");
        markup->entry_depth = is_message ? markup->depth : 0;
        markup->shows_source = markup->has_text = false;
    } else if (in_message && gk_equal(name, "source")) {
        markup->role = GK_TEXT_SOURCE;
        markup->copy_text_to = markup->key.size ? NULL : &markup->key;
    } else if (in_message && gk_equal(name, "translation")) {
        open_translation(markup, attributes);
    }
    return GK_OK;
}

static void close_element(gk_markup *markup, const char *name)
{
    if (gk_equal(name, "name") || gk_equal(name, "source")) {
        markup->copy_text_to = NULL;
    } else if (gk_equal(name, "numerusform")) {
        markup->shows_source |= !markup->has_text;
    } else if (gk_equal(name, "message")) {
        gk_markup_use_key(markup, true);
        gk_markup_end_source(markup, markup->shows_source || !markup->has_text);
        markup->entry_depth = 0;
    }
}

const gk_dialect gk_qt_dialect = {"TS", "a Qt translation", open_element, close_element, NULL};

gk_status gk_read_qt(gk_reader *reader)
{
    return gk_markup_read(reader, &gk_qt_dialect);
}
