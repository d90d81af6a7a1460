/* The keys of an atlas, and the draft that they fill. */
#pragma once

#include "config/aliases.h"
#include "config/entries.h"
#include "config/map.h"

extern const gk_key_table gk_atlas_keys;          /* fills a gk_draft */
extern const gk_key_table *const gk_key_tables[]; /* that one, those of the entries, then NULL */

enum { GK_MOST_KEYS = 160 }; /* in one table */

/* An atlas with the levels that have been merged so far. Its paths and its name are still as
 * written. */
typedef struct gk_draft {
    gk_recipe recipe;
    int32_t version;
    gk_located_text name, dir, copies_dir, id;
    gk_sizes sizes;
    const gk_yaml_node *scales; /* one number, or a list of them */
    int32_t fit[2], spacing[2];
    gk_ring ring;     /* `outline`, when it is a map */
    gk_shadow shadow; /* likewise */
    gk_char_entries extra_chars;
    gk_aliases aliases;
    bool channel_packing;
    const gk_yaml_node *atlases, *locales;
    gk_given given[GK_MOST_KEYS]; /* by row of gk_atlas_keys */
} gk_draft;

gk_draft gk_draft_default(void);

/* Merges a map of atlas keys into the draft. */
gk_status gk_draft_merge(gk_config_reader *reader, const gk_yaml_node *map, gk_config_level level,
                         gk_draft *draft);

/* `name` is that of a row, as "texture.max". */
gk_given gk_draft_given(const gk_draft *draft, const char *name);

static inline bool gk_draft_gives(const gk_draft *draft, const char *name)
{
    return gk_draft_given(draft, name).value != NULL;
}
