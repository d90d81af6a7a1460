/* What the parts of the config reader share. */
#pragma once

#include "config/table.h"

struct gk_config_reader {
    const char *path; /* NULL for a config that has none */
    gk_arena *arena;
    gk_diag *diag;
    size_t spent; /* bytes read and copied, with each atlas's share counted again */
    /* Every table, then NULL, for finding where an unknown key belongs. The first is the atlas's.
     */
    const gk_key_table *const *tables;
};

gk_place gk_config_place(const gk_config_reader *reader, const gk_yaml_node *node);

#define gk_config_error(reader, node, ...)                                                         \
    gk_error((reader)->diag, gk_config_place(reader, node), __VA_ARGS__)

/* Reports that the key takes `form`, and not this node. */
void gk_config_report_form(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           const char *form);
#define gk_config_expected(...) (gk_config_report_form(__VA_ARGS__), GK_BAD_INPUT)

/* What each value counts for in gk_config_spend, besides the bytes of its text. */
enum { GK_BYTES_PER_VALUE = 16 };

/* Counts work against a limit, for what many atlases multiply. */
gk_status gk_config_spend(gk_config_reader *reader, size_t bytes);
/* Zeroed items in the arena, counted likewise. */
gk_status gk_config_alloc(gk_config_reader *reader, size_t count, size_t item_size, void **items);

/* The items of a list, or else the node by itself. */
typedef GK_LIST(gk_yaml_node) gk_config_items;
gk_config_items gk_config_items_of(const gk_yaml_node *node);

/* Reads each of those items with `read`. `list` is a GK_LIST of items of that size. */
gk_status gk_config_list(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         gk_value_fn *read, size_t item_size, void *list);
