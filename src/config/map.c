/* Reading a YAML map by a table of keys. */
#include "config/map.h"

#include <string.h>

#include "base/text.h"
#include "config/suggest.h"

bool gk_config_gives(const gk_yaml_node *map, const char *key)
{
    const gk_yaml_node *value = gk_yaml_find(map, key);
    return value && !gk_yaml_is_null(value);
}

/* Restores the default of a key, and of every key under it. */
static void restore(const gk_map_target *to, const char *name)
{
    for (size_t i = 0; to->defaults && to->table->keys[i].name; i++) {
        const gk_key *key = &to->table->keys[i];
        if (gk_equal(key->name, name) || gk_key_within(key, name)) {
            memcpy(to->fields + key->offset, to->defaults + key->offset, key->size);
            to->given[i] = (gk_given){0};
        }
    }
}

static gk_status check_key_allowed(gk_config_reader *reader, const gk_map_target *to,
                                   const gk_key *key, const gk_yaml_node *map,
                                   const gk_yaml_node *name)
{
    if (key->not_in & to->level)
        return gk_config_error(reader, name, "unknown-key", "`%s` belongs %s", key->name,
                               key->not_in & GK_LEVEL_TOP     ? "under a tag in `locales`"
                               : key->not_in & GK_LEVEL_ENTRY ? "at the top level"
                                                              : "to an atlas, not to a locale");
    if (key->replaces && gk_config_gives(map, gk_key_leaf(key->replaces)) &&
        !gk_yaml_is_null(name + 1))
        return gk_config_error(reader, name, "conflict",
                               "`%s` and `%s` cannot be used together; keep one of them", key->name,
                               key->replaces);
    return GK_OK;
}

static gk_status read_map(gk_config_reader *reader, const gk_map_target *to, const char *section,
                          const gk_yaml_node *map);

static gk_status read_value(gk_config_reader *reader, const gk_map_target *to, int row,
                            const gk_yaml_node *value)
{
    const gk_key *key = &to->table->keys[row];
    GK_TRY(gk_config_spend(reader, GK_BYTES_PER_VALUE + value->size));
    /* A missing value is a mistake in two cases: when the user wrote `#word`, which YAML reads as a
     * comment, and in an entry of a list, which inherits nothing that null could undo. */
    bool is_mistake =
        !value->size && key->read && !key->lists_maps && (value->meets_hash || !to->defaults);
    if (gk_yaml_is_null(value) && !key->reads_null && !is_mistake) {
        restore(to, key->name);
        return GK_OK;
    }
    bool opens_section = value->kind == GK_YAML_MAP && (!key->read || key->is_section);
    if (!opens_section && !key->read)
        return gk_config_expected(reader, key, value, key->takes);
    if (key->replaces)
        restore(to, key->replaces);
    if (key->is_section && !opens_section)
        restore(to, key->name);
    if (to->given)
        to->given[row] = (gk_given){value, to->level};
    return opens_section ? read_map(reader, to, key->name, value)
                         : key->read(reader, key, value, to->fields + key->offset);
}

static gk_status read_map(gk_config_reader *reader, const gk_map_target *to, const char *section,
                          const gk_yaml_node *map)
{
    for (size_t i = 0; i < map->count; i++) {
        const gk_yaml_node *name = gk_yaml_key(map, i);
        int row = strchr(name->text, '.') ? -1 : gk_key_index(to->table, section, name->text);
        if (row < 0)
            return gk_config_unknown_key(reader, to->table, section, name);
        GK_TRY(check_key_allowed(reader, to, &to->table->keys[row], map, name));
        GK_TRY(read_value(reader, to, row, gk_yaml_value(map, i)));
    }
    return GK_OK;
}

gk_status gk_config_map(gk_config_reader *reader, const gk_map_target *to, const gk_yaml_node *map)
{
    return read_map(reader, to, "", map);
}

gk_status gk_config_entry(gk_config_reader *reader, const gk_key_table *table,
                          const gk_yaml_node *map, void *entry)
{
    return read_map(reader, &(gk_map_target){.table = table, .fields = entry}, "", map);
}
