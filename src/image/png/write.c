/* Writing pages as PNG files: plan each page, compress all their pieces, and put them in chunks. */
#include "image/png/png.h"

#include <libdeflate.h>
#include <stdlib.h>

#include "base/array.h"
#include "image/png/session.h"
#include "image/png/strip.h"
#include "image/texels.h"

enum { CHUNK_FRAME = 12, HEADER_CHUNKS_BYTES = 2048 };

typedef struct page_encoder {
    gk_raster raster;
    gk_filter filter;
    size_t first_strip, strip_count;
    gk_buffer whole; /* a zlib stream that takes the place of the strips, unless it is empty */
    gk_buffer *file;
} page_encoder;

typedef struct encoder {
    const gk_bitmap *bitmaps;
    gk_storage storage;
    page_encoder *pages;
    GK_ARRAY(gk_strip) strips;
    gk_strip_scratch *scratch[GK_MAX_THREADS];
} encoder;

/* ---- Compressing ---- */

static gk_status plan_page(void *context, size_t index, int worker)
{
    encoder *all = context;
    page_encoder *page = &all->pages[index];
    GK_TRY(gk_raster_init(&page->raster, &all->bitmaps[index], all->storage));
    return gk_strips_suit(&page->raster)
               ? gk_strip_choose_filter(&page->raster, &all->scratch[worker], &page->filter)
               : GK_OK;
}

static gk_status list_strips(encoder *all, page_encoder *page)
{
    const gk_raster *raster = &page->raster;
    size_t rows = gk_strip_rows(raster);
    page->first_strip = all->strips.count;
    for (size_t top = 0; top < raster->height && gk_strips_suit(raster); top += rows) {
        gk_strip strip = {.raster = raster,
                          .filter = page->filter,
                          .top = top,
                          .bottom = GK_MIN(top + rows, raster->height)};
        GK_TRY(GK_PUSH(&all->strips, strip));
        page->strip_count++;
    }
    return GK_OK;
}

static gk_status compress_strip(void *context, size_t index, int worker)
{
    encoder *all = context;
    return gk_strip_compress(&all->strips.items[index], &all->scratch[worker]);
}

static size_t strips_size(const encoder *all, const page_encoder *page)
{
    size_t size = 0;
    for (size_t i = 0; i < page->strip_count; i++)
        size += CHUNK_FRAME + all->strips.items[page->first_strip + i].bytes.size;
    return size;
}

static int level_for(gk_storage storage, const gk_raster *raster)
{
    if (storage.compression == GK_COMPRESSION_FAST)
        return 1;
    return raster->texel_bytes == 1 ? 12 : 10; /* on wide texels the last two levels are slow */
}

/* Leaves the stream empty if it would take more than `limit` bytes. */
static gk_status compress_whole(page_encoder *page, int level, size_t limit)
{
    const gk_raster *raster = &page->raster;
    size_t stride = gk_raster_stride(raster), size = stride * raster->height;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (!compressor)
        return GK_NO_MEMORY;
    limit = GK_MIN(limit, libdeflate_zlib_compress_bound(compressor, size));
    uint8_t *lines = malloc(size);
    char *room = gk_buffer_room(&page->whole, limit);
    if (lines && room) {
        for (size_t y = 0; y < raster->height; y++)
            gk_raster_scanline(raster, y, page->filter, lines + y * stride);
        gk_buffer_resize(&page->whole,
                         libdeflate_zlib_compress(compressor, lines, size, room, limit));
    }
    gk_status status = lines && room ? GK_OK : GK_NO_MEMORY;
    free(lines);
    libdeflate_free_compressor(compressor);
    return status;
}

/* ---- Writing the chunks ---- */

typedef struct chunk_writer {
    gk_png_session session;
    const page_encoder *page;
    gk_strip *strips; /* of all pages */
} chunk_writer;

static void give_bytes(png_structp png, png_bytep bytes, size_t size)
{
    gk_buffer_add(png_get_io_ptr(png), bytes, size);
}

static void write_chunk(png_structp png, const char *name, const void *bytes, size_t size)
{
    png_write_chunk(png, (png_const_bytep)name, bytes, size);
}

static void set_palette(const gk_png_session *session, const gk_raster *raster)
{
    png_color colors[GK_COUNT(raster->palette)];
    png_byte alphas[GK_COUNT(raster->palette)];
    for (size_t i = 0; i < raster->palette_size; i++) {
        gk_color color = raster->palette[i];
        colors[i] = (png_color){color.red, color.green, color.blue};
        alphas[i] = color.alpha;
    }
    png_set_PLTE(session->png, session->info, colors, (int)raster->palette_size);
    png_set_tRNS(session->png, session->info, alphas, (int)raster->palette_size, NULL);
}

/* Each strip is a chunk, between one that opens the zlib stream and one that closes it. */
static void write_strips(png_structp png, gk_strip *strips, size_t count)
{
    static const png_byte opening[] = {0x78, 0x01}; /* deflate, with a window of 32 KiB */
    write_chunk(png, "IDAT", opening, sizeof opening);
    gk_checksum checksum = {0};
    for (size_t i = 0; i < count; i++) {
        write_chunk(png, "IDAT", strips[i].bytes.bytes, strips[i].bytes.size);
        gk_checksum_append(&checksum, strips[i].checksum);
        gk_buffer_free(&strips[i].bytes);
    }
    png_byte closing[6] = {0x03, 0x00}; /* an empty last block, then the checksum */
    png_save_uint_32(closing + 2, gk_checksum_adler32(checksum));
    write_chunk(png, "IDAT", closing, sizeof closing);
}

static gk_status write_chunks(void *context)
{
    chunk_writer *file = context;
    const page_encoder *page = file->page;
    png_structp png = file->session.png;
    png_set_write_fn(png, page->file, give_bytes, NULL);
    png_set_IHDR(png, file->session.info, (png_uint_32)page->raster.width,
                 (png_uint_32)page->raster.height, 8, gk_png_color_type(page->raster.pixels),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (page->raster.palette_size)
        set_palette(&file->session, &page->raster);
    png_write_info(png, file->session.info);
    /* The largest page is just over 2^30 bytes, and a chunk may hold 2^31 - 1. */
    if (page->whole.size)
        write_chunk(png, "IDAT", page->whole.bytes, page->whole.size);
    else
        write_strips(png, file->strips + page->first_strip, page->strip_count);
    write_chunk(png, "IEND", NULL, 0);
    return gk_buffer_status(page->file);
}

static gk_status finish_page(void *context, size_t index, int worker)
{
    (void)worker;
    encoder *all = context;
    page_encoder *page = &all->pages[index];
    size_t size = strips_size(all, page);
    if (all->storage.compression == GK_COMPRESSION_BEST || !page->strip_count)
        GK_TRY(
            compress_whole(page, level_for(all->storage, &page->raster), size ? size : SIZE_MAX));
    gk_buffer_room(page->file, (page->whole.size ? page->whole.size : size) + HEADER_CHUNKS_BYTES);

    chunk_writer file = {.page = page, .strips = all->strips.items};
    gk_status status = gk_png_session_open(&file.session, true);
    if (status == GK_OK)
        status = gk_png_session_run(&file.session, write_chunks, &file);
    gk_png_session_close(&file.session);
    gk_buffer_free(&page->whole);
    return status;
}

static gk_status encode_all(encoder *all, size_t count, gk_pool *pool)
{
    GK_TRY(gk_pool_run(pool, count, plan_page, all));
    for (size_t i = 0; i < count; i++)
        GK_TRY(list_strips(all, &all->pages[i]));
    GK_TRY(gk_pool_run(pool, all->strips.count, compress_strip, all));
    return gk_pool_run(pool, count, finish_page, all);
}

gk_status gk_png_encode(const gk_bitmap *pages, size_t count, gk_storage storage, gk_pool *pool,
                        gk_diag *diag, gk_place place, gk_buffer *files)
{
    encoder all = {.bitmaps = pages, .storage = storage};
    all.pages = gk_zeroed(count, sizeof *all.pages);
    if (!all.pages)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        all.pages[i].file = &files[i];
    gk_status status = encode_all(&all, count, pool);

    for (size_t i = 0; i < GK_COUNT(all.scratch); i++)
        free(all.scratch[i]);
    for (size_t i = 0; i < all.strips.count; i++)
        gk_buffer_free(&all.strips.items[i].bytes);
    free(all.strips.items);
    for (size_t i = 0; i < count; i++) {
        gk_buffer_free(&all.pages[i].whole);
        gk_raster_free(&all.pages[i].raster);
    }
    free(all.pages);
    return status == GK_BAD_INPUT ? gk_texels_refuse(storage, diag, place) : status;
}
