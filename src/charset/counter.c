/* Counting how often each part of a string file has each character. */
#include "charset/counter.h"

#include <stdlib.h>

#include "base/array.h"

enum { FIRST_SLOTS = 1024 };

static uint64_t key_of(size_t part, uint32_t codepoint)
{
    return (uint64_t)part << 21 | codepoint;
}

/* The slot that has the key, or else the free one that it would take. */
static gk_counter_slot *find(const gk_counter *counter, uint64_t key)
{
    /* The product's top bits spread neighbouring code points evenly. */
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15U >> 32) * counter->slot_count >> 32);
    while (counter->slots[at].count && counter->slots[at].key != key)
        at = (at + 1) & (counter->slot_count - 1);
    return &counter->slots[at];
}

static gk_status grow(gk_counter *counter)
{
    gk_counter larger = {NULL, GK_MAX(2 * counter->slot_count, FIRST_SLOTS), counter->used};
    if (!(larger.slots = gk_zeroed(larger.slot_count, sizeof *larger.slots)))
        return GK_NO_MEMORY;
    for (size_t i = 0; i < counter->slot_count; i++)
        if (counter->slots[i].count)
            *find(&larger, counter->slots[i].key) = counter->slots[i];
    free(counter->slots);
    *counter = larger;
    return GK_OK;
}

gk_status gk_counter_add(gk_counter *counter, size_t part, uint32_t codepoint)
{
    if (2 * counter->used >= counter->slot_count)
        GK_TRY(grow(counter));
    gk_counter_slot *slot = find(counter, key_of(part, codepoint));
    slot->key = key_of(part, codepoint);
    counter->used += slot->count++ == 0;
    return GK_OK;
}

uint32_t gk_counter_get(const gk_counter *counter, size_t part, uint32_t codepoint)
{
    return counter->slot_count ? find(counter, key_of(part, codepoint))->count : 0;
}
