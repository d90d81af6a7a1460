/* What is kept of a string file: the first use of each character, column by column. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/diag.h"

typedef enum gk_use_kind {
    GK_USE_WRITTEN,
    GK_USE_COMPOSED, /* it stands there as a letter and a combining mark */
    GK_USE_SEQUENCE, /* a joiner after an emoji */
} gk_use_kind;

typedef struct gk_use {
    unsigned codepoint : 24, kind : 8;
    int line, column;
    uint32_t key; /* see gk_digest_key */
} gk_use;

typedef GK_ARRAY(gk_use) gk_uses;

/* A table has two parts for each column: the rows under the header, and those down to it, which
 * are text after all when the table turns out to have no header. Other files have part 0 alone. */
static inline size_t gk_body_part(size_t column)
{
    return 2 * column;
}

static inline size_t gk_head_part(size_t column)
{
    return 2 * column + 1;
}

typedef GK_ARRAY(const char *) gk_headers;

/* A zeroed one is empty. */
typedef struct gk_digest {
    gk_arena arena;
    const char *path;
    GK_ARRAY(gk_uses) parts;
    gk_buffer keys;  /* the keys that uses name, each after a NUL */
    bool *selectors; /* for each pattern of `keys`, whether it selected anything */

    bool is_table;
    gk_headers headers;
    int header_line;
    gk_place surplus; /* the first cell with text and no header over it; line 0 for none */
} gk_digest;

/* NULL when the use has no key. A long key is cut short. */
static inline const char *gk_digest_key(const gk_digest *digest, gk_use use)
{
    return use.key ? digest->keys.bytes + use.key : NULL;
}

void gk_digest_free(gk_digest *digest);
