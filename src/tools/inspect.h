/* Describing a font or a descriptor. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"

/* `face` chooses among a collection's faces, and may be NULL. */
gk_status gk_inspect(const char *path, const char *face, bool as_json, gk_diag *diag,
                     gk_buffer *out);
