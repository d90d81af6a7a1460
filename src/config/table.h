/* Tables of keys, which say how each key is read and where its value goes. */
#pragma once

#include "model/recipe.h"
#include "syntax/yaml.h"

typedef struct gk_config_reader gk_config_reader;
typedef struct gk_key gk_key;

/* Reads one value into the field that the key names. */
typedef gk_status gk_value_fn(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                              void *field);

/* The maps that make up one atlas, in the order that they are merged. */
typedef enum gk_config_level {
    GK_LEVEL_TOP = 1,
    GK_LEVEL_ENTRY = 2,
    GK_LEVEL_LOCALE = 4
} gk_config_level;

struct gk_key {
    const char *name;    /* with its sections, as "texture.max"; NULL ends a table */
    gk_value_fn *read;   /* NULL for a section, whose keys have rows of their own */
    size_t offset, size; /* of its field */
    double least, most;  /* of each number; `least` is also the value of a choice's first name */
    const char *const *names;
    const char *takes;    /* for messages: what the key takes, if `read` cannot tell */
    const char *replaces; /* the key that may not be in the same map, and that this one resets */
    unsigned not_in;      /* the levels that may not give it */
    bool reads_null;      /* null is passed to `read`, and does not restore the default */
    bool is_section;      /* a section that also has `read`, for a value that is not a map */
    bool lists_maps;      /* such a section whose other value is a list of maps, and never text */
};

typedef struct gk_key_table {
    const char *name;  /* in the JSON Schema */
    const char *title; /* in messages */
    const gk_key *keys;
} gk_key_table;

/* The row of the key called `name` in `section`, which is "" at the top of a table; or -1. */
int gk_key_index(const gk_key_table *table, const char *section, const char *name);
/* The last part of a name, as "max" of "texture.max". */
const char *gk_key_leaf(const char *name);
/* The rest of a key's name when it lies in the section, at any depth; otherwise NULL. */
const char *gk_key_within(const gk_key *key, const char *section);

/* Where a row's value goes, for the initializer of a gk_key. */
#define GK_KEY_FIELD(type, field)                                                                  \
    .offset = offsetof(type, field), .size = sizeof(((type *)0)->field)
