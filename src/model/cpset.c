/* A set of code points, one bit each. */
#include "model/cpset.h"

#include <stdlib.h>

enum { WORDS = GK_CODEPOINT_END / 64 };

gk_cpset *gk_cpset_new(void)
{
    return calloc(1, sizeof(gk_cpset));
}

/* The bits that a range has in one of the words that it reaches. */
static uint64_t bits_in(uint32_t word, uint32_t first, uint32_t last)
{
    uint64_t from_first = word == first / 64 ? UINT64_MAX << (first % 64) : UINT64_MAX;
    uint64_t up_to_last = word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX;
    return from_first & up_to_last;
}

void gk_cpset_add_range(gk_cpset *set, uint32_t first, uint32_t last)
{
    for (uint32_t word = first / 64; word <= last / 64; word++)
        set->words[word] |= bits_in(word, first, last);
}

/* Most of a set is empty. Storing only what changes leaves that memory untouched. */
void gk_cpset_unite(gk_cpset *set, const gk_cpset *other)
{
    for (size_t i = 0; i < WORDS; i++)
        if (other->words[i])
            set->words[i] |= other->words[i];
}

void gk_cpset_intersect(gk_cpset *set, const gk_cpset *other)
{
    for (size_t i = 0; i < WORDS; i++)
        if (set->words[i])
            set->words[i] &= other->words[i];
}

void gk_cpset_subtract(gk_cpset *set, const gk_cpset *other)
{
    for (size_t i = 0; i < WORDS; i++)
        if (set->words[i])
            set->words[i] &= ~other->words[i];
}

size_t gk_cpset_count(const gk_cpset *set)
{
    size_t count = 0;
    for (size_t i = 0; i < WORDS; i++)
        if (set->words[i])
            count += (size_t)gk_count_bits(set->words[i]);
    return count;
}

size_t gk_cpset_count_range(const gk_cpset *set, uint32_t first, uint32_t last)
{
    size_t count = 0;
    for (uint32_t word = first / 64; word <= last / 64; word++)
        if (set->words[word])
            count += (size_t)gk_count_bits(set->words[word] & bits_in(word, first, last));
    return count;
}

uint32_t gk_cpset_next(const gk_cpset *set, uint32_t from)
{
    uint64_t mask = UINT64_MAX << (from % 64);
    for (uint32_t word = from / 64; word < WORDS; word++, mask = UINT64_MAX)
        if (set->words[word] & mask)
            return word * 64 + (uint32_t)gk_lowest_bit(set->words[word] & mask);
    return GK_CODEPOINT_END;
}
