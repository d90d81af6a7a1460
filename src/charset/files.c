/* What a `{file: ...}` entry asks for: its files, their columns, and the keys in them. */
#include <stdlib.h>

#include "charset/cache.h"
#include "charset/requests.h"

/* The state of one entry while its files are read. */
typedef struct file_entry {
    gk_requests *requests;
    const gk_charset_sources *sources;
    const gk_char_entry *entry;
    gk_request request;
    bool *keys_matched; /* for each pattern of `keys`, whether any file had such a key */
    bool has_table, has_workbook;
} file_entry;

static bool has_text(gk_use_list uses)
{
    return uses.count > 1 || (uses.count == 1 && uses.items[0].codepoint != ' ');
}

/* The uses in the head or the body of a column, or none if that is not chosen. */
static gk_use_list chosen_uses(const gk_file_chars *chars, const gk_column_choice *chosen,
                               size_t column, bool in_head)
{
    bool is_chosen = in_head ? chosen[column].head : chosen[column].body;
    return is_chosen ? gk_file_chars_uses(chars, column, in_head) : (gk_use_list){0};
}

static int compare_uses(const void *a, const void *b)
{
    const gk_use *x = a, *y = b;
    if (x->line != y->line)
        return GK_COMPARE(x->line, y->line);
    if (x->column != y->column)
        return GK_COMPARE(x->column, y->column);
    return x->kind != y->kind ? GK_COMPARE(x->kind, y->kind)
                              : GK_COMPARE(x->codepoint, y->codepoint);
}

/* Writes the uses of a sheet's chosen columns to `merged` in the file's order, and counts them. */
static size_t merge_sheet(const gk_file_chars *chars, const gk_table *sheet,
                          const gk_column_choice *chosen, gk_use *merged)
{
    size_t count = 0;
    for (size_t i = sheet->first_column; i < sheet->first_column + sheet->column_count; i++) {
        for (int in_head = 0; in_head < 2; in_head++) {
            gk_use_list uses = chosen_uses(chars, chosen, i, in_head);
            for (size_t k = 0; k < uses.count; k++, count++) {
                merged[count] = uses.items[k];
                if (in_head && chosen[i].head_is_guess)
                    merged[count].kind = GK_USE_GUESSED;
            }
        }
    }
    gk_sort(merged, count, sizeof *merged, compare_uses);
    return count;
}

static gk_status merge_columns(file_entry *e, const gk_column_choice *chosen)
{
    const gk_file_chars *chars = e->request.chars;
    const gk_table *table = &chars->file.table;
    size_t count = 0;
    for (size_t i = 0; i < table->column_count; i++)
        count +=
            chosen_uses(chars, chosen, i, true).count + chosen_uses(chars, chosen, i, false).count;
    gk_use *merged = gk_arena_alloc(&e->requests->arena, count, sizeof *merged);
    if (!merged)
        return GK_NO_MEMORY;
    count = 0;
    for (size_t i = 0; i < gk_sheet_count(table); i++)
        count += merge_sheet(chars, gk_sheet_at(table, i), chosen, merged + count);
    e->request.uses = (gk_use_list){merged, count};
    return GK_OK;
}

/* Warns of a column that the config asks for and that is empty, or whose text cannot be known. */
static gk_status check_column(const file_entry *e, const gk_table *sheet, size_t index,
                              const gk_column_choice *chosen)
{
    const gk_file_chars *chars = e->request.chars;
    size_t column = sheet->first_column + index;
    if (chosen[column].body && sheet->formula_rows && sheet->formula_rows[index]) {
        gk_place cell = sheet->header_place;
        cell.line = sheet->formula_rows[index];
        cell.column = (int)index + 1;
        return gk_warn_once(e->sources, cell, "no-text",
                            "this formula has no stored value, so its text is not baked; open the "
                            "workbook in a spreadsheet program, and save it");
    }
    if (!chosen[column].is_named || e->entry->keys.count ||
        has_text(chosen_uses(chars, chosen, column, false)) ||
        has_text(chosen_uses(chars, chosen, column, true)))
        return GK_OK;
    return gk_warn_once(e->sources, sheet->header_place, "no-text",
                        "column %zu, \"%s\", has no text; fill it in, or choose another column",
                        index + 1, sheet->headers.items[index]);
}

/* Sets *named when the config asked for certain columns. */
static gk_status take_columns(file_entry *e, bool *named)
{
    const gk_table *table = &e->request.chars->file.table;
    const gk_recipe *recipe = e->sources->recipe;
    gk_column_choice *chosen =
        gk_arena_alloc(&e->requests->arena, table->column_count, sizeof *chosen);
    if (!chosen)
        return GK_NO_MEMORY;
    gk_column_request wanted = {e->entry, recipe->locale, recipe->locale_id};
    GK_TRY(gk_table_choose_columns(table, wanted, e->sources->finder->diag, chosen, named));
    for (size_t i = 0; i < gk_sheet_count(table); i++)
        for (size_t k = 0; k < gk_sheet_at(table, i)->headers.count; k++)
            GK_TRY(check_column(e, gk_sheet_at(table, i), k, chosen));
    return merge_columns(e, chosen);
}

static gk_status take_file(file_entry *e, const char *path)
{
    gk_file_chars *chars;
    gk_char_entry options = *e->entry;
    options.is_counted = e->sources->recipe->by_use && !options.only_chars;
    GK_TRY(
        gk_string_cache_get(e->sources->cache, path, &options, e->sources->finder->diag, &chars));
    for (size_t i = 0; i < e->entry->keys.count; i++)
        e->keys_matched[i] |= chars->file.keys_matched[i];
    e->has_table |= chars->file.is_table;
    e->has_workbook |= chars->file.is_workbook;
    e->request.chars = chars;
    e->request.uses = gk_file_chars_uses(chars, 0, false);
    bool named = false;
    if (chars->file.table.headers.count)
        GK_TRY(take_columns(e, &named));
    if (!named && !e->entry->keys.count && !has_text(e->request.uses))
        GK_TRY(gk_warn_once(e->sources, e->request.place, "no-text",
                            "%s has no text; check the file, or remove it from the config", path));
    return gk_requests_push(e->requests, e->request);
}

/* Options that did nothing in any of the files are most likely mistakes. */
static gk_status check_options(const file_entry *e)
{
    const gk_char_entry *entry = e->entry;
    if (entry->columns.count && !e->has_table)
        return gk_error(e->sources->finder->diag, entry->columns.items[0].place, "unknown-column",
                        "%s has no columns: only tables, workbooks and .xcstrings do; set its "
                        "`format`, or select entries with `keys`",
                        entry->value.text);
    if (entry->sheets.count && !e->has_workbook)
        return gk_error(e->sources->finder->diag, entry->sheets.items[0].place, "unknown-sheet",
                        "%s has no sheets: only a workbook does; remove `sheet`",
                        entry->value.text);
    for (size_t i = 0; i < entry->keys.count; i++)
        if (!e->keys_matched[i])
            GK_TRY(gk_warn_once(e->sources, entry->keys.items[i].place, "no-text",
                                "no key in %s matches \"%s\"; correct it, or remove it from `keys`",
                                entry->value.text, entry->keys.items[i].text));
    return GK_OK;
}

gk_status gk_requests_add_files(gk_requests *requests, const gk_charset_sources *sources,
                                const gk_char_entry *entry, gk_request request)
{
    file_entry e = {.requests = requests, .sources = sources, .entry = entry, .request = request};
    e.keys_matched = gk_arena_alloc(&requests->arena, entry->keys.count, sizeof *e.keys_matched);
    if (!e.keys_matched)
        return GK_NO_MEMORY;
    gk_paths paths = {0};
    gk_status status =
        gk_glob(sources->finder, sources->recipe->folder, entry->value.text, request.place, &paths);
    for (size_t i = 0; i < paths.count && status == GK_OK; i++)
        status = take_file(&e, paths.items[i]);
    free(paths.items);
    return status == GK_OK ? check_options(&e) : status;
}
