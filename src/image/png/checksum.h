/* The Adler-32 checksum of a zlib stream, computed piece by piece. */
#pragma once

#include "base/common.h"

enum { GK_ADLER_BASE = 65521 };

/* An Adler-32 that starts from 0 instead of 1, so that the sums of pieces can be joined. */
typedef struct gk_checksum {
    /* The sum of the bytes; the sum of each times its distance from the end. */
    uint64_t sum, weighted;
    uint64_t size;
} gk_checksum;

gk_checksum gk_checksum_of(const uint8_t *bytes, size_t size);
void gk_checksum_append(gk_checksum *whole, gk_checksum piece);
uint32_t gk_checksum_adler32(gk_checksum whole);
