/* Typed arrays that grow. */
#include "base/array.h"

#include <stdlib.h>

void *gk_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size)
{
    size_t most = SIZE_MAX / 2 / item_size;
    if (extra > most || count > most - extra)
        return items;
    size_t wanted = GK_MAX(GK_MAX(count + extra, *capacity * 2), 8);
    void *grown = realloc(items, wanted * item_size);
    if (!grown)
        return items;
    *capacity = wanted;
    return grown;
}

void *gk_zeroed(size_t count, size_t item_size)
{
    return calloc(GK_MAX(count, 1), item_size);
}
