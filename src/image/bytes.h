/* Numbers in files, with the lowest byte first. */
#pragma once

#include <string.h>

#include "base/common.h"

/* Converts eight bytes between the machine's order and little-endian, in either direction. */
static inline uint64_t gk_little_endian(uint64_t word)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

static inline uint64_t gk_load_word(const uint8_t *from)
{
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return gk_little_endian(word);
}

static inline void gk_store_word(uint8_t *to, uint64_t word)
{
    word = gk_little_endian(word);
    memcpy(to, &word, sizeof word);
}

/* These two take up to four bytes. */

static inline uint32_t gk_load_number(const uint8_t *from, size_t bytes)
{
    uint32_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number |= (uint32_t)from[i] << 8 * i;
    return number;
}

static inline void gk_store_number(uint8_t *to, size_t bytes, uint32_t number)
{
    for (size_t i = 0; i < bytes; i++)
        to[i] = (uint8_t)(number >> 8 * i);
}
