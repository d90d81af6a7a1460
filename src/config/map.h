/* Reading a YAML map by a table of keys. */
#pragma once

#include "config/reader.h"

typedef struct gk_given {
    const gk_yaml_node *value; /* NULL while the key has its default */
    gk_config_level level;
} gk_given;

/* Where the keys of one map go. */
typedef struct gk_map_target {
    const gk_key_table *table;
    char *fields;
    const char *defaults; /* what null restores; NULL when the fields still hold their defaults */
    gk_given *given;      /* NULL for an entry of a list */
    gk_config_level level;
} gk_map_target;

/* Whether a node is a map that gives the key a value other than null. */
bool gk_config_gives(const gk_yaml_node *map, const char *key);

/* Reads each key of a map into the target's fields. */
gk_status gk_config_map(gk_config_reader *reader, const gk_map_target *to, const gk_yaml_node *map);

/* Reads a map into an entry of a list. The entry already holds its defaults. */
gk_status gk_config_entry(gk_config_reader *reader, const gk_key_table *table,
                          const gk_yaml_node *map, void *entry);
