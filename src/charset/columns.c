/* What the headers of a table mean, and which columns an entry takes. */
#include "charset/columns.h"

#include <string.h>

#include "base/text.h"
#include "charset/language.h"
#include "charset/sets.h"

enum { HEADERS_LISTED = 40 };

static const char *const key_names[] = {"key", "keys", "キー", NULL};
static const char *const id_names[] = {"id", "ids", "string id", "text id", "identifier", NULL};
static const char *const comment_names[] = {"comment", "comments", "shared comments", NULL};
static const char *const note_names[] = {"note", "notes", "context", "備考", "备注", NULL};
/* In a table of items these are shown to players, but among languages alone they are notes. */
static const char *const description_names[] = {"description", "desc", "type", NULL};
/* Without other languages beside them, these head an id, a level, a time or a row's number. */
static const char *const doubtful_tags[] = {"id", "lv", "ms", "no", "nb", NULL};

static bool is_one_of(const char *header, const char *const *names)
{
    while (*names && !gk_equal_loosely(header, *names))
        names++;
    return *names != NULL;
}

/* `id` is Indonesian in Godot's tables, unless it comes first, and a number in Unity's. */
static bool names_keys(const gk_headers *headers, size_t column)
{
    const char *header = headers->items[column];
    if (!gk_equal_nocase(header, "id") || !column || gk_equal(header, "Id"))
        return is_one_of(header, key_names) || is_one_of(header, id_names);
    for (size_t i = 0; i < headers->count; i++)
        if (strchr(headers->items[i], '('))
            return true;
    return false;
}

static gk_language language_of(const gk_headers *headers, size_t column)
{
    return names_keys(headers, column) ? (gk_language){0}
                                       : gk_language_parse(headers->items[column]);
}

static size_t count_languages(const gk_headers *headers)
{
    size_t count = 0, doubtful = 0;
    for (size_t i = 0; i < headers->count; i++) {
        gk_language language = language_of(headers, i);
        if (gk_language_is_known(&language) && !language.variant[0]) {
            count++;
            doubtful += is_one_of(headers->items[i], doubtful_tags);
        }
    }
    return count > doubtful ? count : 0;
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
    size_t languages = count_languages(row);
    return names_keys(row, gk_key_column(row)) || languages > 1 || (languages && !*row->items[0]);
}

bool gk_names_keys_and_language(const gk_headers *row)
{
    return row->count && names_keys(row, gk_key_column(row)) && count_languages(row);
}

static bool is_note(const char *header, bool beside_languages)
{
    /* Unity writes `Japanese(ja) Comments`, and Godot passes over `_notes` and `?context`. */
    const char *after_tag = strrchr(header, ')');
    return is_one_of(after_tag ? after_tag + 1 : header, comment_names) ||
           (beside_languages &&
            (*header == '_' || *header == '?' || is_one_of(header, note_names)));
}

/* Whether a column such as `name` shows that the table is more than keys, languages and notes. */
static bool lists_items(const gk_headers *headers)
{
    for (size_t i = 0; i < headers->count; i++) {
        const char *header = headers->items[i];
        if (*header && !names_keys(headers, i) && !language_of(headers, i).code[0] &&
            !is_note(header, true) && !is_one_of(header, description_names))
            return true;
    }
    return false;
}

/* Whether a header such as `ja_female`, `name_ja` or `Name (ja)` is over text in this language. */
static bool is_also_in(const char *header, const gk_language *wanted)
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

/* One choice among the columns of one table. */
typedef struct choice {
    const gk_digest *table;
    gk_diag *diag;
    bool *chosen;
    bool has_header;
} choice;

static void choose_all_text(const choice *c)
{
    const gk_headers *headers = &c->table->headers;
    if (!c->has_header) {
        for (size_t i = 0; i < c->table->parts.count; i++)
            c->chosen[i] = true;
        return;
    }
    bool has_languages = count_languages(headers) > 0;
    bool shows_descriptions = !has_languages || lists_items(headers);
    for (size_t i = 0; i < headers->count; i++) {
        bool is_key = names_keys(headers, i) || (!i && !*headers->items[0]);
        c->chosen[gk_body_part(i)] =
            !is_key && !is_note(headers->items[i], has_languages) &&
            (shows_descriptions || !is_one_of(headers->items[i], description_names));
    }
    /* With no language in it, a header below other rows may be an entry that is called `key`. */
    for (size_t i = 0; !has_languages && c->table->header_line > 1 && i < headers->count; i++)
        c->chosen[gk_head_part(i)] = true;
    /* Text with no header over it belongs to some column, so it is taken too. */
    for (size_t i = gk_body_part(headers->count); i < c->table->parts.count; i += 2)
        c->chosen[i] = true;
}

static bool choose_by_header(const choice *c, const char *name, bool keys_too)
{
    const gk_headers *headers = &c->table->headers;
    bool found = false;
    for (size_t i = 0; i < headers->count; i++)
        if (gk_equal_loosely(headers->items[i], name) && (keys_too || !names_keys(headers, i)))
            found = c->chosen[gk_body_part(i)] = true;
    return found;
}

static bool choose_by_number(const choice *c, const char *name)
{
    int64_t number;
    if (!gk_parse_int(name, &number) || number < 1 || (uint64_t)number > c->table->headers.count)
        return false;
    c->chosen[gk_body_part((size_t)number - 1)] = true;
    c->chosen[gk_head_part((size_t)number - 1)] = !c->has_header;
    return true;
}

static gk_status choose_by_language(const choice *c, gk_located_text name, bool *found)
{
    const gk_headers *headers = &c->table->headers;
    gk_language wanted = gk_language_parse(name.text);
    gk_language chosen = {0};
    size_t best = 0;
    int best_fit = 0;
    for (size_t i = 0; i < headers->count; i++) {
        gk_language language = language_of(headers, i);
        int fit = gk_language_fit(&wanted, &language);
        if (fit > best_fit) {
            chosen = language;
            best = i;
            best_fit = fit;
        }
    }
    *found = best_fit > 0;
    for (size_t i = best; *found && i < headers->count; i++) {
        gk_language language = language_of(headers, i);
        if (gk_language_fit(&wanted, &language) < best_fit)
            continue;
        if (!gk_language_is_same(&language, &chosen))
            return gk_error(
                c->diag, name.place, "ambiguous-column",
                "\"%s\" could be the column \"%s\" or \"%s\" of %s:%d; give one or both "
                "as `column`",
                name.text, headers->items[best], headers->items[i], c->table->path,
                c->table->header_line);
        c->chosen[gk_body_part(i)] = true;
    }
    return GK_OK;
}

static bool choose_all_in(const choice *c, gk_language language)
{
    const gk_headers *headers = &c->table->headers;
    bool found = false;
    for (size_t i = 0; i < headers->count; i++)
        if (!names_keys(headers, i) && is_also_in(headers->items[i], &language))
            found = c->chosen[gk_body_part(i)] = true;
    return found;
}

/* Some column must have been chosen. */
static gk_language first_chosen_language(const choice *c)
{
    size_t first = 0;
    while (!c->chosen[gk_body_part(first)])
        first++;
    return language_of(&c->table->headers, first);
}

static gk_status refuse_column(const choice *c, gk_located_text name, const char *advice)
{
    const gk_headers *headers = &c->table->headers;
    gk_buffer list = {0};
    for (size_t i = 0; i < GK_MIN(headers->count, HEADERS_LISTED); i++)
        gk_buffer_printf(&list, "%s%zu \"%s\"", i ? ", " : "", i + 1, headers->items[i]);
    gk_buffer_end_list(&list, headers->count, HEADERS_LISTED);
    gk_report(c->diag, GK_ERROR, name.place, "unknown-column",
              "%s:%d has no column \"%s\"; its columns are %s%s", c->table->path,
              c->table->header_line, name.text, gk_buffer_text(&list), advice);
    gk_buffer_free(&list);
    return GK_BAD_INPUT;
}

static gk_status choose_named(const choice *c, gk_located_text name)
{
    bool found = choose_by_header(c, name.text, false) || choose_by_number(c, name.text);
    if (!found)
        GK_TRY(choose_by_language(c, name, &found));
    found = found || choose_by_header(c, name.text, true) ||
            choose_all_in(c, gk_language_parse(name.text));
    return found ? GK_OK : refuse_column(c, name, "");
}

/* A table that names no language at all is taken to be in this one, and *found stays false. */
static gk_status choose_locale(const choice *c, const gk_recipe *recipe, gk_place place,
                               bool *found)
{
    gk_located_text tag = {recipe->locale, place}, id = {recipe->locale_id, place};
    bool has_languages = count_languages(&c->table->headers) > 0;
    if (!has_languages && is_one_of(tag.text, doubtful_tags))
        return GK_OK;
    *found =
        choose_by_header(c, tag.text, false) || (id.text && choose_by_header(c, id.text, false));
    if (!*found)
        GK_TRY(choose_by_language(c, tag, found));
    if (!*found && id.text)
        GK_TRY(choose_by_language(c, id, found));
    if (*found)
        choose_all_in(c, first_chosen_language(c));
    else if (has_languages)
        *found = choose_all_in(c, gk_language_parse(tag.text));
    if (*found || !has_languages)
        return GK_OK;
    return refuse_column(c, tag, "; give `column`, or the locale's `id`");
}

gk_status gk_columns_choose(const gk_digest *table, const gk_char_entry *entry,
                            const gk_recipe *recipe, gk_diag *diag, bool *chosen, bool *named)
{
    choice c = {.table = table, .diag = diag, .has_header = gk_is_header(&table->headers)};
    c.chosen = chosen;
    *named = entry->columns.count > 0;
    for (size_t i = 0; i < entry->columns.count; i++)
        GK_TRY(choose_named(&c, entry->columns.items[i]));
    if (!*named && recipe->locale)
        GK_TRY(choose_locale(&c, recipe, entry->value.place, named));
    if (!*named)
        choose_all_text(&c);
    if (*named && table->surplus.line)
        return gk_error(diag, table->surplus, "bad-string-file",
                        "this row has more cells than the %zu of the header, so its columns may "
                        "have shifted; put quotes around a cell that holds the separator",
                        table->headers.count);
    return GK_OK;
}
