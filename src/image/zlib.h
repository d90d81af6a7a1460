/* Texels as a bare zlib stream (RFC 1950), which a browser can unpack by itself. */
#pragma once

#include "base/buffer.h"
#include "model/bitmap.h"

/* Replaces the content of `stream`. It is quick rather than small. */
gk_status gk_zlib_compress(const gk_bitmap *bitmap, gk_buffer *stream);
