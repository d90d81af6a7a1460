/* Encodings that are not built in, read by the system's iconv in a build that has it. */
#include "syntax/decoders/system.h"

#ifdef GK_HAVE_ICONV

#include <errno.h>
#include <iconv.h>

#include "base/utf8.h"

bool gk_has_iconv(void)
{
    return true;
}

gk_status gk_iconv_run(const char *name, const char *bytes, size_t size, gk_buffer *out,
                       size_t *taken)
{
    *taken = 0;
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return errno == ENOMEM ? GK_NO_MEMORY : GK_BAD_INPUT;
    char *next = (char *)bytes;
    size_t left = size;
    /* The last round has no input: it writes a letter that is waiting for an accent. */
    for (bool last = !size; !last;) {
        size_t offered = left + left / 2 + 16, room = offered;
        char *to = gk_buffer_room(out, offered);
        if (!to)
            break;
        last = !left;
        size_t result = iconv(converter, last ? NULL : &next, &left, &to, &room);
        gk_buffer_resize(out, out->size + offered - room);
        last |= result == (size_t)-1 && errno != E2BIG;
    }
    iconv_close(converter);
    /* Some converters let surrogates and values past U+10FFFF through. */
    size_t good = gk_utf8_check(out->bytes, out->size);
    if (good < out->size)
        gk_buffer_resize(out, good);
    else
        *taken = size - left;
    return gk_buffer_status(out);
}

#else

bool gk_has_iconv(void)
{
    return false;
}

gk_status gk_iconv_run(const char *name, const char *bytes, size_t size, gk_buffer *out,
                       size_t *taken)
{
    (void)name, (void)bytes, (void)size, (void)out;
    *taken = 0;
    return GK_BAD_INPUT;
}

#endif
