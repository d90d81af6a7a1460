/* What the headers of a table mean: keys, languages or notes. */
#include "strings/table/headers.h"

#include <string.h>

#include "base/text.h"

static const char *const key_names[] = {"key", "keys", "キー", NULL};
static const char *const id_names[] = {"id", "ids", "string id", "text id", "identifier", NULL};
static const char *const comment_names[] = {"comment", "comments", "shared comments", NULL};
static const char *const note_names[] = {"note", "notes", "context", "備考", "备注", NULL};
/* In a table of items these are shown to players. If all the other columns are languages, they are
 * notes. */
static const char *const description_names[] = {"description", "desc", "type", NULL};
/* Without other languages beside them, these mean an id, a level, a time or a row's number. */
static const char *const ambiguous_tags[] = {"id", "lv", "ms", "no", "nb", NULL};

static bool is_one_of(const char *header, const char *const *names)
{
    while (*names && !gk_equal_loosely(header, *names))
        names++;
    return *names != NULL;
}

/* `id` is Indonesian in Godot's tables, unless it comes first, and a number in Unity's. */
bool gk_header_names_keys(const gk_headers *headers, size_t column)
{
    const char *header = headers->items[column];
    if (!gk_equal_nocase(header, "id") || !column || gk_equal(header, "Id"))
        return is_one_of(header, key_names) || is_one_of(header, id_names);
    for (size_t i = 0; i < headers->count; i++)
        if (strchr(headers->items[i], '('))
            return true;
    return false;
}

gk_language gk_header_language(const gk_headers *headers, size_t column)
{
    return gk_header_names_keys(headers, column) ? (gk_language){0}
                                                 : gk_language_parse(headers->items[column]);
}

size_t gk_count_languages(const gk_headers *headers)
{
    size_t count = 0, ambiguous = 0;
    for (size_t i = 0; i < headers->count; i++) {
        gk_language language = gk_header_language(headers, i);
        if (gk_language_is_known(&language) && !language.variant[0]) {
            count++;
            ambiguous += is_one_of(headers->items[i], ambiguous_tags);
        }
    }
    return count > ambiguous ? count : 0;
}

size_t gk_key_column(const gk_headers *headers)
{
    for (size_t i = 0; i < headers->count; i++)
        if (is_one_of(headers->items[i], key_names))
            return i;
    return 0;
}

bool gk_is_header(const gk_headers *row)
{
    if (!row->count)
        return false;
    size_t languages = gk_count_languages(row);
    return gk_header_names_keys(row, gk_key_column(row)) || languages > 1 ||
           (languages && !*row->items[0]);
}

bool gk_names_keys_and_language(const gk_headers *row)
{
    return row->count && gk_header_names_keys(row, gk_key_column(row)) && gk_count_languages(row);
}

/* What follows a tag in brackets, or the whole header. A Japanese or Chinese keyboard types
 * full-width brackets. */
static const char *after_tag(const char *header)
{
    const char *rest = header;
    for (const char *at = header; *at; at++)
        if (*at == ')' || gk_starts_with(at, "）"))
            rest = at + (*at == ')' ? 1 : strlen("）"));
    return rest;
}

static bool is_note(const char *header, bool beside_languages)
{
    /* Unity writes `Japanese(ja) Comments`, and Godot passes over `_notes` and `?context`. */
    return is_one_of(after_tag(header), comment_names) ||
           (beside_languages &&
            (*header == '_' || *header == '?' || is_one_of(header, note_names)));
}

/* Whether a column such as `name` shows that the table is more than keys, languages and notes. */
static bool lists_items(const gk_headers *headers)
{
    for (size_t i = 0; i < headers->count; i++) {
        const char *header = headers->items[i];
        if (*header && !gk_header_names_keys(headers, i) &&
            !gk_header_language(headers, i).code[0] && !is_note(header, true) &&
            !is_one_of(header, description_names))
            return true;
    }
    return false;
}

bool gk_header_includes_language(const char *header, const gk_language *wanted)
{
    for (const char *at = header; *at; at += strspn(at, "_ ")) {
        gk_language language = gk_language_parse(at);
        if (gk_language_is_same(&language, wanted))
            return !is_note(header, true) && !is_note(language.variant, true);
        if (gk_language_is_known(&language))
            break;
        at += strcspn(at, "_ ");
    }
    return false;
}

bool gk_is_ambiguous_tag(const char *tag)
{
    return is_one_of(tag, ambiguous_tags);
}

void gk_mark_text_columns(const gk_headers *headers, gk_column_choice *chosen)
{
    bool has_languages = gk_count_languages(headers) > 0;
    bool shows_descriptions = !has_languages || lists_items(headers);
    for (size_t i = 0; i < headers->count; i++) {
        bool is_key = gk_header_names_keys(headers, i) || (!i && !*headers->items[0]);
        chosen[i].body = !is_key && !is_note(headers->items[i], has_languages) &&
                         (shows_descriptions || !is_one_of(headers->items[i], description_names));
    }
}
