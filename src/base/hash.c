/* Hashing bytes, and sizing hash tables. */
#include "base/hash.h"

#include <string.h>

static inline uint64_t mix(uint64_t hash, const unsigned char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return ((hash << 29 | hash >> 35) ^ word) * 0x9E3779B97F4A7C15U;
}

uint64_t gk_hash(const void *bytes, size_t size)
{
    const size_t word = sizeof(uint64_t);
    const unsigned char *at = bytes;
    uint64_t hash = size, others[3] = {1, 2, 3}; /* four, so that none waits for the last step */
    for (; size >= 4 * word; size -= 4 * word, at += 4 * word) {
        hash = mix(hash, at, word);
        for (size_t i = 0; i < 3; i++)
            others[i] = mix(others[i], at + (i + 1) * word, word);
    }
    for (size_t i = 0; at != bytes && i < 3; i++)
        hash = mix(hash, (const unsigned char *)&others[i], word);
    for (; size >= word; size -= word, at += word)
        hash = mix(hash, at, word);
    if (size)
        hash = mix(hash, at, size);
    return hash ^ hash >> 32;
}

size_t gk_hash_slots(size_t item_count)
{
    size_t slots = 16;
    while (slots < 2 * item_count)
        slots *= 2;
    return slots;
}
