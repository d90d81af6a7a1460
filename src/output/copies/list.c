/* The file that lists the copies in a folder. After a heading, each line has a config's name, a tab
 * and a copy's path. */
#include "output/copies/list.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"

#define HEADING "# The copies of string files that glyphkiln wrote in this folder."

static int compare_copies(const void *left, const void *right)
{
    const gk_listed_copy *a = left, *b = right;
    int order = strcmp(a->config, b->config);
    return order ? order : strcmp(a->name, b->name);
}

static void put_in_order(gk_copy_list *list)
{
    list->copies.count = gk_sort_unique(list->copies.items, list->copies.count,
                                        sizeof(gk_listed_copy), compare_copies);
}

/* It cuts the text into its fields. */
static gk_status parse(char *text, gk_copy_list *list)
{
    for (char *line = text, *next; *line; line = next) {
        size_t size = strcspn(line, "\r\n");
        next = line + size + strspn(line + size, "\r\n");
        line[size] = '\0';
        char *tab = strchr(line, '\t');
        if (!tab || !tab[1] || !gk_path_stays_below(tab + 1))
            continue;
        *tab = '\0';
        GK_TRY(GK_PUSH(&list->copies, (gk_listed_copy){line, tab + 1}));
    }
    put_in_order(list);
    return GK_OK;
}

gk_status gk_copy_list_read(const char *folder, gk_copy_list *list)
{
    *list = (gk_copy_list){0};
    list->folder = gk_arena_text(&list->arena, folder);
    list->path = gk_path_join(&list->arena, folder, GK_COPY_LIST_NAME);
    if (!list->folder || !list->path)
        return GK_NO_MEMORY;
    gk_buffer file = {0};
    gk_status status = gk_plain_file_try(list->path, GK_MAX_FILE_BYTES, &file);
    list->is_ours = status == GK_OK && gk_starts_with(gk_buffer_text(&file), HEADING);
    if (list->is_ours) {
        char *text = gk_arena_text(&list->arena, file.bytes);
        status = text ? parse(text, list) : GK_NO_MEMORY;
    }
    gk_buffer_free(&file);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

void gk_copy_list_free(gk_copy_list *list)
{
    free(list->copies.items);
    gk_arena_free(&list->arena);
    *list = (gk_copy_list){0};
}

const char *gk_copy_list_owner(gk_copy_list *list, const gk_recipe *recipe)
{
    gk_buffer name = {0};
    gk_buffer_add_printable(&name, recipe->config ? gk_path_name(recipe->config) : "-");
    const char *kept = name.failed ? NULL : gk_arena_text(&list->arena, gk_buffer_text(&name));
    gk_buffer_free(&name);
    return kept;
}

bool gk_copy_list_has(const gk_copy_list *list, gk_listed_copy copy)
{
    return gk_find_sorted(&copy, list->copies.items, list->copies.count, sizeof copy,
                          compare_copies) != NULL;
}

gk_status gk_copy_list_write(gk_copy_list *list, gk_buffer *out)
{
    put_in_order(list);
    gk_buffer_add_text(out, HEADING " Keep this file with them.\n");
    for (size_t i = 0; i < list->copies.count; i++)
        gk_buffer_printf(out, "%s\t%s\n", list->copies.items[i].config, list->copies.items[i].name);
    return gk_buffer_status(out);
}

/* Makes the list at `depth` that of the folder which is the first `size` bytes of `path`. */
static gk_status load(gk_copy_lists *lists, size_t depth, const char *path, size_t size)
{
    if (depth == lists->count)
        GK_TRY(GK_PUSH(lists, (gk_copy_list){0}));
    gk_copy_list *list = &lists->items[depth];
    if (list->folder && strlen(list->folder) == size && gk_starts_with(path, list->folder))
        return GK_OK;
    gk_copy_list_free(list);
    gk_arena arena = {0};
    const char *folder = gk_arena_copy(&arena, path, size);
    gk_status status = folder ? gk_copy_list_read(folder, list) : GK_NO_MEMORY;
    gk_arena_free(&arena);
    return status;
}

gk_status gk_is_listed_copy(gk_copy_lists *lists, const char *path, bool *is_listed)
{
    *is_listed = false;
    const char *name = path + gk_path_root_length(path);
    for (size_t depth = 0; name && !*is_listed; depth++, name = gk_path_after_separator(name)) {
        GK_TRY(load(lists, depth, path, (size_t)(name - path)));
        for (size_t i = 0; i < lists->items[depth].copies.count; i++)
            *is_listed |= gk_equal(lists->items[depth].copies.items[i].name, name);
    }
    return GK_OK;
}

void gk_copy_lists_free(gk_copy_lists *lists)
{
    for (size_t i = 0; i < lists->count; i++)
        gk_copy_list_free(&lists->items[i]);
    free(lists->items);
    *lists = (gk_copy_lists){0};
}
