/* Replaces musl's allocator with mimalloc. musl builds its other functions on these.
 *
 * glyphkiln learns from errno that a library ran out of memory. So a failure sets it to ENOMEM,
 * and a success leaves it as it was. mimalloc's own replacements promise neither.
 */
#include <errno.h>
#include <malloc.h>
#include <mimalloc.h>
#include <stdlib.h>

static void *with_errno(void *block, int before)
{
    errno = block ? before : ENOMEM;
    return block;
}

void *malloc(size_t size)
{
    int before = errno;
    return with_errno(mi_malloc(size), before);
}

void *calloc(size_t count, size_t size)
{
    int before = errno;
    return with_errno(mi_calloc(count, size), before);
}

void *realloc(void *block, size_t size)
{
    int before = errno;
    return with_errno(mi_realloc(block, size), before);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    int before = errno;
    return with_errno(mi_malloc_aligned(size, alignment), before);
}

void free(void *block)
{
    int before = errno;
    mi_free(block);
    errno = before;
}

size_t malloc_usable_size(void *block)
{
    return mi_usable_size(block);
}
