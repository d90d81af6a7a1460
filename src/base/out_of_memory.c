/* Noticing allocations that failed inside a library: malloc leaves ENOMEM in errno. */
#include "base/out_of_memory.h"

#include <errno.h>
#include <stdlib.h>

/* Small enough to come from the heap, and enough of them to make it grow. */
enum { PROBE_BLOCKS = 64, PROBE_BYTES = 100000 };

/* Where the heap cannot grow in place, malloc finds memory elsewhere and still sets errno to
 * ENOMEM. */
static bool malloc_sets_errno(void)
{
    void *volatile blocks[PROBE_BLOCKS];
    bool all_allocated = true;
    errno = 0;
    for (size_t i = 0; i < PROBE_BLOCKS; i++) {
        blocks[i] = malloc(PROBE_BYTES);
        all_allocated &= blocks[i] != NULL;
    }
    bool errno_was_set = errno == ENOMEM;
    for (size_t i = 0; i < PROBE_BLOCKS; i++)
        free(blocks[i]);
    return all_allocated && errno_was_set;
}

void gk_out_of_memory_reset(void)
{
    errno = 0;
}

gk_status gk_unless_out_of_memory(gk_status status)
{
    if (errno != ENOMEM)
        return status;
    status = malloc_sets_errno() ? status : GK_NO_MEMORY;
    errno = 0;
    return status;
}
