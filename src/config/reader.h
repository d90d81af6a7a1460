/* The state of reading one config, and the errors, limits and lists that every part of it
 * shares. */
#pragma once

#include "config/table.h"

struct gk_config_reader {
    const char *path; /* NULL for a config that has none */
    gk_arena *arena;
    gk_diag *diag;
    size_t spent; /* bytes read and copied, with each atlas's share counted again */
    /* For finding where an unknown key belongs: the atlas's table, all the others, then NULL. */
    const gk_key_table *const *tables;
};

gk_place gk_config_place(const gk_config_reader *reader, const gk_yaml_node *node);

#define gk_config_error(reader, node, ...)                                                         \
    gk_error((reader)->diag, gk_config_place(reader, node), __VA_ARGS__)

/* Reports that the key takes what `takes` describes, and that this node is something else. */
void gk_config_report_expected(gk_config_reader *reader, const gk_key *key,
                               const gk_yaml_node *node, const char *takes);
#define gk_config_expected(...) (gk_config_report_expected(__VA_ARGS__), GK_BAD_INPUT)

/* What each value counts for in gk_config_spend, besides the bytes of its text. */
enum { GK_BYTES_PER_VALUE = 16 };

/* Counts work against a limit. A small config can cause much work, since each of its atlases
 * repeats what it inherits. */
gk_status gk_config_spend(gk_config_reader *reader, size_t bytes);
/* Allocates zeroed items in the arena, and counts their bytes against the same limit. */
gk_status gk_config_alloc(gk_config_reader *reader, size_t count, size_t item_size, void **items);

/* The items of a list. Any other node counts as a list of one item. */
typedef GK_LIST(gk_yaml_node) gk_config_items;
gk_config_items gk_config_items_of(const gk_yaml_node *node);

/* Reads each of those items with `read`. `list` is a GK_LIST of items of that size. */
gk_status gk_config_list(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         gk_value_fn *read, size_t item_size, void *list);
