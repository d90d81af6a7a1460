/* .NET's .resx: the values that are strings, and not images, sizes or a designer's records. */
#include "base/text.h"
#include "strings/readers/markup.h"
#include "strings/readers/readers.h"

static bool holds_a_string(const char **attributes)
{
    const char *key = gk_xml_attribute(attributes, "name");
    const char *type = gk_xml_attribute(attributes, "type");
    return !(key && gk_starts_with(key, ">>")) && !gk_xml_attribute(attributes, "mimetype") &&
           (!type || gk_starts_with(type, "System.String") || gk_starts_with(type, "System.Char"));
}

static gk_status open_element(gk_markup *markup, const char *name, const char **attributes)
{
    if (markup->depth == 1 && gk_equal(name, "data") && holds_a_string(attributes)) {
        gk_markup_set_key(markup, gk_xml_attribute(attributes, "name"), NULL);
        markup->role = GK_TEXT_SHOWN; /* the text may stand here, with no <value> around it */
    } else if (markup->depth == 2 && gk_equal(name, "value")) {
        gk_markup_start_string(markup);
    } else if (markup->depth == 2) {
        markup->role = GK_TEXT_NONE;
    }
    return GK_OK;
}

gk_status gk_read_resx(gk_reader *reader)
{
    static const gk_dialect dialect = {"root", "a .resx file", open_element, NULL, NULL};
    return gk_markup_read(reader, &dialect);
}
