/* What the headers of a table mean: keys, languages or notes. */
#include "strings/table/headers.h"

#include <string.h>

#include "base/names.h"
#include "base/text.h"
#include "base/utf8.h"
#include "strings/reader.h"
#include "strings/table/words.h"

enum { LONGEST_HEADER = 200 }; /* bytes */

static const char *const key_names[] = {"key", "keys", "キー", NULL};
static const char *const id_names[] = {"id", "ids", "string id", "text id", "identifier", NULL};
static const char *const comment_names[] = {"comment", "comments", "shared comments", NULL};
static const char *const note_names[] = {"note", "notes", "context", "備考", "备注", NULL};
/* In a table of items these are shown to players. If all the other columns are languages, they are
 * notes. */
static const char *const description_names[] = {"description", "desc", "type", NULL};
/* With no other language beside them, these mean an id, a level, a time, a rank or a number. */
static const char *const ambiguous_tags[] = {"id", "lv", "ms", "no", "nb", "ta", "ur", NULL};
/* Beside `key`, any of these shows that the row is a header. */
static const char *const text_names[] = {
    "text",     "value",   "string", "name",        "title",   "message", "source",
    "target",   "speaker", "label",  "translation", "content", "名前",    "説明",
    "テキスト", "原文",    "訳文",   "文本",        "名称",    "内容",    NULL};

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

size_t gk_id_column(const gk_headers *headers)
{
    if (gk_header_names_keys(headers, gk_key_column(headers)))
        return 0;
    for (size_t i = 1; i < headers->count; i++) {
        const char *before = headers->items[i - 1];
        gk_language language = gk_language_parse(before);
        if (gk_language_is_known(&language) && !is_one_of(before, ambiguous_tags))
            break;
        if (is_one_of(headers->items[i], id_names) && !gk_equal(headers->items[i], "id"))
            return i;
    }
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

static bool is_usual_header(const char *cell)
{
    static const char *const *const known[] = {id_names, comment_names, note_names,
                                               description_names, text_names};
    for (size_t i = 0; i < GK_COUNT(known); i++)
        if (is_one_of(cell, known[i]))
            return true;
    return strchr(cell, '_');
}

bool gk_header_may_be_text(const gk_headers *row)
{
    size_t key_column = gk_key_column(row);
    for (size_t i = 0; i < row->count; i++)
        if (i != key_column && is_usual_header(row->items[i]))
            return false;
    return !gk_count_languages(row);
}

const char *gk_header_copy(gk_slice cell, gk_arena *arena)
{
    cell = gk_slice_trim(cell);
    size_t size = cell.size ? gk_utf8_check(cell.text, GK_MIN(cell.size, LONGEST_HEADER)) : 0;
    return gk_arena_copy(arena, cell.text, size);
}

/* A title mostly has fewer filled cells than the header. No row of text names both keys and a
 * language by chance. */
bool gk_header_search_offer(gk_header_search *search, const gk_headers *row, size_t filled)
{
    filled += !*row->items[0]; /* the keys need no header */
    bool is_widest = filled > search->most_filled, is_first = is_widest && search->most_filled < 2;
    search->most_filled = GK_MAX(search->most_filled, filled);
    search->is_sure =
        is_widest ? row->count > 1 && gk_is_header(row)
                  : gk_header_names_keys(row, gk_key_column(row)) && gk_count_languages(row);
    return search->is_sure || is_first;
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

static bool has_own_column(const gk_headers *headers, const gk_language *language)
{
    for (size_t i = 0; i < headers->count; i++) {
        gk_language own = gk_header_language(headers, i);
        if (!own.variant[0] && gk_language_is_same(&own, language))
            return true;
    }
    return false;
}

bool gk_header_includes_language(const gk_headers *headers, size_t column,
                                 const gk_language *wanted)
{
    const char *header = headers->items[column];
    if (gk_header_names_keys(headers, column) || is_note(header, true))
        return false;
    gk_language whole = gk_language_parse(header);
    if (!whole.variant[0] && gk_language_is_same(&whole, wanted))
        return true;
    gk_mention found = gk_find_mention(header, wanted);
    if (is_note(found.last_word, true))
        return false;
    /* `pt_female` goes with `pt_BR`, unless there is a column `pt` for it to go with. */
    return gk_language_is_same(&found.language, wanted) ||
           (found.has_other_words && gk_language_fit(wanted, &found.language) &&
            !has_own_column(headers, &found.language));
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
