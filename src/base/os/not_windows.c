/* The calls that are simple on every system but Windows. */
#include <errno.h>
#include <stdarg.h>

#include "base/system.h"

char **gk_utf8_arguments(gk_arena *arena, int *count, char **arguments)
{
    (void)arena;
    (void)count;
    return arguments;
}

int gk_stream_write(FILE *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size ? 0 : errno;
}

void gk_stream_printf(FILE *stream, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vfprintf(stream, format, values);
    va_end(values);
}
