/* Single codes of older character sets, as fonts and BMFont's settings hold them. */
#pragma once

#include "syntax/decoders/decoder.h"

/* The encoding of a character set as Windows numbers them. It is NULL for the symbol set, whose
 * codes stay as they are, and Western for a number that is not known. */
const char *gk_windows_encoding(int32_t charset);

/* Decodes one code, whose bytes are given as a big-endian number. Sets *codepoint to 0 unless it
 * stands for exactly one character. */
gk_status gk_decode_one(const gk_decoder *decoder, uint32_t code, uint32_t *codepoint);
