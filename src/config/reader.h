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
gk_status gk_config_spend(gk_config_reader *reader, uint64_t bytes);

/* A type of item: its real size, and the bytes that it counts for in gk_config_spend. That number
 * is fixed, so that the limit is the same whatever the size of a pointer. */
typedef struct gk_config_item {
    size_t size, cost;
} gk_config_item;

/* clang-format off */
#define GK_CONFIG_ITEM(type)                                                                       \
    ((gk_config_item){sizeof(type), _Generic((type *)NULL,                                         \
        char *: 1, int *: 4, gk_stop *: 16, gk_alias *: 24, gk_located_text *: 24,                 \
        gk_axis_value *: 32, gk_image_entry *: 48, gk_char_entry *: 120, gk_font_entry *: 136, \
        gk_brackets *: 10, gk_sample *: 32, gk_box *: 48)})
/* clang-format on */

/* Allocates zeroed items in the arena, and counts their bytes against the same limit. */
gk_status gk_config_alloc(gk_config_reader *reader, uint64_t count, gk_config_item item,
                          void **items);

/* Gives an atlas its own copy of a list that others share, to be changed through *copy. */
gk_status gk_config_unshare(gk_config_reader *reader, const void *items, size_t count,
                            gk_config_item item, void **copy);

/* The items of a list. Any other node counts as a list of one item. */
typedef GK_LIST(gk_yaml_node) gk_config_items;
gk_config_items gk_config_items_of(const gk_yaml_node *node);

/* Reads each of those items with `read`. `list` is a GK_LIST of such items. */
gk_status gk_config_list(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         gk_value_fn *read, gk_config_item item, void *list);
