/* Typed arrays that grow. A zeroed one is empty; free(array.items) releases it. */
#pragma once

#include "base/common.h"

#define GK_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* A view of items that something else owns. */
#define GK_LIST(type)                                                                              \
    struct {                                                                                       \
        const type *items;                                                                         \
        size_t count;                                                                              \
    }

/* Makes room for `extra` more items. False when memory runs out, with the array unchanged. */
#define GK_RESERVE(array, extra)                                                                   \
    ((array)->capacity - (array)->count >= (size_t)(extra) ||                                      \
     ((array)->items = gk_grow((array)->items, &(array)->capacity, (array)->count, (extra),        \
                               sizeof *(array)->items),                                            \
      (array)->capacity - (array)->count >= (size_t)(extra)))

/* Appends one item, and gives GK_OK or GK_NO_MEMORY. */
#define GK_PUSH(array, ...)                                                                        \
    (GK_RESERVE(array, 1)                                                                          \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, GK_OK)               \
         : GK_NO_MEMORY)

/* For GK_RESERVE. On failure it returns `items` and leaves *capacity alone. */
void *gk_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size);

/* Zeroed memory for `count` items, to free(). NULL only on failure, even for a count of 0. */
void *gk_zeroed(size_t count, size_t item_size);

/* Negative, 0 or positive, as the first item is less than, equal to or greater than the second. */
typedef int gk_compare_fn(const void *, const void *);

/* Equal items keep their order. It allocates nothing, and takes an empty array too. */
void gk_sort(void *items, size_t count, size_t item_size, gk_compare_fn *compare);

/* Sorts, and keeps only the first of equal items. Returns how many are left. */
size_t gk_sort_unique(void *items, size_t count, size_t item_size, gk_compare_fn *compare);

/* An item that equals `key`, or NULL. Among equal items it finds the same one on every system. */
const void *gk_find_sorted(const void *key, const void *items, size_t count, size_t item_size,
                           gk_compare_fn *compare);
