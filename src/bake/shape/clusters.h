/* Which clusters of a string are shaped, and with which font and script. */
#pragma once

#include "bake/shape/shaped.h"

typedef struct gk_cluster {
    uint32_t start; /* in the letters; the next cluster's start is its end */
    int32_t font;   /* GK_NONE for a placeholder, a line break, an image or a missing character */
    gk_script script;
    uint8_t level;
    bool is_needed; /* it cannot be drawn as the characters that it has */
    bool is_shaped; /* it may still turn out to be drawn as it is */
} gk_cluster;

/* A zeroed one is empty. It can be used for one string after another. */
typedef struct gk_clusters {
    /* The text that HarfBuzz sees: no tags or direction controls, aliases resolved, and one
     * character in the place of each placeholder. With each letter goes the index of its symbol. */
    GK_ARRAY(uint32_t) letters, symbols;
    GK_ARRAY(gk_cluster) list; /* and one more after them, which only has `start` */
    uint32_t lacks_variant;    /* the first character whose selector no font knows, or 0 */
} gk_clusters;

/* What holds for all strings of an atlas. */
typedef struct gk_shaping_rules {
    const gk_picker *picker;
    bool only_up_to_ffff; /* an engine reads no higher id */
} gk_shaping_rules;

typedef struct gk_needs {
    bool shaping, reordering;
} gk_needs;

/* What the characters among the symbols need. Their clusters must be marked. */
gk_needs gk_find_needs(const gk_shaping_rules *rules, const gk_symbols *symbols);

/* The symbols have their clusters and levels. */
gk_status gk_clusters_find(const gk_shaping_rules *rules, const gk_symbols *symbols,
                           gk_clusters *clusters);
void gk_clusters_free(gk_clusters *clusters);
