/* Sorting and searching arrays, with the same result on every system.
 *
 * The sort is a merge sort that allocates nothing. A merge that does not fit its small buffer is
 * first split into two, by moving the middle parts past each other. */
#include <stdalign.h>
#include <string.h>

#include "base/array.h"

enum { BUFFER_BYTES = 8192 };

typedef struct sorter {
    size_t item_size;
    gk_compare_fn *compare;
    alignas(max_align_t) char buffer[BUFFER_BYTES];
} sorter;

/* Most items are a few words long, and a call to memcpy would cost more than copying them. */
static inline void copy_item(char *to, const char *from, size_t size)
{
    size_t at = 0;
    for (; at + 8 <= size; at += 8)
        memcpy(to + at, from + at, 8);
    if (size & 4)
        memcpy(to + at, from + at, 4);
    for (at += size & 4; at < size; at++)
        to[at] = from[at];
}

/* Swaps the bytes from `start` to `middle` with those from `middle` to `end`. */
static void rotate(sorter *s, char *start, char *middle, const char *end)
{
    while (start < middle && middle < end) {
        size_t left = (size_t)(middle - start), right = (size_t)(end - middle);
        if (left <= BUFFER_BYTES) {
            memcpy(s->buffer, start, left);
            memmove(start, middle, right);
            memcpy(start + right, s->buffer, left);
            return;
        }
        if (right <= BUFFER_BYTES) {
            memcpy(s->buffer, middle, right);
            memmove(start + right, start, left);
            memcpy(start, s->buffer, right);
            return;
        }
        /* Puts the first bytes of the right part in their final place. */
        size_t size = GK_MIN(left, right);
        for (size_t at = 0; at < size; at += BUFFER_BYTES) {
            size_t step = GK_MIN(size - at, BUFFER_BYTES);
            memcpy(s->buffer, start + at, step);
            memcpy(start + at, middle + at, step);
            memcpy(middle + at, s->buffer, step);
        }
        start += size;
        middle += left <= right ? size : 0;
    }
}

/* How many sorted items are less than `key`, or with `or_equal`, not greater. */
static size_t count_less(const sorter *s, const char *items, size_t count, const char *key,
                         bool or_equal)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = s->compare(items + middle * s->item_size, key);
        if (order < 0 || (or_equal && order == 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void merge_through_buffer(sorter *s, char *to, const char *right, const char *right_end)
{
    size_t size = s->item_size, left_bytes = (size_t)(right - to);
    const char *left = memcpy(s->buffer, to, left_bytes), *left_end = left + left_bytes;
    for (; left < left_end && right < right_end; to += size) {
        size_t right_step = s->compare(left, right) > 0 ? size : 0;
        copy_item(to, right_step ? right : left, size);
        right += right_step;
        left += size - right_step;
    }
    memcpy(to, left, (size_t)(left_end - left));
}

/* Merges `left` sorted items with the `right` sorted items that follow them. */
static void merge(sorter *s, char *items, size_t left, size_t right)
{
    size_t size = s->item_size;
    char *middle = items + left * size, *end = middle + right * size;
    if (!left || !right || s->compare(middle - size, middle) <= 0)
        return;
    if (left + right == 2) {
        rotate(s, items, middle, end);
    } else if (left * size <= BUFFER_BYTES) {
        merge_through_buffer(s, items, middle, end);
    } else {
        size_t early_left = left / 2, early_right = right / 2;
        if (left >= right)
            early_right = count_less(s, middle, right, items + early_left * size, false);
        else
            early_left = count_less(s, items, left, middle + early_right * size, true);
        rotate(s, items + early_left * size, middle, middle + early_right * size);
        merge(s, items, early_left, early_right);
        merge(s, items + (early_left + early_right) * size, left - early_left, right - early_right);
    }
}

static void sort(sorter *s, char *items, size_t count)
{
    size_t left = count / 2, right = count - left;
    if (left > 1)
        sort(s, items, left);
    if (right > 1)
        sort(s, items + left * s->item_size, right);
    merge(s, items, left, right);
}

void gk_sort(void *items, size_t count, size_t item_size, gk_compare_fn *compare)
{
    sorter s; /* the buffer is not cleared, which would cost more than a short sort */
    s.item_size = item_size;
    s.compare = compare;
    if (count > 1)
        sort(&s, items, count);
}

size_t gk_sort_unique(void *items, size_t count, size_t item_size, gk_compare_fn *compare)
{
    gk_sort(items, count, item_size, compare);
    char *bytes = items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || compare(bytes + (kept - 1) * item_size, bytes + i * item_size) != 0)
            memmove(bytes + kept++ * item_size, bytes + i * item_size, item_size);
    return kept;
}

const void *gk_find_sorted(const void *key, const void *items, size_t count, size_t item_size,
                           gk_compare_fn *compare)
{
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const void *item = (const char *)items + middle * item_size;
        int order = compare(key, item);
        if (order == 0)
            return item;
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
