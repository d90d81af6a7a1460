/* The Adler-32 checksum of a zlib stream, computed piece by piece. */
#pragma once

#include "base/common.h"

enum { GK_ADLER_BASE = 65521 };

/* An Adler-32 that starts from nothing, so that the sums of pieces can be joined. */
typedef struct gk_checksum {
    uint64_t sum, weighted; /* of the bytes; of each times its distance from the end */
    uint64_t size;
} gk_checksum;

gk_checksum gk_checksum_of(const uint8_t *bytes, size_t size);
void gk_checksum_append(gk_checksum *whole, gk_checksum piece);
uint32_t gk_checksum_adler32(gk_checksum whole);
