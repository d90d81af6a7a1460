/* What the parts of the config reader share. */
#pragma once

#include "config/keys.h"

struct gk_config_reader {
    const char *path; /* NULL for a config that has none */
    gk_arena *arena;
    gk_diag *diag;
    size_t spent; /* bytes read and copied, with each atlas's share counted again */
};

/* ---- reader.c: maps and lists ---- */

gk_place gk_config_place(const gk_config_reader *reader, const gk_yaml_node *node);

#define gk_config_error(reader, node, ...)                                                         \
    gk_error((reader)->diag, gk_config_place(reader, node), __VA_ARGS__)

/* Reports that the key takes `form`, and not this node. */
void gk_config_report_form(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           const char *form);
#define gk_config_expected(...) (gk_config_report_form(__VA_ARGS__), GK_BAD_INPUT)

/* Counts work against a limit, for what many atlases multiply. */
gk_status gk_config_spend(gk_config_reader *reader, size_t bytes);
/* Zeroed items in the arena, counted likewise. */
gk_status gk_config_alloc(gk_config_reader *reader, size_t count, size_t item_size, void **items);

/* Merges a map of atlas keys into the draft. */
gk_status gk_config_merge(gk_config_reader *reader, const gk_yaml_node *map, gk_layer layer,
                          gk_draft *draft);
/* Reads a map into an entry of a list, which holds its defaults. */
gk_status gk_config_entry(gk_config_reader *reader, const gk_key_table *table,
                          const gk_yaml_node *map, void *entry);

/* The items of a list, or else the node by itself. */
typedef GK_LIST(gk_yaml_node) gk_config_items;
gk_config_items gk_config_items_of(const gk_yaml_node *node);

/* Reads each of those items with `read`. `list` is a GK_LIST of items of that size. */
gk_status gk_config_list(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         gk_value_fn *read, size_t item_size, void *list);
/* Appends the entries of `more` to `list`, in new memory. */
gk_status gk_config_join_chars(gk_config_reader *reader, gk_char_entries *list,
                               gk_char_entries more);

/* ---- suggest.c ---- */

/* Reports the pair at `key` as unknown in that section, with what it may have meant. */
gk_status gk_config_unknown_key(gk_config_reader *reader, const gk_key_table *table,
                                const char *section, const gk_yaml_node *key);

/* ---- values.c: each reader, and the type of its field ---- */

gk_value_fn gk_read_bool;     /* bool */
gk_value_fn gk_read_int;      /* int32_t */
gk_value_fn gk_read_ints;     /* as many int32_t as fill it; one number stands for all */
gk_value_fn gk_read_pair;     /* two int32_t, both given */
gk_value_fn gk_read_decimal;  /* double */
gk_value_fn gk_read_choice;   /* an enum */
gk_value_fn gk_read_choices;  /* uint32_t, with one bit for each name */
gk_value_fn gk_read_engines;  /* likewise */
gk_value_fn gk_read_word;     /* gk_located_text */
gk_value_fn gk_read_words;    /* gk_located_texts */
gk_value_fn gk_read_path;     /* gk_located_text */
gk_value_fn gk_read_color;    /* gk_color */
gk_value_fn gk_read_char;     /* uint32_t; 0 for null */
gk_value_fn gk_read_language; /* const char * */
gk_value_fn gk_read_node;     /* const gk_yaml_node *, to be read later */

/* ---- entries.c ---- */

gk_value_fn gk_read_version;     /* int32_t */
gk_value_fn gk_read_sizes;       /* gk_sizes */
gk_value_fn gk_read_features;    /* gk_located_texts */
gk_value_fn gk_read_chars;       /* gk_char_entries */
gk_value_fn gk_read_extra_chars; /* likewise, added to what is there */
gk_value_fn gk_read_fonts;       /* a list of gk_font_entry */
gk_value_fn gk_read_axes;        /* a list of gk_axis_value */
gk_value_fn gk_read_images;      /* a list of gk_image_entry */
gk_value_fn gk_read_fill;        /* a list of gk_stop, from one color */
gk_value_fn gk_read_gradient;    /* a list of gk_stop */

/* ---- aliases.c ---- */

gk_value_fn gk_read_aliases; /* gk_aliases, merged with what is there */
/* Gives the recipe its aliases, each followed to the end of its chain. */
gk_status gk_config_resolve_aliases(gk_config_reader *reader, gk_draft *draft);

/* ---- locales.c ---- */

typedef struct gk_config_locale {
    const gk_yaml_node *tag;
    const gk_yaml_node *keys[2]; /* from the top level and from the entry; NULL for none */
} gk_config_locale;

typedef GK_ARRAY(gk_config_locale) gk_config_locales;

/* Lists an entry's locales. `inherited` is the top level's `locales`; either node may be NULL. */
gk_status gk_config_list_locales(gk_config_reader *reader, const gk_yaml_node *inherited,
                                 const gk_yaml_node *own, gk_config_locales *locales);

/* ---- templates.c ---- */

/* Fills {locale} into the recipe's input paths, and sets its output folder. */
gk_status gk_config_fill_paths(gk_config_reader *reader, const char *output_dir, gk_draft *draft);
/* Sets the recipe's name, for the size that it has now. */
gk_status gk_config_fill_name(gk_config_reader *reader, gk_draft *draft);

/* ---- rules.c ---- */

/* Refuses keys that cannot work together. */
gk_status gk_config_check(gk_config_reader *reader, const gk_draft *draft);
/* Warns of keys that have no effect, among those given in `layer` or a later one. */
void gk_config_warn_idle(gk_config_reader *reader, const gk_draft *draft, gk_layer layer);
