/* Android's strings.xml: strings, string arrays and plurals, with its escapes and quoting. */
#include <string.h>

#include "base/text.h"
#include "strings/readers/escapes.h"
#include "strings/readers/markup.h"
#include "strings/readers/readers.h"
#include "syntax/json.h"

/* Outside quotes, white space counts as one space, and only between other text. So a space waits
 * until more text follows. */
static void note_space(gk_markup *markup, const char *at)
{
    gk_slice text = markup->reader->entry.text;
    if (!markup->waiting_space && text.size && !markup->follows_space)
        markup->waiting_space = at;
}

static void add_waiting_space(gk_markup *markup, bool before_text)
{
    const char *at = markup->waiting_space;
    if (at && *at == ' ')
        gk_entry_add_written(&markup->reader->entry, at, at + 1);
    else if (at)
        gk_entry_add_char(&markup->reader->entry, ' ', at);
    markup->follows_space = !before_text && (at || markup->follows_space);
    markup->waiting_space = NULL;
}

static bool is_space(const gk_markup *markup, char byte)
{
    return !markup->in_quotes && (byte == ' ' || byte == '\t' || byte == '\n');
}

/* The end of `<br/>` has no text of its own, and neither has a tag that comes from an entity. */
static void add_tag(gk_markup *markup)
{
    const char *at = gk_xml_at(markup->xml), *after = gk_xml_after(markup->xml);
    if (markup->role == GK_TEXT_NONE || *at != '<' || after <= at)
        return;
    add_waiting_space(markup, false);
    gk_entry_add_tag(&markup->reader->entry, GK_SLICE(at, after));
}

static void close_element(gk_markup *markup, const char *name)
{
    (void)name;
    if (markup->parent_roles[markup->depth] != GK_TEXT_NONE)
        add_tag(markup);
}

static gk_status open_element(gk_markup *markup, const char *name, const char **attributes)
{
    static const char *const lists[] = {"string-array", "array", "plurals", NULL};
    /* Games add their own elements to this format, so any that is not listed here is text. */
    static const char *const not_text[] = {
        "attr",          "bool",     "color",    "declare-styleable",
        "dimen",         "drawable", "fraction", "integer",
        "integer-array", "item",     "style",    NULL};
    bool is_string = false;
    markup->reader->file->is_android = true;
    add_tag(markup);
    if (markup->depth == 1) {
        markup->entry_depth = gk_name_index(lists, name) >= 0;
        is_string = gk_attribute_is(attributes, "type", "string") ||
                    (!markup->entry_depth && gk_name_index(not_text, name) < 0);
        if (is_string || markup->entry_depth)
            gk_markup_set_key(markup, gk_xml_attribute(attributes, "name"), NULL);
    }
    if (is_string || (markup->depth == 2 && markup->entry_depth && gk_equal(name, "item"))) {
        markup->role = GK_TEXT_SHOWN;
        markup->waiting_space = NULL;
        markup->in_quotes = markup->follows_space = false;
    }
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

/* Adds the text of an entity. It may hold escapes of its own, which become guesses. */
static void add_entity(gk_markup *markup, const char *text, size_t size)
{
    gk_entry_text *entry = &markup->reader->entry;
    const char *at = gk_xml_at(markup->xml), *added_to = text, *end = text + size;
    if (size == 1 && *text == '"' && at[-1] != '\\') {
        markup->in_quotes = !markup->in_quotes;
        return;
    }
    if (size == 1 && is_space(markup, *text)) {
        note_space(markup, at);
        return;
    }
    add_waiting_space(markup, true);
    for (const char *next = text; (next = memchr(next, '\\', (size_t)(end - next))); next++) {
        char escape[13] = {0};
        uint32_t codepoint;
        memcpy(escape, next, GK_MIN((size_t)(end - next), sizeof escape - 1));
        if (gk_json_unicode_escape(escape, &codepoint)) {
            gk_entry_add_decoded(entry, GK_SLICE(added_to, next), at);
            gk_entry_add_guess(entry, codepoint);
            added_to = next;
        }
    }
    gk_entry_add_decoded(entry, GK_SLICE(added_to, end), at);
}

/* A quote with no backslash before it is not shown: it tells Android to keep white space. */
static gk_status add_text(gk_markup *markup, const char *text, size_t size)
{
    if (markup->role == GK_TEXT_NONE)
        return GK_OK;
    const char *at = gk_markup_written(markup, text, size);
    if (!at) {
        add_entity(markup, text, size);
        return GK_OK;
    }
    if (is_reference(at, size))
        return GK_OK;
    for (const char *end = at + size; at < end;) {
        const char *stop = at;
        while (stop < end && *stop != '"' && !is_space(markup, *stop))
            stop += *stop == '\\' && stop + 1 < end ? 2 : 1;
        if (stop > at)
            add_waiting_space(markup, true);
        GK_TRY(gk_add_unescaped(markup->reader, at, stop, gk_escape_leniently));
        if (stop < end && *stop == '"')
            markup->in_quotes = !markup->in_quotes;
        else if (stop < end)
            note_space(markup, stop);
        at = stop + 1;
    }
    return GK_OK;
}

const gk_dialect gk_android_dialect = {"resources", "an Android resource file", open_element,
                                       close_element, add_text};

gk_status gk_read_android(gk_reader *reader)
{
    return gk_markup_read(reader, &gk_android_dialect);
}
