/* Texels as a bare zlib stream, through libdeflate. */
#include "image/zlib.h"

#include <libdeflate.h>

gk_status gk_zlib_compress(const gk_bitmap *bitmap, gk_buffer *stream)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        return GK_NO_MEMORY;
    size_t size = gk_bitmap_bytes(bitmap), bound = libdeflate_zlib_compress_bound(compressor, size);
    gk_buffer_resize(stream, 0);
    char *room = gk_buffer_room(stream, bound);
    if (room)
        gk_buffer_resize(stream,
                         libdeflate_zlib_compress(compressor, bitmap->texels, size, room, bound));
    libdeflate_free_compressor(compressor);
    return gk_buffer_status(stream);
}
