/* Errors, limits and lists: what every part of the config reader shares. */
#include "config/reader.h"

#include <string.h>

/* A single atlas stays under this even with the most nodes allowed. Many atlases that each repeat
 * long lists can go over it. */
enum { MOST_MEBIBYTES = 256 };

gk_place gk_config_place(const gk_config_reader *reader, const gk_yaml_node *node)
{
    return reader->path && node ? GK_AT(reader->path, node->line, node->column)
                                : GK_IN_FILE(reader->path);
}

/* `name: {size}` is a map with one key and no value. */
static bool is_placeholder(const gk_yaml_node *node)
{
    return node->kind == GK_YAML_MAP && node->count == 1 && gk_yaml_value(node, 0)->plain &&
           !gk_yaml_value(node, 0)->size;
}

void gk_config_report_expected(gk_config_reader *reader, const gk_key *key,
                               const gk_yaml_node *node, const char *takes)
{
    gk_buffer found = {0};
    if (node->meets_hash && !node->size)
        gk_buffer_add_text(&found, "but has no value, because # starts a comment; put the value in "
                                   "quotes, as \"#ffffff\"");
    else if (is_placeholder(node))
        gk_buffer_printf(&found, "but { starts a map; put the value in quotes, as \"{%.40s}\"",
                         gk_yaml_key(node, 0)->text);
    else if (node->kind == GK_YAML_MAP)
        gk_buffer_add_text(&found, "not a map");
    else if (node->kind == GK_YAML_LIST)
        gk_buffer_printf(&found, "not a list of %zu", node->count);
    else if (!node->size)
        gk_buffer_add_text(&found, "but has no value");
    else
        gk_buffer_printf(&found, "not \"%.80s\"", node->text);
    gk_report(reader->diag, GK_ERROR, gk_config_place(reader, node), "bad-value",
              "`%s` takes %s, %s", key->name, takes, gk_buffer_text(&found));
    gk_buffer_free(&found);
}

gk_status gk_config_spend(gk_config_reader *reader, uint64_t bytes)
{
    if (bytes > ((size_t)MOST_MEBIBYTES << 20) - reader->spent)
        return gk_config_error(
            reader, NULL, "limit",
            "with the shared keys repeated for each atlas, the config is over the limit of %d MiB; "
            "move long lists of characters to a file",
            MOST_MEBIBYTES);
    reader->spent += (size_t)bytes;
    return GK_OK;
}

gk_status gk_config_alloc(gk_config_reader *reader, uint64_t count, gk_config_item item,
                          void **items)
{
    GK_TRY(gk_config_spend(reader, count * item.cost));
    *items = gk_arena_alloc(reader->arena, (size_t)count, item.size);
    return *items ? GK_OK : GK_NO_MEMORY;
}

gk_status gk_config_unshare(gk_config_reader *reader, const void *items, size_t count,
                            gk_config_item item, void **copy)
{
    GK_TRY(gk_config_alloc(reader, count, item, copy));
    if (count)
        memcpy(*copy, items, count * item.size);
    return GK_OK;
}

gk_config_items gk_config_items_of(const gk_yaml_node *node)
{
    return node->kind == GK_YAML_LIST ? (gk_config_items){node->items, node->count}
                                      : (gk_config_items){node, 1};
}

gk_status gk_config_list(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         gk_value_fn *read, gk_config_item item, void *list)
{
    gk_config_items nodes = gk_config_items_of(node);
    void *items;
    GK_TRY(gk_config_alloc(reader, nodes.count, item, &items));
    for (size_t i = 0; i < nodes.count; i++) {
        GK_TRY(gk_config_spend(reader, GK_BYTES_PER_VALUE + nodes.items[i].size));
        GK_TRY(read(reader, key, &nodes.items[i], (char *)items + i * item.size));
    }
    GK_LIST(void) view = {items, nodes.count};
    memcpy(list, &view, sizeof view);
    return GK_OK;
}
