/* XLIFF 1.2 and 2: each target, and the source where there is no finished target. */
#include "base/text.h"
#include "strings/readers/markup.h"
#include "strings/readers/readers.h"

/* Whether an element holds one source and its target. Those of suggestions and matches lie one
 * level deeper, and so are not read. */
static bool is_pair(const char *name)
{
    return gk_equal(name, "trans-unit") || gk_equal(name, "segment") || gk_equal(name, "ignorable");
}

static bool is_unfinished(const char **attributes)
{
    return gk_attribute_is(attributes, "state", "new") ||
           gk_attribute_is(attributes, "state", "needs-translation") ||
           gk_attribute_is(attributes, "state", "initial");
}

static gk_status open_element(gk_markup *markup, const char *name, const char **attributes)
{
    bool in_pair = markup->entry_depth && markup->depth == markup->entry_depth + 1;
    if (gk_equal(name, "trans-unit") || gk_equal(name, "unit")) {
        const char *id = gk_xml_attribute(attributes, "id");
        const char *key = gk_xml_attribute(attributes, name[0] == 'u' ? "name" : "resname");
        gk_markup_set_key(markup, key ? key : id, id);
    }
    if (is_pair(name)) {
        markup->entry_depth = markup->depth;
        markup->shows_source = is_unfinished(attributes);
        markup->has_text = false;
    } else if (in_pair && gk_equal(name, "source")) {
        markup->role = GK_TEXT_SOURCE;
    } else if (in_pair && gk_equal(name, "target")) {
        markup->role = GK_TEXT_SHOWN;
        markup->shows_source |= is_unfinished(attributes);
    } else if (gk_equal(name, "originalData")) {
        /* Version 2 stores the original text of its placeholders here. */
        markup->role = GK_TEXT_SHOWN;
    } else if (markup->role == GK_TEXT_SHOWN && gk_equal(name, "data")) {
        gk_markup_start_string(markup);
    } else if (gk_equal(name, "cp")) {
        return gk_markup_add_code(markup, gk_xml_attribute(attributes, "hex"), 16);
    }
    return GK_OK;
}

static void close_element(gk_markup *markup, const char *name)
{
    if (is_pair(name)) {
        gk_markup_end_source(markup, markup->shows_source || !markup->has_text);
        markup->entry_depth = 0;
    }
}

const gk_dialect gk_xliff_dialect = {"xliff", "XLIFF", open_element, close_element, NULL};

gk_status gk_read_xliff(gk_reader *reader)
{
    return gk_markup_read(reader, &gk_xliff_dialect);
}
