/* Numbers and words in the bytes of a file. */
#pragma once

#include <string.h>

#include "base/common.h"

/* Each reads an unsigned number of `size` bytes, at most 8. */
static inline uint64_t gk_little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline uint64_t gk_big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* Where `word` first stands in the `size` bytes at `text`, or NULL. */
static inline const char *gk_find_word(const char *text, size_t size, const char *word)
{
    size_t length = strlen(word);
    for (const char *end = text + size; (text = memchr(text, *word, (size_t)(end - text))); text++)
        if ((size_t)(end - text) >= length && memcmp(text, word, length) == 0)
            return text;
    return NULL;
}
