/* Writing a page as a PNG file: a chunk for each strip, or one for the whole page. */
#include "image/png/png.h"

#include <libdeflate.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/limits.h"
#include "image/png/strip.h"

enum {
    CHUNK_HEAD = 8,
    CHUNK_TAIL = 4,
    OPENING_BYTES = 2,
    CLOSING_BYTES = 6,
    STREAM_ENDS = 2 * (CHUNK_HEAD + CHUNK_TAIL) + OPENING_BYTES + CLOSING_BYTES,
};

/* ---- Chunks ---- */

static void store_big_endian(void *to, size_t number)
{
    for (int i = 0; i < 4; i++)
        ((uint8_t *)to)[i] = (uint8_t)(number >> (24 - 8 * i));
}

/* Gives where it starts, for end_chunk. */
static size_t start_chunk(gk_buffer *out, const char *name)
{
    size_t start = out->size;
    gk_buffer_add(out, (char[4]){0}, 4);
    gk_buffer_add_text(out, name);
    return start;
}

/* The largest page is just over 2^30 bytes, and a chunk may hold 2^31 - 1. */
static void end_chunk(gk_buffer *out, size_t start)
{
    if (out->failed)
        return;
    uint8_t crc[CHUNK_TAIL];
    store_big_endian(out->bytes + start, out->size - start - CHUNK_HEAD);
    store_big_endian(crc, libdeflate_crc32(0, out->bytes + start + 4, out->size - start - 4));
    gk_buffer_add(out, crc, sizeof crc);
}

static gk_status send_chunk(gk_sink sink, const char *name, const void *bytes, size_t size)
{
    gk_buffer chunk = {0};
    size_t start = start_chunk(&chunk, name);
    gk_buffer_add(&chunk, bytes, size);
    end_chunk(&chunk, start);
    gk_status status = chunk.failed ? GK_NO_MEMORY : gk_sink_add(sink, chunk.bytes, chunk.size);
    gk_buffer_free(&chunk);
    return status;
}

static gk_status send_header(const gk_raster *raster, gk_sink sink)
{
    uint8_t header[13] = {[8] = 8, [9] = (uint8_t)gk_png_color_type(raster->storage.pixels)};
    store_big_endian(header, raster->width);
    store_big_endian(header + 4, raster->height);
    GK_TRY(gk_sink_add(sink, "\x89PNG\r\n\x1A\n", 8));
    GK_TRY(send_chunk(sink, "IHDR", header, sizeof header));
    if (!raster->palette_size)
        return GK_OK;
    uint8_t colors[GK_COUNT(raster->palette)][3], alphas[GK_COUNT(raster->palette)];
    for (size_t i = 0; i < raster->palette_size; i++) {
        memcpy(colors[i], &raster->palette[i], 3);
        alphas[i] = raster->palette[i].alpha;
    }
    GK_TRY(send_chunk(sink, "PLTE", colors, 3 * raster->palette_size));
    return send_chunk(sink, "tRNS", alphas, raster->palette_size);
}

/* ---- Quick compression, in strips ---- */

typedef struct writer {
    gk_raster raster;
    gk_filter filter;
    gk_pool *pool;
    size_t strip_rows, strip_count;
    gk_checksum *checksums; /* by strip */
    gk_strip_scratch *scratch[GK_MAX_THREADS];
} writer;

static gk_status compress_strip(void *context, size_t index, int worker, gk_buffer *chunk)
{
    writer *w = context;
    size_t top = index * w->strip_rows, start = start_chunk(chunk, "IDAT");
    gk_strip strip = {&w->raster, w->filter, top, GK_MIN(top + w->strip_rows, w->raster.height)};
    GK_TRY(gk_strip_compress(&strip, &w->scratch[worker], chunk, &w->checksums[index]));
    end_chunk(chunk, start);
    return GK_OK;
}

/* Each strip is a chunk, between one that opens the zlib stream and one that closes it. */
static gk_status send_strips(writer *w, gk_sink sink)
{
    static const uint8_t opening[OPENING_BYTES] = {0x78, 0x01}; /* deflate, 32 KiB window */
    GK_TRY(send_chunk(sink, "IDAT", opening, sizeof opening));
    GK_TRY(gk_send_pieces(w->pool, w->strip_count, compress_strip, w, sink));
    gk_checksum checksum = {0};
    for (size_t i = 0; i < w->strip_count; i++)
        gk_checksum_append(&checksum, w->checksums[i]);
    uint8_t closing[CLOSING_BYTES] = {0x03, 0x00}; /* an empty last block, then the checksum */
    store_big_endian(closing + 2, gk_checksum_adler32(checksum));
    return send_chunk(sink, "IDAT", closing, sizeof closing);
}

/* ---- The best compression: libdeflate takes only a whole page ---- */

static gk_status write_scanlines(const writer *w, uint8_t *lines)
{
    const gk_raster *raster = &w->raster;
    gk_raster_rows rows = {0};
    gk_status status = GK_OK;
    for (size_t top = 0; top < raster->height && status == GK_OK; top += w->strip_rows) {
        size_t bottom = GK_MIN(top + w->strip_rows, raster->height);
        status = gk_raster_draw(raster, top, bottom, &rows);
        for (size_t y = top; y < bottom && status == GK_OK; y++)
            gk_raster_scanline(raster, &rows, y, w->filter, lines + y * gk_raster_stride(raster));
    }
    gk_bitmap_free(&rows.band);
    return status;
}

/* Leaves the stream empty if it would take more than `limit` bytes. */
static gk_status compress_whole(const writer *w, size_t limit, gk_buffer *stream)
{
    /* On wide texels the last two levels are slow. */
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(w->raster.texel_bytes == 1 ? 12 : 10);
    if (!compressor)
        return GK_NO_MEMORY;
    size_t size = gk_raster_stride(&w->raster) * w->raster.height;
    uint8_t *lines = malloc(size);
    char *room = gk_buffer_room(stream, limit);
    gk_status status = lines && room ? write_scanlines(w, lines) : GK_NO_MEMORY;
    if (status == GK_OK)
        gk_buffer_resize(stream, libdeflate_zlib_compress(compressor, lines, size, room, limit));
    free(lines);
    libdeflate_free_compressor(compressor);
    return status;
}

static gk_status send_smallest(writer *w, gk_sink sink)
{
    gk_buffer strips = {0}, whole = {0};
    gk_status status = send_strips(w, gk_sink_of(&strips));
    if (status == GK_OK)
        status = compress_whole(w, strips.size - STREAM_ENDS, &whole);
    if (status == GK_OK)
        status = whole.size ? send_chunk(sink, "IDAT", whole.bytes, whole.size)
                            : gk_sink_add(sink, strips.bytes, strips.size);
    gk_buffer_free(&strips);
    gk_buffer_free(&whole);
    return status;
}

static gk_status send_file(writer *w, gk_sink sink)
{
    w->strip_rows = gk_strip_rows(&w->raster);
    w->strip_count = (w->raster.height + w->strip_rows - 1) / w->strip_rows;
    w->checksums = gk_zeroed(w->strip_count, sizeof *w->checksums);
    if (!w->checksums)
        return GK_NO_MEMORY;
    GK_TRY(gk_strip_choose_filter(&w->raster, w->pool, w->scratch, &w->filter));
    GK_TRY(send_header(&w->raster, sink));
    bool is_best = w->raster.storage.compression == GK_COMPRESSION_BEST;
    GK_TRY(is_best ? send_smallest(w, sink) : send_strips(w, sink));
    return send_chunk(sink, "IEND", NULL, 0);
}

gk_status gk_png_write(const gk_page_source *page, gk_storage storage, gk_pool *pool, gk_sink sink)
{
    writer w = {.pool = pool};
    gk_status status = gk_raster_init(&w.raster, page, storage);
    if (status == GK_OK)
        status = send_file(&w, sink);
    for (size_t i = 0; i < GK_COUNT(w.scratch); i++)
        gk_strip_scratch_free(w.scratch[i]);
    free(w.checksums);
    return status;
}
