/* Reading a config's maps and lists by the key tables. */
#include "config/reader.h"

#include <string.h>

#include "base/text.h"

/* A config of the most nodes stays under this. Many atlases that each repeat long lists do not. */
enum { MOST_MEBIBYTES = 256, BYTES_PER_VALUE = 16 };

/* Where the keys of one map go. */
typedef struct target {
    const gk_key_table *table;
    char *fields;
    const char *defaults; /* what null restores; NULL when the fields still hold that */
    gk_given *given;      /* NULL for an entry of a list */
    gk_layer layer;
} target;

gk_place gk_config_place(const gk_config_reader *reader, const gk_yaml_node *node)
{
    return reader->path && node ? (gk_place){reader->path, node->line, node->column}
                                : GK_IN_FILE(reader->path);
}

/* `name: {size}` is a map with one key and no value. */
static bool is_placeholder(const gk_yaml_node *node)
{
    return node->kind == GK_YAML_MAP && node->count == 1 && gk_yaml_value(node, 0)->plain &&
           !gk_yaml_value(node, 0)->size;
}

void gk_config_report_form(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           const char *form)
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
              "`%s` takes %s, %s", key->name, form, gk_buffer_text(&found));
    gk_buffer_free(&found);
}

gk_status gk_config_spend(gk_config_reader *reader, size_t bytes)
{
    if (bytes > ((size_t)MOST_MEBIBYTES << 20) - reader->spent)
        return gk_config_error(reader, NULL, "limit",
                               "written out for each atlas, the config passes the limit of %d MiB; "
                               "move long lists of characters to a file",
                               MOST_MEBIBYTES);
    reader->spent += bytes;
    return GK_OK;
}

gk_status gk_config_alloc(gk_config_reader *reader, size_t count, size_t item_size, void **items)
{
    GK_TRY(gk_config_spend(reader, count * item_size));
    *items = gk_arena_alloc(reader->arena, count, item_size);
    return *items ? GK_OK : GK_NO_MEMORY;
}

/* Gives a key its default again, and so too every key under it. */
static void restore(const target *to, const char *name)
{
    for (size_t i = 0; to->defaults && to->table->keys[i].name; i++) {
        const gk_key *key = &to->table->keys[i];
        if (gk_equal(key->name, name) || gk_key_within(key, name)) {
            memcpy(to->fields + key->offset, to->defaults + key->offset, key->size);
            to->given[i] = (gk_given){0};
        }
    }
}

static gk_status check_company(gk_config_reader *reader, const target *to, const gk_key *key,
                               const gk_yaml_node *map, const gk_yaml_node *name)
{
    if (key->not_in & to->layer)
        return gk_config_error(reader, name, "unknown-key", "`%s` belongs %s", key->name,
                               key->not_in & GK_LAYER_TOP     ? "under a tag in `locales`"
                               : key->not_in & GK_LAYER_ENTRY ? "at the top level"
                                                              : "to an atlas, not to a locale");
    const gk_yaml_node *rival = key->replaces ? gk_yaml_find(map, key->replaces) : NULL;
    if (rival && !gk_yaml_is_null(rival) && !gk_yaml_is_null(name + 1))
        return gk_config_error(reader, name, "conflict",
                               "`%s` and `%s` stand in each other's place; keep one of them",
                               key->name, key->replaces);
    return GK_OK;
}

static gk_status read_map(gk_config_reader *reader, const target *to, const char *section,
                          const gk_yaml_node *map);

static gk_status read_value(gk_config_reader *reader, const target *to, int row,
                            const gk_yaml_node *value)
{
    const gk_key *key = &to->table->keys[row];
    GK_TRY(gk_config_spend(reader, BYTES_PER_VALUE + value->size));
    /* No value is a slip where `#word` stands for one, and in an entry, which inherits nothing. */
    bool is_slip = !value->size && key->read && (value->meets_hash || !to->defaults);
    if (gk_yaml_is_null(value) && !key->reads_null && !is_slip) {
        restore(to, key->name);
        return GK_OK;
    }
    bool opens_section = value->kind == GK_YAML_MAP && (!key->read || key->is_section);
    if (!opens_section && !key->read)
        return gk_config_expected(reader, key, value, key->form);
    if (key->replaces)
        restore(to, key->replaces);
    if (key->is_section && !opens_section)
        restore(to, key->name);
    if (to->given)
        to->given[row] = (gk_given){value, to->layer};
    return opens_section ? read_map(reader, to, key->name, value)
                         : key->read(reader, key, value, to->fields + key->offset);
}

static gk_status read_map(gk_config_reader *reader, const target *to, const char *section,
                          const gk_yaml_node *map)
{
    for (size_t i = 0; i < map->count; i++) {
        const gk_yaml_node *name = gk_yaml_key(map, i);
        int row = strchr(name->text, '.') ? -1 : gk_key_index(to->table, section, name->text);
        if (row < 0)
            return gk_config_unknown_key(reader, to->table, section, name);
        GK_TRY(check_company(reader, to, &to->table->keys[row], map, name));
        GK_TRY(read_value(reader, to, row, gk_yaml_value(map, i)));
    }
    return GK_OK;
}

gk_status gk_config_merge(gk_config_reader *reader, const gk_yaml_node *map, gk_layer layer,
                          gk_draft *draft)
{
    const gk_draft defaults = gk_draft_default();
    target to = {&gk_atlas_keys, (char *)draft, (const char *)&defaults, draft->given, layer};
    return read_map(reader, &to, "", map);
}

gk_status gk_config_entry(gk_config_reader *reader, const gk_key_table *table,
                          const gk_yaml_node *map, void *entry)
{
    return read_map(reader, &(target){.table = table, .fields = entry}, "", map);
}

gk_config_items gk_config_items_of(const gk_yaml_node *node)
{
    return node->kind == GK_YAML_LIST ? (gk_config_items){node->items, node->count}
                                      : (gk_config_items){node, 1};
}

gk_status gk_config_list(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         gk_value_fn *read, size_t item_size, void *list)
{
    gk_config_items nodes = gk_config_items_of(node);
    void *items;
    GK_TRY(gk_config_alloc(reader, nodes.count, item_size, &items));
    for (size_t i = 0; i < nodes.count; i++) {
        GK_TRY(gk_config_spend(reader, BYTES_PER_VALUE + nodes.items[i].size));
        GK_TRY(read(reader, key, &nodes.items[i], (char *)items + i * item_size));
    }
    GK_LIST(void) view = {items, nodes.count};
    memcpy(list, &view, sizeof view);
    return GK_OK;
}

gk_status gk_config_join_chars(gk_config_reader *reader, gk_char_entries *list,
                               gk_char_entries more)
{
    if (!list->count || !more.count) {
        *list = list->count ? *list : more;
        return GK_OK;
    }
    void *items;
    GK_TRY(gk_config_alloc(reader, list->count + more.count, sizeof *more.items, &items));
    memcpy(items, list->items, list->count * sizeof *more.items);
    memcpy((gk_char_entry *)items + list->count, more.items, more.count * sizeof *more.items);
    *list = (gk_char_entries){items, list->count + more.count};
    return GK_OK;
}
