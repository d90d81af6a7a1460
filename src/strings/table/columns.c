/* Chooses the columns of a table that a config asks for. */
#include <stdlib.h>

#include "base/names.h"
#include "base/text.h"
#include "strings/table.h"
#include "strings/table/headers.h"

enum { HEADERS_LISTED = 40 };

/* One choice among the columns of one table, or of one sheet of a workbook. */
typedef struct choice {
    const gk_table *table;
    gk_diag *diag;
    gk_column_choice *chosen;
    bool has_header;
    bool may_be_text; /* the header may be a row of text after all */
} choice;

static choice choice_in(const gk_table *whole, size_t sheet, gk_diag *diag,
                        gk_column_choice *chosen)
{
    const gk_table *table = gk_sheet_at(whole, sheet);
    bool has_header = gk_is_header(&table->headers);
    return (choice){table, diag, chosen + table->first_column, has_header,
                    has_header && gk_header_may_be_text(&table->headers)};
}

static bool take_column(const choice *c, size_t column)
{
    return c->chosen[column].body = c->chosen[column].is_named = true;
}

static void guess_at_head(const choice *c, size_t column)
{
    if (c->may_be_text && !c->chosen[column].head && column != gk_key_column(&c->table->headers))
        c->chosen[column].body = c->chosen[column].head = c->chosen[column].head_is_guess = true;
}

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
    for (size_t i = 0; i < headers->count; i++)
        guess_at_head(c, i);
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
            found = take_column(c, i);
    return found;
}

static bool choose_by_number(const choice *c, const char *name)
{
    int64_t number;
    if (!gk_parse_int(name, &number) || number < 1 || (uint64_t)number > c->table->headers.count)
        return false;
    size_t column = (size_t)number - 1;
    c->chosen[column].head = !c->has_header;
    guess_at_head(c, column);
    return take_column(c, column);
}

/* `a.csv:2`, or `the sheet "Menu" of a.xlsx`. */
static void add_table_name(gk_buffer *out, const gk_table *table)
{
    gk_place place = table->header_place;
    if (place.sheet)
        gk_buffer_printf(out, "the sheet \"%s\" of %s", place.sheet, place.file);
    else
        gk_buffer_add_place(out, place);
}

static gk_status refuse_two_columns(const choice *c, gk_located_text name, size_t a, size_t b)
{
    gk_buffer table = {0};
    add_table_name(&table, c->table);
    gk_report(
        c->diag, GK_ERROR, name.place, "ambiguous-column",
        "\"%s\" could be the column \"%s\" or \"%s\" of %s; set `column` to one or both of them",
        name.text, c->table->headers.items[a], c->table->headers.items[b], gk_buffer_text(&table));
    gk_buffer_free(&table);
    return GK_BAD_INPUT;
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
            return refuse_two_columns(c, name, best, i);
        take_column(c, i);
    }
    return GK_OK;
}

static bool choose_all_in(const choice *c, gk_language language)
{
    const gk_headers *headers = &c->table->headers;
    bool found = false;
    for (size_t i = 0; i < headers->count; i++)
        if (gk_header_includes_language(headers, i, &language))
            found = take_column(c, i);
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

/* Appends `TABLE has no column "NAME"; its columns are ...`. */
static void add_missing_column(gk_buffer *out, const gk_table *table, const char *name)
{
    add_table_name(out, table);
    gk_buffer_printf(out, " has no column \"%s\"; its columns are ", name);
    for (size_t i = 0; i < GK_MIN(table->headers.count, HEADERS_LISTED); i++)
        gk_buffer_printf(out, "%s%zu \"%s\"", i ? ", " : "", i + 1, table->headers.items[i]);
    gk_buffer_end_list(out, table->headers.count, HEADERS_LISTED);
}

static void report_missing_column(const choice *c, gk_severity severity, gk_located_text name,
                                  const char *advice)
{
    gk_buffer message = {0};
    add_missing_column(&message, c->table, name.text);
    const char *text = gk_buffer_text(&message);
    if (severity == GK_ERROR)
        gk_report(c->diag, GK_ERROR, name.place, "unknown-column", "%s%s", text, advice);
    else
        gk_report(c->diag, severity, name.place, "odd-sheet", "%s%s", text, advice);
    gk_buffer_free(&message);
}

typedef enum outcome { MISSING, FOUND, NO_LANGUAGES } outcome;

static gk_status choose_named(const choice *c, gk_located_text name, outcome *result)
{
    bool found = choose_by_header(c, name.text, false) || choose_by_number(c, name.text);
    if (!found)
        GK_TRY(choose_by_language(c, name, &found));
    found = found || choose_by_header(c, name.text, true) ||
            choose_all_in(c, gk_language_parse(name.text));
    *result = found ? FOUND : MISSING;
    return GK_OK;
}

/* A table that names no language at all is taken to be in this one. */
static gk_status choose_locale(const choice *c, gk_located_text tag, const char *id,
                               outcome *result)
{
    bool has_languages = gk_count_languages(&c->table->headers) > 0, found = false;
    if (has_languages || !gk_is_ambiguous_tag(tag.text)) {
        found = choose_by_header(c, tag.text, false) || (id && choose_by_header(c, id, false));
        if (!found)
            GK_TRY(choose_by_language(c, tag, &found));
        if (!found && id)
            GK_TRY(choose_by_language(c, (gk_located_text){id, tag.place}, &found));
    }
    if (found)
        choose_all_in(c, first_chosen_language(c));
    else if (has_languages)
        found = choose_all_in(c, gk_language_parse(tag.text));
    else
        choose_all_text(c);
    *result = found ? FOUND : has_languages ? MISSING : NO_LANGUAGES;
    return GK_OK;
}

/* A sheet of notes, or one for another language, is expected to lack the column. In any other
 * sheet its header may be misspelled. */
static gk_severity severity_if_missing(const gk_table *sheet, const gk_char_entry *options,
                                       const char *name)
{
    gk_language own = gk_language_parse(sheet->header_place.sheet), asked = gk_language_parse(name);
    bool is_for_another = gk_language_is_known(&own) && !gk_language_fit(&asked, &own);
    bool is_notes = !gk_is_header(&sheet->headers) && !options->sheets.count;
    return is_for_another || is_notes ? GK_NOTE : GK_WARNING;
}

/* The search for one column, or for the locale's columns, in each sheet. */
typedef struct search {
    const gk_table *table;
    gk_column_request request;
    gk_diag *diag;
    gk_column_choice *chosen;
    outcome *outcomes; /* for each sheet */
    bool named;
} search;

/* It is an error when no sheet has the column. The message is about the likeliest sheet. */
static gk_status report_sheets_without(const search *s, gk_located_text name, bool is_found)
{
    size_t likeliest = SIZE_MAX, most_languages = 0;
    for (size_t i = 0; i < gk_sheet_count(s->table); i++) {
        choice c = choice_in(s->table, i, s->diag, s->chosen);
        if (s->outcomes[i] == NO_LANGUAGES && is_found)
            gk_note(s->diag, c.table->header_place, "odd-sheet",
                    "these headers name no language, so all of the sheet's text is baked for every "
                    "locale; to leave this sheet out, list the others under `sheet`");
        if (s->outcomes[i] != MISSING)
            continue;
        if (is_found)
            report_missing_column(&c, severity_if_missing(c.table, s->request.options, name.text),
                                  name, "; to leave this sheet out, list the others under `sheet`");
        size_t languages = gk_count_languages(&c.table->headers);
        if (likeliest == SIZE_MAX || languages > most_languages) {
            likeliest = i;
            most_languages = languages;
        }
    }
    if (is_found || likeliest == SIZE_MAX)
        return GK_OK;
    choice c = choice_in(s->table, likeliest, s->diag, s->chosen);
    report_missing_column(&c, GK_ERROR, name,
                          s->request.options->columns.count
                              ? ""
                              : "; set `column`, or the locale's `id`, to one of them");
    return GK_BAD_INPUT;
}

static gk_status choose_in_each_sheet(search *s, gk_located_text name)
{
    bool is_found = false;
    for (size_t i = 0; i < gk_sheet_count(s->table); i++) {
        choice c = choice_in(s->table, i, s->diag, s->chosen);
        GK_TRY(s->request.options->columns.count
                   ? choose_named(&c, name, &s->outcomes[i])
                   : choose_locale(&c, name, s->request.locale_id, &s->outcomes[i]));
        is_found |= s->outcomes[i] == FOUND;
    }
    s->named |= is_found;
    return report_sheets_without(s, name, is_found);
}

static gk_status choose(search *s)
{
    const gk_char_entry *options = s->request.options;
    for (size_t i = 0; i < options->columns.count; i++)
        GK_TRY(choose_in_each_sheet(s, options->columns.items[i]));
    if (options->columns.count)
        return GK_OK;
    if (s->request.locale)
        return choose_in_each_sheet(s, (gk_located_text){s->request.locale, options->value.place});
    for (size_t i = 0; i < gk_sheet_count(s->table); i++) {
        choice c = choice_in(s->table, i, s->diag, s->chosen);
        choose_all_text(&c);
    }
    return GK_OK;
}

gk_status gk_table_choose_columns(const gk_table *table, gk_column_request request, gk_diag *diag,
                                  gk_column_choice *chosen, bool *named)
{
    search s = {.table = table, .request = request, .diag = diag};
    s.chosen = chosen;
    s.outcomes = gk_zeroed(gk_sheet_count(table), sizeof *s.outcomes);
    gk_status status = s.outcomes ? choose(&s) : GK_NO_MEMORY;
    free(s.outcomes);
    *named = s.named;
    if (status == GK_OK && *named && table->extra_cell.line)
        return gk_error(
            diag, table->extra_cell, "bad-string-file",
            "this row has more cells than the header, which has %zu, so its text may be in the "
            "wrong columns; put quotes around each cell that contains the separator",
            table->headers.count);
    return status;
}
