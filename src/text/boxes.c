/* Finding the box that holds a key. Patterns are sorted by the text before their first wildcard,
 * so a key is matched only against those that start as it does. */
#include "text/boxes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

typedef struct gk_box_pattern {
    const char *text;
    size_t prefix_size;
    const gk_box *box;
} pattern;

static int compare_prefixes(const void *left, const void *right)
{
    const pattern *a = left, *b = right;
    return a->prefix_size != b->prefix_size ? GK_COMPARE(a->prefix_size, b->prefix_size)
                                            : memcmp(a->text, b->text, a->prefix_size);
}

static gk_status add_pattern(gk_box_index *index, const char *text, const gk_box *box)
{
    return text ? GK_PUSH(&index->patterns, (pattern){text, strcspn(text, "*?[\\"), box})
                : GK_NO_MEMORY;
}

gk_status gk_box_index_build(gk_boxes boxes, gk_box_index *index)
{
    *index = (gk_box_index){0};
    for (size_t number = 0; number < boxes.count; number++) {
        const gk_box *box = &boxes.items[number];
        if (!box->keys.count)
            GK_TRY(add_pattern(index, "*", box));
        for (size_t i = 0; i < box->keys.count; i++) {
            const char *text = box->keys.items[i].text;
            GK_TRY(add_pattern(index, text, box));
            if (!gk_ends_with(text, "*"))
                GK_TRY(add_pattern(index, gk_arena_printf(&index->arena, "%s.*", text), box));
        }
    }
    const pattern *all = index->patterns.items;
    gk_sort(index->patterns.items, index->patterns.count, sizeof *all, compare_prefixes);
    for (size_t i = 0; i < index->patterns.count; i++)
        if (!i || all[i].prefix_size != all[i - 1].prefix_size)
            GK_TRY(GK_PUSH(&index->prefix_sizes, all[i].prefix_size));
    return GK_OK;
}

void gk_box_index_free(gk_box_index *index)
{
    free(index->patterns.items);
    free(index->prefix_sizes.items);
    gk_arena_free(&index->arena);
}

/* Patterns with the same prefix are in the order of their boxes. */
static const gk_box *find_earlier(const gk_box_index *index, pattern key, const gk_box *found)
{
    const pattern *at = index->patterns.items, *end = at + index->patterns.count;
    for (const pattern *high = end; at < high;) {
        const pattern *middle = at + (high - at) / 2;
        if (compare_prefixes(middle, &key) < 0)
            at = middle + 1;
        else
            high = middle;
    }
    for (; at < end && compare_prefixes(at, &key) == 0 && (!found || at->box < found); at++)
        if (gk_match(at->text + key.prefix_size, key.text + key.prefix_size))
            return at->box;
    return found;
}

static const gk_box *find_for_key(const gk_box_index *index, const char *key, const gk_box *found)
{
    size_t size = strlen(key);
    for (size_t i = 0; i < index->prefix_sizes.count && index->prefix_sizes.items[i] <= size; i++)
        found = find_earlier(index, (pattern){key, index->prefix_sizes.items[i], NULL}, found);
    return found;
}

const gk_box *gk_box_for(const gk_box_index *index, const char *key, const char *other_key)
{
    const gk_box *found = find_for_key(index, key, NULL);
    return *other_key ? find_for_key(index, other_key, found) : found;
}
