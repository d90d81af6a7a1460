/* The Adler-32 checksum of a zlib stream, computed piece by piece. */
#include "image/png/checksum.h"

#include <libdeflate.h>

gk_checksum gk_checksum_of(const uint8_t *bytes, size_t size)
{
    uint32_t adler = libdeflate_adler32(0, bytes, size);
    return (gk_checksum){adler & 0xFFFF, adler >> 16, size};
}

void gk_checksum_append(gk_checksum *whole, gk_checksum piece)
{
    whole->weighted = (whole->weighted + whole->sum * piece.size + piece.weighted) % GK_ADLER_BASE;
    whole->sum = (whole->sum + piece.sum) % GK_ADLER_BASE;
    whole->size += piece.size;
}

uint32_t gk_checksum_adler32(gk_checksum whole)
{
    return (uint32_t)((whole.weighted + whole.size) % GK_ADLER_BASE << 16 |
                      (whole.sum + 1) % GK_ADLER_BASE);
}
