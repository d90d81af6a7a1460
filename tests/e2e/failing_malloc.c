/* Preloaded on glibc, this fails the allocation whose number FAILING_ALLOCATION gives, in the
 * command and in every library under it. It makes the file that FAILURE_MARK names when it has. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's names
void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static long to_go = -1;

__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("FAILING_ALLOCATION");
    to_go = number ? strtol(number, NULL, 10) : -1;
}

static int must_fail(void)
{
    if (to_go < 0 || to_go-- > 0)
        return 0;
    const char *mark = getenv("FAILURE_MARK");
    if (mark)
        close(creat(mark, 0666));
    errno = ENOMEM;
    return 1;
}

void *malloc(size_t size)
{
    return must_fail() ? NULL : __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    return must_fail() ? NULL : __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    return must_fail() ? NULL : __libc_realloc(ptr, size);
}
