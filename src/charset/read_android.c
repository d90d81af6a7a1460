/* Android's strings.xml: strings, string arrays and plurals, with its escapes and quoting. */
#include <string.h>

#include "base/text.h"
#include "charset/markup.h"
#include "charset/readers.h"
#include "syntax/json.h"

static gk_status open_element(gk_markup *markup, const char *name, const char **attributes)
{
    static const char *const lists[] = {"string-array", "array", "plurals", NULL};
    /* Games borrow the format and add elements, so one that Android lacks is taken for text. */
    static const char *const not_text[] = {
        "attr",          "bool",     "color",    "declare-styleable",
        "dimen",         "drawable", "fraction", "integer",
        "integer-array", "item",     "style",    NULL};
    bool is_string = false;
    if (markup->depth == 1) {
        markup->unit_depth = gk_name_index(lists, name) >= 0;
        is_string = gk_attribute_is(attributes, "type", "string") ||
                    (!markup->unit_depth && gk_name_index(not_text, name) < 0);
        if (is_string || markup->unit_depth)
            gk_markup_entry(markup, gk_xml_attribute(attributes, "name"), NULL);
    }
    if (is_string || (markup->depth == 2 && markup->unit_depth && gk_equal(name, "item")))
        markup->role = GK_TEXT_SHOWN;
    return GK_OK;
}

/* Whether a string only points at another, as `@string/title` does. */
static bool is_reference(const char *written, size_t size)
{
    return written[-1] == '>' && (*written == '@' || *written == '?') && written[size] == '<' &&
           memchr(written, '/', size) &&
           strspn(written + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                               "_.:/") == size - 1;
}

/* An entity's text is not where it is used, and may hold escapes of its own. */
static void take_entity(gk_markup *markup, const char *text, size_t size)
{
    const char *at = gk_xml_at(markup->xml);
    if (size == 1 && *text == '"' && at[-1] != '\\')
        return;
    gk_markup_take(markup, text, size);
    for (size_t i = 0; i < size; i++) {
        char escape[13] = {0};
        uint32_t codepoint;
        memcpy(escape, text + i, GK_MIN(size - i, sizeof escape - 1));
        if (gk_json_unicode_escape(escape, &codepoint))
            gk_scan_char(markup->scan, codepoint, at);
    }
}

/* A quote that no backslash escapes only keeps the blanks inside it, and is not shown. */
static gk_status take_text(gk_markup *markup, const char *text, size_t size)
{
    if (markup->role == GK_TEXT_NONE)
        return GK_OK;
    const char *at = gk_markup_written(markup, text, size);
    if (!at) {
        take_entity(markup, text, size);
        return GK_OK;
    }
    if (is_reference(at, size))
        return GK_OK;
    for (const char *end = at + size; at < end;) {
        const char *stop = at;
        while (stop < end && *stop != '"')
            stop += *stop == '\\' && stop + 1 < end ? 2 : 1;
        GK_TRY(gk_scan_escaped(markup->scan, at, stop, gk_escape_leniently));
        at = stop + 1;
    }
    return GK_OK;
}

const gk_dialect gk_android_dialect = {"resources", "an Android resource file", open_element, NULL,
                                       take_text};

gk_status gk_read_android(gk_scan *scan)
{
    return gk_markup_read(scan, &gk_android_dialect);
}
