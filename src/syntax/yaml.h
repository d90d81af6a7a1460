/* YAML read into a tree with positions, and scalars written so that they read back. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/diag.h"

typedef enum gk_yaml_kind { GK_YAML_SCALAR, GK_YAML_LIST, GK_YAML_MAP } gk_yaml_kind;

/* Scalars are untyped text. An alias is a copy of the node that it names, and a merge key (`<<`)
 * is replaced by the pairs that it brings. */
typedef struct gk_yaml_node {
    const char *text; /* a scalar's, followed by a NUL; "" for a list or a map */
    size_t size;      /* of the text, which holds a NUL of its own only through an escape */
    const struct gk_yaml_node *items; /* a list's items, or a map's keys and values in turn */
    size_t count;                     /* of items, or of pairs */
    int line, column;
    gk_yaml_kind kind;
    bool plain;         /* a scalar with no quotes and no tag */
    bool meets_hash;    /* plain, and cut short by `#word`, which YAML takes for a comment */
    bool letter_escape; /* in double quotes, with an escape such as \f or \N */
} gk_yaml_node;

typedef struct gk_yaml_rules {
    const char *file;            /* for diagnostics; when NULL they have no place */
    size_t max_depth, max_nodes; /* both with aliases expanded */
    /* Refuses a second document, a repeated key, a key that is not a scalar, a tag that is not
     * YAML's own, and a NUL. Otherwise all of these are kept, and tags are passed over. */
    bool strict;
    const char *advice; /* follows the message of every syntax error; may be NULL */
} gk_yaml_rules;

/* Reads UTF-8, as gk_text_decode leaves it. `documents` becomes a list of each document's root,
 * and the arena owns the tree. */
gk_status gk_yaml_parse(const char *text, size_t size, const gk_yaml_rules *rules, gk_arena *arena,
                        gk_diag *diag, gk_yaml_node *documents);

static inline gk_place gk_yaml_place(const gk_yaml_rules *rules, const gk_yaml_node *node)
{
    return rules->file ? GK_AT(rules->file, node->line, node->column) : GK_NOWHERE;
}

static inline const gk_yaml_node *gk_yaml_key(const gk_yaml_node *map, size_t pair)
{
    return &map->items[2 * pair];
}

static inline const gk_yaml_node *gk_yaml_value(const gk_yaml_node *map, size_t pair)
{
    return &map->items[2 * pair + 1];
}

/* The value of a key. NULL when it is absent, or the node is not a map. */
const gk_yaml_node *gk_yaml_find(const gk_yaml_node *map, const char *key);

/* Nothing at all, `~` or `null`, with no quotes. */
bool gk_yaml_is_null(const gk_yaml_node *node);

/* Appends text as a scalar that any YAML reader takes for that string, as a key or a value, inside
 * brackets or not. YAML cannot hold bytes that are not UTF-8: each becomes U+FFFD. */
void gk_yaml_add_scalar(gk_buffer *out, const char *text);
/* Appends a document with an escape for each character that is not ASCII. It means the same as long
 * as those stand only in comments and in double quotes, where gk_yaml_add_scalar puts them. */
void gk_yaml_add_as_ascii(gk_buffer *out, const char *yaml);
