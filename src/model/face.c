/* A face's name, reduced to what every descriptor format can hold. */
#include "model/face.h"

#include <string.h>

#include "base/utf8.h"

void gk_face_add_plain(gk_buffer *out, const char *face)
{
    for (const char *end = face + strlen(face); face < end;) {
        uint32_t c = gk_utf8_take(&face, end);
        if (gk_is_control(c) || (c >= 0xFFFD && c <= 0xFFFF))
            c = ' ';
        gk_buffer_add_utf8(out, c == '"' ? '\'' : c == '=' ? '-' : c);
    }
}
