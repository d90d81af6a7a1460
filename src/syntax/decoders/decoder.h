/* The built-in decoders, which give the same UTF-8 on every system. */
#pragma once

#include "base/buffer.h"

typedef struct gk_decoder gk_decoder;

/* Whether two names of encodings are the same, apart from letter case, `-`, `_` and spaces. */
bool gk_is_same_encoding_name(const char *a, const char *b);

/* NULL for an encoding that is not built in, and for UTF-8. */
const gk_decoder *gk_decoder_find(const char *name);

/* Appends the text of `bytes` to `out` as valid UTF-8, and stops at the first code that is not
 * valid or is cut short. *taken is the offset of that code, or `size`. Only memory can fail. */
gk_status gk_decoder_run(const gk_decoder *decoder, const char *bytes, size_t size, gk_buffer *out,
                         size_t *taken);
