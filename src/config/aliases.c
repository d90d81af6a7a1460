/* The `aliases` map: merged character by character, then followed to the end of each chain. */
#include "config/aliases.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "config/values.h"

static int by_codepoint(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_alias *)a)->codepoint, ((const gk_alias *)b)->codepoint);
}

static int by_codepoint_then_place(const void *a, const void *b)
{
    gk_place left = ((const gk_alias *)a)->place, right = ((const gk_alias *)b)->place;
    int order = by_codepoint(a, b);
    order = order ? order : GK_COMPARE(left.line, right.line);
    return order ? order : GK_COMPARE(left.column, right.column);
}

static gk_alias *find(gk_alias *sorted, size_t count, uint32_t codepoint)
{
    return bsearch(&(gk_alias){.codepoint = codepoint}, sorted, count, sizeof *sorted,
                   by_codepoint);
}

/* Reads the map, and sorts it. An alias whose value is null gets 0 in `shows`. */
static gk_status read_own(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *map,
                          gk_alias *own)
{
    for (size_t i = 0; i < map->count; i++) {
        own[i].place = gk_config_place(reader, gk_yaml_key(map, i));
        GK_TRY(gk_read_alias_id(reader, key, gk_yaml_key(map, i), &own[i].codepoint));
        GK_TRY(gk_read_char(reader, key, gk_yaml_value(map, i), &own[i].shows));
    }
    gk_sort(own, map->count, sizeof *own, by_codepoint_then_place);
    for (size_t i = 1; i < map->count; i++)
        if (own[i].codepoint == own[i - 1].codepoint)
            return gk_error(reader->diag, own[i].place, "repeated-key",
                            "%s already has an alias; keep one of them",
                            gk_char_label(own[i].codepoint).text);
    return GK_OK;
}

gk_status gk_read_aliases(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    if (node->kind != GK_YAML_MAP)
        return gk_config_expected(reader, key, node, "a map such as {U+FF5E: U+301C}");
    gk_aliases *aliases = field;
    void *items;
    GK_TRY(gk_config_alloc(reader, node->count + aliases->count, GK_CONFIG_ITEM(gk_alias), &items));
    gk_alias *all = items;
    GK_TRY(read_own(reader, key, node, all));
    size_t count = node->count, kept = 0;
    for (size_t i = 0; i < aliases->count; i++)
        if (!find(all, node->count, aliases->items[i].codepoint))
            all[count++] = aliases->items[i];
    for (size_t i = 0; i < count; i++)
        if (all[i].shows)
            all[kept++] = all[i];
    gk_sort(all, kept, sizeof *all, by_codepoint);
    *aliases = (gk_aliases){all, kept};
    return GK_OK;
}

gk_status gk_config_resolve_aliases(gk_config_reader *reader, gk_aliases aliases, gk_recipe *recipe)
{
    size_t count = aliases.count;
    if (!count)
        return GK_OK;
    void *items;
    GK_TRY(gk_config_alloc(reader, count, GK_CONFIG_ITEM(gk_alias), &items));
    gk_alias *all = memcpy(items, aliases.items, count * sizeof *all);
    for (size_t i = 0; i < count; i++) {
        uint32_t end = all[i].shows;
        size_t steps = 0;
        for (const gk_alias *next = find(all, count, end); next; next = find(all, count, end)) {
            if (++steps > count)
                return gk_error(reader->diag, next->place, "conflict",
                                "the alias of %s leads back to itself, so it has no glyph to show; "
                                "remove one alias of the loop",
                                gk_char_label(next->codepoint).text);
            end = next->shows;
        }
        /* Shortening the whole chain keeps a long one from being walked again. */
        for (gk_alias *link = &all[i]; link;) {
            gk_alias *next = find(all, count, link->shows);
            link->shows = end;
            link = next;
        }
    }
    recipe->aliases.items = all;
    recipe->aliases.count = count;
    return GK_OK;
}
