/* Chooses the columns of a table that a config asks for. */
#include "base/text.h"
#include "strings/table.h"
#include "strings/table/headers.h"

enum { HEADERS_LISTED = 40 };

/* One choice among the columns of one table. */
typedef struct choice {
    const gk_table *table;
    gk_diag *diag;
    gk_column_choice *chosen;
    bool has_header;
} choice;

static void choose_all_text(const choice *c)
{
    const gk_headers *headers = &c->table->headers;
    if (!c->has_header) {
        for (size_t i = 0; i < c->table->column_count; i++)
            c->chosen[i] = (gk_column_choice){.body = true, .head = true};
        return;
    }
    bool has_languages = gk_count_languages(headers) > 0;
    gk_mark_text_columns(headers, c->chosen);
    /* A header row with no language in it, below other rows, may really be a string whose key is
     * `key`. So the rows down to it are taken too. */
    for (size_t i = 0; !has_languages && c->table->header_place.line > 1 && i < headers->count; i++)
        c->chosen[i].head = true;
    /* Text with no header over it belongs to some column, so it is taken too. */
    for (size_t i = headers->count; i < c->table->column_count; i++)
        c->chosen[i].body = true;
}

static bool choose_by_header(const choice *c, const char *name, bool keys_too)
{
    const gk_headers *headers = &c->table->headers;
    bool found = false;
    for (size_t i = 0; i < headers->count; i++)
        if (gk_equal_loosely(headers->items[i], name) &&
            (keys_too || !gk_header_names_keys(headers, i)))
            found = c->chosen[i].body = true;
    return found;
}

static bool choose_by_number(const choice *c, const char *name)
{
    int64_t number;
    if (!gk_parse_int(name, &number) || number < 1 || (uint64_t)number > c->table->headers.count)
        return false;
    c->chosen[(size_t)number - 1].body = true;
    c->chosen[(size_t)number - 1].head = !c->has_header;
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
        gk_language language = gk_header_language(headers, i);
        int fit = gk_language_fit(&wanted, &language);
        if (fit > best_fit) {
            chosen = language;
            best = i;
            best_fit = fit;
        }
    }
    *found = best_fit > 0;
    for (size_t i = best; *found && i < headers->count; i++) {
        gk_language language = gk_header_language(headers, i);
        if (gk_language_fit(&wanted, &language) < best_fit)
            continue;
        if (!gk_language_is_same(&language, &chosen))
            return gk_error(
                c->diag, name.place, "ambiguous-column",
                "\"%s\" could be the column \"%s\" or \"%s\" of %s:%d; give one or both "
                "as `column`",
                name.text, headers->items[best], headers->items[i], c->table->header_place.file,
                c->table->header_place.line);
        c->chosen[i].body = true;
    }
    return GK_OK;
}

static bool choose_all_in(const choice *c, gk_language language)
{
    const gk_headers *headers = &c->table->headers;
    bool found = false;
    for (size_t i = 0; i < headers->count; i++)
        if (!gk_header_names_keys(headers, i) &&
            gk_header_includes_language(headers->items[i], &language))
            found = c->chosen[i].body = true;
    return found;
}

/* Some column must have been chosen. */
static gk_language first_chosen_language(const choice *c)
{
    size_t first = 0;
    while (!c->chosen[first].body)
        first++;
    return gk_header_language(&c->table->headers, first);
}

static gk_status refuse_column(const choice *c, gk_located_text name, const char *advice)
{
    const gk_headers *headers = &c->table->headers;
    gk_buffer list = {0};
    for (size_t i = 0; i < GK_MIN(headers->count, HEADERS_LISTED); i++)
        gk_buffer_printf(&list, "%s%zu \"%s\"", i ? ", " : "", i + 1, headers->items[i]);
    gk_buffer_end_list(&list, headers->count, HEADERS_LISTED);
    gk_report(c->diag, GK_ERROR, name.place, "unknown-column",
              "%s:%d has no column \"%s\"; its columns are %s%s", c->table->header_place.file,
              c->table->header_place.line, name.text, gk_buffer_text(&list), advice);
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
static gk_status choose_locale(const choice *c, gk_column_request request, bool *found)
{
    gk_place place = request.options->value.place;
    gk_located_text tag = {request.locale, place}, id = {request.locale_id, place};
    bool has_languages = gk_count_languages(&c->table->headers) > 0;
    if (!has_languages && gk_is_ambiguous_tag(tag.text))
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

gk_status gk_table_choose_columns(const gk_table *table, gk_column_request request, gk_diag *diag,
                                  gk_column_choice *chosen, bool *named)
{
    choice c = {.table = table, .diag = diag, .has_header = gk_is_header(&table->headers)};
    c.chosen = chosen;
    *named = request.options->columns.count > 0;
    for (size_t i = 0; i < request.options->columns.count; i++)
        GK_TRY(choose_named(&c, request.options->columns.items[i]));
    if (!*named && request.locale)
        GK_TRY(choose_locale(&c, request, named));
    if (!*named)
        choose_all_text(&c);
    if (*named && table->extra_cell.line)
        return gk_error(diag, table->extra_cell, "bad-string-file",
                        "this row has more cells than the %zu of the header, so its columns may "
                        "have shifted; put quotes around a cell that holds the separator",
                        table->headers.count);
    return GK_OK;
}
