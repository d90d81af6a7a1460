/* Reading again the strings that an entry of a list of characters selects. */
#include <string.h>

#include "charset/cache.h"

typedef struct column_filter {
    const gk_column_choice *chosen; /* NULL to let every entry pass */
    size_t column_count;
    gk_string_sink next;
} column_filter;

/* In a table with no header every column may be text, but a game must still find its keys. */
static bool looks_like_a_key(const gk_string_entry *entry)
{
    gk_slice text = entry->text;
    for (size_t i = 0; i < text.size; i++)
        if ((uint8_t)text.text[i] <= ' ' || (uint8_t)text.text[i] > '~')
            return false;
    return entry->column == 0 && text.size == entry->key.size &&
           memcmp(text.text, entry->key.text, text.size) == 0;
}

static gk_status take_if_chosen(void *context, const gk_string_entry *entry)
{
    const column_filter *filter = context;
    if (filter->chosen) {
        if (entry->column >= filter->column_count)
            return GK_OK; /* the file has just been changed */
        gk_column_choice choice = filter->chosen[entry->column];
        if (!(entry->in_head ? choice.head && !choice.head_is_guess : choice.body))
            return GK_OK;
        if (!choice.is_named && filter->column_count > 1 && looks_like_a_key(entry))
            return GK_OK;
    }
    return filter->next.take(filter->next.context, entry);
}

gk_status gk_read_selected(const gk_charset_sources *sources, const gk_char_entry *entry,
                           gk_buffer *bytes, gk_string_sink sink, gk_string_file *file)
{
    const gk_recipe *recipe = sources->recipe;
    gk_diag diag = gk_only_errors(sources->finder->diag);
    const gk_string_format *format;
    gk_file_chars *chars;
    GK_TRY(gk_string_format_choose(entry, file->path, &diag, &format));
    GK_TRY(gk_string_cache_get(sources->cache, file->path, entry, &diag, &chars));
    const gk_table *table = &chars->file.table;
    column_filter filter = {.column_count = table->column_count, .next = sink};
    if (table->headers.count) {
        gk_column_choice *chosen =
            gk_arena_alloc(&file->arena, table->column_count, sizeof *chosen);
        if (!chosen)
            return GK_NO_MEMORY;
        bool named;
        gk_column_request wanted = {entry, recipe->locale, recipe->locale_id};
        GK_TRY(gk_table_choose_columns(table, wanted, &diag, chosen, &named));
        filter.chosen = chosen;
    }
    return gk_strings_read(format, entry, bytes, (gk_string_sink){take_if_chosen, &filter}, &diag,
                           file);
}
