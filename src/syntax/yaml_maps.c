/* The pairs of a YAML map: merge keys, repeated keys and look-up. */
#include "syntax/yaml_maps.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"

typedef struct pair_ref {
    const gk_yaml_node *key; /* its value follows it */
    size_t rank;             /* of two equal keys, the lower one stays */
    bool merged, dropped;
} pair_ref;

typedef GK_ARRAY(pair_ref) pair_refs;

static int by_rank(const void *a, const void *b)
{
    return GK_COMPARE(((const pair_ref *)a)->rank, ((const pair_ref *)b)->rank);
}

static int by_key(const void *a, const void *b)
{
    int order = strcmp(((const pair_ref *)a)->key->text, ((const pair_ref *)b)->key->text);
    return order ? order : by_rank(a, b);
}

/* Whether the pair is `<<` with a map or a list of maps. */
static bool is_merge(const gk_yaml_node *key)
{
    const gk_yaml_node *value = key + 1;
    if (!key->plain || !gk_equal(key->text, "<<") || value->kind == GK_YAML_SCALAR)
        return false;
    for (size_t i = 0; value->kind == GK_YAML_LIST && i < value->count; i++)
        if (value->items[i].kind != GK_YAML_MAP)
            return false;
    return true;
}

/* Lists a map's own pairs, then those that it merges. */
static gk_status list_pairs(const gk_yaml_node *map, pair_refs *pairs)
{
    for (size_t i = 0; i < map->count; i++)
        if (!is_merge(gk_yaml_key(map, i)))
            GK_TRY(GK_PUSH(pairs, (pair_ref){.key = gk_yaml_key(map, i), .rank = pairs->count}));
    for (size_t i = 0; i < map->count; i++) {
        if (!is_merge(gk_yaml_key(map, i)))
            continue;
        const gk_yaml_node *value = gk_yaml_value(map, i);
        bool is_list = value->kind == GK_YAML_LIST;
        for (size_t j = 0; j < (is_list ? value->count : 1); j++) {
            const gk_yaml_node *from = is_list ? &value->items[j] : value;
            for (size_t k = 0; k < from->count; k++)
                GK_TRY(GK_PUSH(pairs, (pair_ref){gk_yaml_key(from, k), pairs->count, true, false}));
        }
    }
    return GK_OK;
}

static gk_status drop_repeats(pair_refs *pairs, const gk_yaml_rules *rules, gk_diag *diag)
{
    gk_sort(pairs->items, pairs->count, sizeof *pairs->items, by_key);
    for (size_t i = 0; i < pairs->count; i++) {
        pair_ref *pair = &pairs->items[i];
        if (rules->strict && pair->key->kind != GK_YAML_SCALAR)
            return gk_error(diag, gk_yaml_place(rules, pair->key), "yaml-syntax",
                            "a key cannot be a list or a map; put text that contains brackets or "
                            "braces in quotes");
        if (!i || !gk_equal(pair->key->text, pair[-1].key->text))
            continue;
        if (rules->strict && !pair->merged)
            return gk_error(diag, gk_yaml_place(rules, pair->key), "repeated-key",
                            "`%.80s` is already given on line %d; keep one of them",
                            pair->key->text, pair[-1].key->line);
        pair->dropped = pair->merged;
    }
    gk_sort(pairs->items, pairs->count, sizeof *pairs->items, by_rank);
    return GK_OK;
}

gk_status gk_yaml_keep_pairs(gk_yaml_node *map, const gk_yaml_rules *rules, gk_arena *arena,
                             gk_diag *diag)
{
    pair_refs pairs = {0};
    gk_yaml_node *items = NULL;
    gk_status status = list_pairs(map, &pairs);
    if (status == GK_OK && pairs.count && (rules->strict || pairs.items[pairs.count - 1].merged))
        status = drop_repeats(&pairs, rules, diag);
    if (status == GK_OK) {
        items = gk_arena_alloc(arena, pairs.count, 2 * sizeof *items);
        status = items ? GK_OK : GK_NO_MEMORY;
    }
    map->items = items;
    map->count = 0;
    for (size_t i = 0; items && i < pairs.count; i++)
        if (!pairs.items[i].dropped)
            memcpy(&items[2 * map->count++], pairs.items[i].key, 2 * sizeof *items);
    free(pairs.items);
    return status;
}

const gk_yaml_node *gk_yaml_find(const gk_yaml_node *map, const char *key)
{
    for (size_t i = 0; map->kind == GK_YAML_MAP && i < map->count; i++)
        if (gk_equal(gk_yaml_key(map, i)->text, key))
            return gk_yaml_value(map, i);
    return NULL;
}
