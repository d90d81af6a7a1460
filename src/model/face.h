/* A face's name, reduced to what every descriptor format can hold. */
#pragma once

#include "base/buffer.h"

/* Appends the name with `"` as `'`, `=` as `-`, and a space for each control character, stray byte
 * and U+FFFD to U+FFFF. Two names that differ only because of their formats come out equal. */
void gk_face_add_plain(gk_buffer *out, const char *face);
