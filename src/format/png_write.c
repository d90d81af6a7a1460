/* Writing pages as PNG files. */
#include "format/png.h"

#include <libdeflate.h>
#include <stdlib.h>

#include "format/png_session.h"
#include "format/raster.h"

typedef struct job {
    const gk_bitmap *pages;
    gk_storage storage;
    gk_buffer *files;
} job;

typedef struct writer {
    gk_png_session session;
    gk_raster raster;
    gk_buffer stream;
    gk_buffer *out;
} writer;

static gk_status compress_whole(const gk_raster *raster, int level, gk_buffer *out)
{
    size_t stride = gk_raster_stride(raster), size = stride * raster->height;
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    uint8_t *lines = malloc(size);
    char *room = gk_buffer_room(out, bound);
    bool ready = compressor && lines && room;
    if (ready) {
        for (size_t y = 0; y < raster->height; y++)
            gk_raster_scanline(raster, y, lines + y * stride);
        gk_buffer_resize(out, libdeflate_zlib_compress(compressor, lines, size, room, bound));
    }
    free(lines);
    libdeflate_free_compressor(compressor);
    return ready ? GK_OK : GK_NO_MEMORY;
}

static void give_bytes(png_structp png, png_bytep bytes, size_t size)
{
    gk_buffer_add(png_get_io_ptr(png), bytes, size);
}

static void set_palette(const writer *file)
{
    const gk_raster *raster = &file->raster;
    png_color colors[GK_COUNT(raster->palette)];
    png_byte alphas[GK_COUNT(raster->palette)];
    for (size_t i = 0; i < raster->palette_size; i++) {
        gk_color color = raster->palette[i];
        colors[i] = (png_color){color.red, color.green, color.blue};
        alphas[i] = color.alpha;
    }
    png_set_PLTE(file->session.png, file->session.info, colors, (int)raster->palette_size);
    png_set_tRNS(file->session.png, file->session.info, alphas, (int)raster->palette_size, NULL);
}

static gk_status write_chunks(void *context)
{
    writer *file = context;
    png_structp png = file->session.png;
    png_set_write_fn(png, file->out, give_bytes, NULL);
    png_set_IHDR(png, file->session.info, (png_uint_32)file->raster.width,
                 (png_uint_32)file->raster.height, 8, gk_png_color_type(file->raster.pixels),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (file->raster.palette_size)
        set_palette(file);
    png_write_info(png, file->session.info);
    png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)file->stream.bytes,
                    file->stream.size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return gk_buffer_status(file->out);
}

static gk_status encode_page(void *context, size_t index, int worker)
{
    (void)worker;
    job *all = context;
    writer file = {.out = &all->files[index]};
    gk_status status = gk_raster_init(&file.raster, &all->pages[index], all->storage);
    if (status == GK_OK)
        status = compress_whole(
            &file.raster, all->storage.compression == GK_COMPRESSION_BEST ? 12 : 1, &file.stream);
    if (status == GK_OK)
        status = gk_png_session_open(&file.session, true);
    if (status == GK_OK)
        status = gk_png_session_run(&file.session, write_chunks, &file);
    gk_png_session_close(&file.session);
    gk_buffer_free(&file.stream);
    gk_raster_free(&file.raster);
    return status;
}

gk_status gk_png_encode(const gk_bitmap *pages, size_t count, gk_storage storage, gk_pool *pool,
                        gk_diag *diag, gk_place place, gk_buffer *files)
{
    gk_status status = gk_pool_run(pool, count, encode_page, &(job){pages, storage, files});
    return status == GK_BAD_INPUT ? gk_raster_refuse(storage, diag, place) : status;
}
