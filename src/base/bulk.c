/* Memory for thousands of pictures that are freed together. */
#include "base/bulk.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/os/os.h"

enum { FIRST_BLOCK = 1 << 18, LARGEST_BLOCK = 32 << 20, GROWTH = 8, LARGE_PAGE = 2 << 20 };

struct gk_bulk {
    gk_os_monitor *monitor; /* guards the rest */
    GK_ARRAY(void *) blocks;
    uint8_t *free_start; /* in the newest block */
    size_t free_size;
    size_t copies, copied_bytes;
};

gk_bulk *gk_bulk_new(void)
{
    gk_bulk *bulk = calloc(1, sizeof *bulk);
    if (bulk && (bulk->monitor = gk_os_monitor_new()))
        return bulk;
    free(bulk);
    return NULL;
}

void gk_bulk_free(gk_bulk *bulk)
{
    if (!bulk)
        return;
    for (size_t i = 0; i < bulk->blocks.count; i++)
        free(bulk->blocks.items[i]);
    free(bulk->blocks.items);
    gk_os_monitor_free(bulk->monitor);
    free(bulk);
}

/* A large page takes all its memory at the first touch, so a block is no larger than is likely to
 * be used. */
static gk_status add_block(gk_bulk *bulk, size_t least, size_t more)
{
    double likely = (double)bulk->copied_bytes / (double)bulk->copies * (double)more;
    double most = GK_CLAMP((double)bulk->copied_bytes * GROWTH, FIRST_BLOCK, LARGEST_BLOCK);
    size_t size = least + (size_t)GK_MIN(likely, most);
    size_t spare = size >= LARGE_PAGE ? LARGE_PAGE : 0; /* to start at a large page */
    uint8_t *block = malloc(size + spare);
    if (!block || GK_PUSH(&bulk->blocks, (void *)block) != GK_OK) {
        free(block);
        return GK_NO_MEMORY;
    }
    if (spare) {
        block += LARGE_PAGE - (uintptr_t)block % LARGE_PAGE;
        gk_os_prefer_large_pages(block, size - size % LARGE_PAGE);
    }
    bulk->free_start = block;
    bulk->free_size = size;
    return GK_OK;
}

void *gk_bulk_copy(gk_bulk *bulk, const void *bytes, size_t size, size_t more)
{
    uint8_t *copy = NULL;
    gk_os_monitor_enter(bulk->monitor);
    bulk->copies++;
    bulk->copied_bytes += size;
    if (size <= bulk->free_size || add_block(bulk, size, more) == GK_OK) {
        copy = bulk->free_start;
        bulk->free_start += size;
        bulk->free_size -= size;
    }
    gk_os_monitor_leave(bulk->monitor);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

gk_status gk_bulk_adopt(gk_bulk *bulk, void *memory)
{
    gk_os_monitor_enter(bulk->monitor);
    gk_status status = GK_PUSH(&bulk->blocks, memory);
    gk_os_monitor_leave(bulk->monitor);
    return status;
}
