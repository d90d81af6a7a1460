/* The properties of characters that decide what is baked. */
#pragma once

#include "base/utf8.h"

/* Default_Ignorable_Code_Point: joiners, variation selectors and the like. */
bool gk_is_ignorable(uint32_t codepoint);

/* A letter or a mark of a script that joins, stacks or runs from right to left, a variation
 * selector, or a part of an emoji sequence. */
bool gk_needs_shaping(uint32_t codepoint);

/* Whether NFC may join it to the character before. */
bool gk_is_composing(uint32_t codepoint);
/* What NFC makes of the two, or 0. */
uint32_t gk_compose(uint32_t base, uint32_t mark);
