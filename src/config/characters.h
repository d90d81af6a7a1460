/* Which characters a config may give a glyph of their own. */
#pragma once

#include "base/utf8.h"

/* Surrogates, control characters, line breaks and the byte order mark are never baked. */
static inline bool gk_can_have_glyph(uint32_t codepoint)
{
    return gk_is_scalar(codepoint) && !gk_is_control(codepoint) && codepoint != 0x2028 &&
           codepoint != 0x2029 && codepoint != 0xFEFF;
}
