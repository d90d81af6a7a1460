/* A set of code points, one bit each. */
#pragma once

#include "base/utf8.h"

typedef struct gk_cpset {
    uint64_t words[GK_CODEPOINT_END / 64];
} gk_cpset;

/* An empty set, to free(). NULL when memory runs out. */
gk_cpset *gk_cpset_new(void);

static inline bool gk_cpset_has(const gk_cpset *set, uint32_t codepoint)
{
    return codepoint < GK_CODEPOINT_END && (set->words[codepoint / 64] >> (codepoint % 64) & 1);
}

/* Code points are below GK_CODEPOINT_END in all that follow. */
static inline void gk_cpset_add(gk_cpset *set, uint32_t codepoint)
{
    set->words[codepoint / 64] |= (uint64_t)1 << (codepoint % 64);
}

static inline void gk_cpset_remove(gk_cpset *set, uint32_t codepoint)
{
    set->words[codepoint / 64] &= ~((uint64_t)1 << (codepoint % 64));
}

void gk_cpset_add_range(gk_cpset *set, uint32_t first, uint32_t last);
void gk_cpset_unite(gk_cpset *set, const gk_cpset *other);
void gk_cpset_intersect(gk_cpset *set, const gk_cpset *other);
void gk_cpset_subtract(gk_cpset *set, const gk_cpset *other);
size_t gk_cpset_count(const gk_cpset *set);
/* The members from `first` to `last`, both included. */
size_t gk_cpset_count_range(const gk_cpset *set, uint32_t first, uint32_t last);

/* The first member that is `from` or above, or GK_CODEPOINT_END. */
uint32_t gk_cpset_next(const gk_cpset *set, uint32_t from);

#define GK_CPSET_EACH(name, set)                                                                   \
    for (uint32_t name = gk_cpset_next(set, 0); (name) < GK_CODEPOINT_END;                         \
         (name) = gk_cpset_next(set, (name) + 1))
