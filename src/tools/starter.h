/* A commented config to start from, fitted to a font. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"

/* The font's path is written as given. `face` chooses within a collection, and may be NULL. */
gk_status gk_starter_write(const char *path, const char *face, gk_diag *diag, gk_buffer *out);
