/* Encodings that are not built in, read by the system's iconv in a build that has it. */
#pragma once

#include "base/buffer.h"

bool gk_has_iconv(void);

/* As gk_decoder_run, with an empty `out`. GK_BAD_INPUT, with no report, for a name that iconv does
 * not know. `name` must not be empty, which means the process locale, or have a slash, which could
 * make iconv skip bad bytes. */
gk_status gk_iconv_run(const char *name, const char *bytes, size_t size, gk_buffer *out,
                       size_t *taken);
