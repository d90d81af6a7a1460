/* XML of any kind. Its root may show that it is in one of the known formats. If not, the format is
 * the game's own, so all text and all values of attributes are taken, keyed by id, key, name or
 * tag. */
#include <string.h>

#include "base/text.h"
#include "strings/readers/markup.h"
#include "strings/readers/readers.h"

static gk_status open_element(gk_markup *markup, const char *name, const char **attributes)
{
    static const gk_dialect *const known[] = {&gk_android_dialect, &gk_xliff_dialect,
                                              &gk_qt_dialect};
    static const char *const key_names[] = {"id", "key", "name", NULL};
    for (size_t i = 0; !markup->depth && i < GK_COUNT(known); i++) {
        if (gk_equal(name, known[i]->root)) {
            markup->dialect = known[i];
            return known[i]->open(markup, name, attributes);
        }
    }
    const char *key = NULL;
    for (size_t i = 0; key_names[i] && !key; i++)
        key = gk_xml_attribute(attributes, key_names[i]);
    /* What lies inside an element with a key of its own belongs to that key. */
    bool has_new_key = key || !markup->entry_depth;
    if (has_new_key)
        gk_markup_set_key(markup, key ? key : name, name);
    if (key && !markup->entry_depth)
        markup->entry_depth = markup->depth;
    markup->role = GK_TEXT_SHOWN;
    /* An element in the middle of a string, such as <b>, is a part of that string. */
    if (has_new_key || *attributes || !markup->has_text) {
        gk_markup_start_string(markup);
        markup->has_text = false;
    }
    for (; *attributes; attributes += 2) {
        if (!gk_starts_with(attributes[0], "xml"))
            gk_markup_add_text(markup, attributes[1], strlen(attributes[1]));
        gk_reader_emit(markup->reader, &markup->reader->entry, GK_NO_SLICE);
    }
    return GK_OK;
}

static void close_element(gk_markup *markup, const char *name)
{
    (void)name;
    if (!markup->reader->entry.text.size)
        markup->has_text = false; /* the string has ended with this element */
    if (markup->depth == markup->entry_depth)
        markup->entry_depth = 0;
}

gk_status gk_read_xml(gk_reader *reader)
{
    static const gk_dialect dialect = {NULL, "XML", open_element, close_element, NULL};
    return gk_markup_read(reader, &dialect);
}
