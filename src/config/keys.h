/* The keys of a config, as tables that say how each is read and where its value goes. */
#pragma once

#include "model/recipe.h"
#include "syntax/yaml.h"

typedef struct gk_config_reader gk_config_reader;
typedef struct gk_key gk_key;

/* Reads one value into the field that the key names. */
typedef gk_status gk_value_fn(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                              void *field);

/* The maps that make up one atlas, in the order that they are merged. */
typedef enum gk_layer { GK_LAYER_TOP = 1, GK_LAYER_ENTRY = 2, GK_LAYER_LOCALE = 4 } gk_layer;

struct gk_key {
    const char *name;    /* after the sections that hold it, as "texture.max"; NULL ends a table */
    gk_value_fn *read;   /* NULL for a section, whose keys have rows of their own */
    size_t offset, size; /* of its field */
    double least, most;  /* of each number; `least` is also the value of a choice's first name */
    const char *const *names;
    const char *form;     /* what messages say that it takes, where the reader cannot tell */
    const char *replaces; /* the key that it cannot stand beside */
    unsigned not_in;      /* the layers that may not give it */
    bool reads_null;      /* null is for its reader to judge, and restores nothing */
    bool is_section;      /* though it has a reader, which takes what is not a map */
};

typedef struct gk_key_table {
    const char *name;  /* in the JSON Schema */
    const char *title; /* in messages */
    const gk_key *keys;
} gk_key_table;

/* They fill a gk_draft, gk_font_entry, gk_char_draft, gk_image_entry and gk_stop. */
extern const gk_key_table gk_atlas_keys, gk_font_keys, gk_char_keys, gk_image_keys, gk_stop_keys;
extern const gk_key_table *const gk_key_tables[]; /* all of them, then NULL */

/* The row of the key called `name` in `section`, which is "" at the top of a table; or -1. */
int gk_key_index(const gk_key_table *table, const char *section, const char *name);
/* The rest of a key's name when it lies in the section, at any depth; otherwise NULL. */
const char *gk_key_within(const gk_key *key, const char *section);

typedef struct gk_char_draft {
    gk_char_entry entry;
    gk_located_text range, set, text, file;
} gk_char_draft;

typedef struct gk_sizes {
    GK_LIST(int32_t) each;
    bool listed; /* written as a list, even of one */
} gk_sizes;

typedef struct gk_aliases {
    const gk_alias *items; /* sorted by code point; `shows` may be an alias */
    size_t count;
} gk_aliases;

typedef struct gk_given {
    const gk_yaml_node *value; /* NULL while the key has its default */
    gk_layer layer;
} gk_given;

enum { GK_MOST_KEYS = 80 }; /* in one table */

/* An atlas as its layers have it so far, with paths and name as written. */
typedef struct gk_draft {
    gk_recipe recipe;
    int32_t version;
    gk_located_text name, dir, id;
    gk_sizes sizes;
    int32_t fit[2], spacing[2], shadow_offset[2];
    gk_char_entries extra_chars;
    gk_aliases aliases;
    bool channel_packing;
    const gk_yaml_node *atlases, *locales;
    gk_given given[GK_MOST_KEYS]; /* by row of gk_atlas_keys */
} gk_draft;

gk_draft gk_draft_default(void);
/* `name` is that of a row, as "texture.max". */
gk_given gk_draft_given(const gk_draft *draft, const char *name);

static inline bool gk_draft_gives(const gk_draft *draft, const char *name)
{
    return gk_draft_given(draft, name).value != NULL;
}
