/* The standard types, statuses and small helpers that every file uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <glyphkiln/glyphkiln.h>

#if defined(__GNUC__)
#define GK_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define GK_PRINTF(format_at, values_at)
#endif

/* For the files of base only. It is a value, so that every build compiles both branches. */
#if defined(_WIN32)
#define GK_ON_WINDOWS true
#elif defined(__wasi__)
bool gk_host_is_windows(void); /* one WebAssembly program runs on every system */
#define GK_ON_WINDOWS gk_host_is_windows()
#else
#define GK_ON_WINDOWS false
#endif

#define GK_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GK_MAX(a, b) ((a) > (b) ? (a) : (b))
#define GK_CLAMP(value, low, high) GK_MIN(GK_MAX(value, low), high)
/* -1, 0 or 1, for gk_sort. */
#define GK_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Passes a failure on to the caller. For functions that own nothing yet. */
#define GK_TRY(call)                                                                               \
    do {                                                                                           \
        gk_status tried = (call);                                                                  \
        if (tried != GK_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* The worse of two statuses. */
static inline gk_status gk_worse(gk_status a, gk_status b)
{
    return a > b ? a : b;
}

/* The ending of a plural noun. */
static inline const char *gk_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* The index of the lowest set bit. `word` is not zero. */
static inline int gk_lowest_bit(uint64_t word)
{
    return __builtin_ctzll(word);
}

static inline int gk_count_bits(uint64_t word)
{
    return __builtin_popcountll(word);
}
