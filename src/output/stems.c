/* Finding related names among many, in any letter case. */
#include "output/stems.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"

/* What can follow a stem. */
static const char stem_ends[] = {'\0', '.', '_'};

/* Orders a key against the keys that start with `length` bytes of `start` and then `end`. */
static int compare_start(const char *key, const char *start, size_t length, char end)
{
    int order = strncmp(key, start, length);
    return order ? order : GK_COMPARE((uint8_t)key[length], (uint8_t)end);
}

/* Where those keys begin, or would. */
static size_t find_start(const gk_stem_index *index, const char *start, size_t length, char end)
{
    size_t low = 0, high = index->sorted.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_start(index->sorted.items[middle].key, start, length, end) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gk_status gk_stem_index_add(gk_stem_index *index, const char *name)
{
    const char *key = gk_path_fold(&index->arena, name);
    if (!key || !GK_RESERVE(&index->sorted, 1))
        return GK_NO_MEMORY;
    /* It goes after the keys that equal it. */
    size_t at = find_start(index, key, strlen(key), '\1'), count = index->sorted.count++;
    gk_indexed_name *place = index->sorted.items + at;
    memmove(place + 1, place, (count - at) * sizeof *place);
    *place = (gk_indexed_name){key, count};
    return GK_OK;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const gk_indexed_name *)a)->key, ((const gk_indexed_name *)b)->key);
}

gk_status gk_stem_index_add_all(gk_stem_index *index, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        gk_indexed_name entry = {gk_path_fold(&index->arena, names[i]), index->sorted.count};
        GK_TRY(entry.key ? GK_PUSH(&index->sorted, entry) : GK_NO_MEMORY);
    }
    gk_sort(index->sorted.items, index->sorted.count, sizeof(gk_indexed_name), compare_keys);
    return GK_OK;
}

void gk_stem_index_keep(gk_stem_index *index, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < index->sorted.count; i++)
        if (index->sorted.items[i].number < count)
            index->sorted.items[kept++] = index->sorted.items[i];
    index->sorted.count = kept;
}

void gk_stem_index_free(gk_stem_index *index)
{
    free(index->sorted.items);
    gk_arena_free(&index->arena);
    *index = (gk_stem_index){0};
}

static gk_status add_matches(const gk_stem_index *index, const char *start, size_t length, char end,
                             gk_name_numbers *found)
{
    for (size_t i = find_start(index, start, length, end);
         i < index->sorted.count && !compare_start(index->sorted.items[i].key, start, length, end);
         i++)
        GK_TRY(GK_PUSH(found, index->sorted.items[i].number));
    return GK_OK;
}

static int compare_numbers(const void *a, const void *b)
{
    return GK_COMPARE(*(const size_t *)a, *(const size_t *)b);
}

static void sort_numbers(gk_name_numbers *numbers)
{
    numbers->count =
        gk_sort_unique(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
}

gk_status gk_names_with_stem(const gk_stem_index *index, const char *stem, gk_name_numbers *found)
{
    gk_arena arena = {0};
    const char *key = gk_path_fold(&arena, stem);
    gk_status status = key ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; i < sizeof stem_ends && status == GK_OK; i++)
        status = add_matches(index, key, strlen(key), stem_ends[i], found);
    gk_arena_free(&arena);
    sort_numbers(found);
    return status;
}

gk_status gk_stems_of_name(const gk_stem_index *index, const char *name, gk_name_numbers *found)
{
    gk_arena arena = {0};
    const char *key = gk_path_fold(&arena, name);
    gk_status status = key ? GK_OK : GK_NO_MEMORY;
    for (size_t length = 0, whole = strlen(name); length <= whole && status == GK_OK; length++)
        if (memchr(stem_ends, key[length], sizeof stem_ends))
            status = add_matches(index, key, length, '\0', found);
    gk_arena_free(&arena);
    sort_numbers(found);
    return status;
}
