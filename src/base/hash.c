/* Hashing bytes, and sizing hash tables. */
#include "base/hash.h"

#include <string.h>

uint64_t gk_hash(const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    uint64_t hash = size;
    while (size) {
        uint64_t word = 0;
        size_t step = GK_MIN(size, sizeof word);
        if (step == sizeof word)
            memcpy(&word, at, sizeof word);
        else
            memcpy(&word, at, step);
        hash = ((hash << 29 | hash >> 35) ^ word) * 0x9E3779B97F4A7C15U;
        at += step;
        size -= step;
    }
    return hash ^ hash >> 32;
}

size_t gk_hash_slots(size_t item_count)
{
    size_t slots = 16;
    while (slots < 2 * item_count)
        slots *= 2;
    return slots;
}
