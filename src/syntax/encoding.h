/* Text as people save it, turned into UTF-8. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"

/* Replaces the content of `text` with valid UTF-8 that has no byte order mark and no NUL, and whose
 * lines end in LF. A mark decides the encoding; without one it is `encoding`, or UTF-8 when that
 * is NULL. Bad bytes are an error in `file` with their line and offset, followed by `mend`. */
gk_status gk_text_decode(gk_buffer *text, const char *encoding, const char *file, const char *mend,
                         gk_diag *diag);
