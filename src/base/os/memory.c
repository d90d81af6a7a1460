/* Advice to the system about memory. Only Linux takes any. */
#include "base/os/os.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

void gk_os_prefer_large_pages(void *start, size_t size)
{
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#else
    (void)start;
    (void)size;
#endif
}

void gk_os_release_mapped(const void *bytes, size_t size)
{
#ifdef __linux__
    madvise((void *)bytes, size, MADV_DONTNEED);
#else
    (void)bytes;
    (void)size;
#endif
}
