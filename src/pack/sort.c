/* A radix sort, on only those bytes of the keys that differ. */
#include "pack/sort.h"

#include <stdlib.h>
#include <string.h>

gk_status gk_sort_keyed(gk_keyed *items, size_t count)
{
    gk_keyed *spare = malloc(GK_MAX(count, 1) * sizeof *spare), *from = items, *to = spare;
    if (!spare)
        return GK_NO_MEMORY;
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    while (varying) {
        int shift = gk_lowest_bit(varying);
        varying &= ~((uint64_t)255 << shift);
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].key >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i].key >> shift & 255]++] = from[i];
        gk_keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    free(spare);
    return GK_OK;
}
