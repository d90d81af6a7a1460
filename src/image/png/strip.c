/* Compressing a strip of a page independently of the other strips. */
#include <stdatomic.h>
#include <stdlib.h>

#include "image/png/strip_coders.h"

size_t gk_strip_rows(const gk_raster *raster)
{
    return GK_MIN(GK_STRIP_TEXELS / raster->width, GK_STRIP_MOST_ROWS);
}

static const gk_strip_coder *coder_for(const gk_raster *raster)
{
    return raster->channels == 1 ? &gk_value_coder : &gk_color_coder;
}

static gk_status draw_rows(gk_strip_scratch **scratch, const gk_raster *raster, size_t top,
                           size_t bottom)
{
    if (!*scratch) {
        *scratch = malloc(sizeof **scratch); /* most of it is never touched */
        if (!*scratch)
            return GK_NO_MEMORY;
        (*scratch)->drawn = (gk_raster_rows){0};
        memset((*scratch)->rows, 0, sizeof(*scratch)->rows);
    }
    (*scratch)->raster = raster;
    return gk_raster_draw(raster, top, bottom, &(*scratch)->drawn);
}

void gk_strip_scratch_free(gk_strip_scratch *scratch)
{
    if (scratch)
        gk_bitmap_free(&scratch->drawn.band);
    free(scratch);
}

static void add_rows(gk_strip_scratch *work, size_t top, size_t bottom)
{
    bool copies = gk_raster_stride(work->raster) <= GK_MAX_DISTANCE;
    const uint8_t *above = NULL;
    for (size_t y = top; y < bottom; y++) {
        uint8_t *row = work->rows[y % 2] + GK_ROW_MARGIN;
        gk_raster_filter(work->raster, &work->drawn, y, work->filter, row);
        coder_for(work->raster)->add_row(work, row, above);
        above = copies ? row : NULL;
    }
}

static void plan_block(gk_strip_scratch *work, gk_filter filter, size_t top, size_t bottom)
{
    work->filter = filter;
    work->checksum = (gk_checksum){0};
    work->block = (gk_block){0};
    work->step_count = 0;
    add_rows(work, top, bottom);
    coder_for(work->raster)->count(work);
    gk_block_plan(&work->block);
}

static gk_status write_block(gk_strip_scratch *work, gk_buffer *out, gk_checksum *checksum)
{
    gk_bits bits;
    GK_TRY(gk_block_open(&work->block, out, &bits));
    gk_block_close(&work->block, coder_for(work->raster)->write(work, &bits), out);
    gk_checksum_append(checksum, work->checksum);
    return GK_OK;
}

gk_status gk_strip_compress(const gk_strip *strip, gk_strip_scratch **scratch, gk_buffer *out,
                            gk_checksum *checksum)
{
    size_t top = strip->top;
    GK_TRY(draw_rows(scratch, strip->raster, top, strip->bottom));
    *checksum = (gk_checksum){0};
    /* Filters need a row above, so the page's first row is not filtered. */
    if (top == 0 && strip->filter != GK_FILTER_NONE) {
        plan_block(*scratch, GK_FILTER_NONE, 0, ++top);
        GK_TRY(write_block(*scratch, out, checksum));
    }
    plan_block(*scratch, strip->filter, top, strip->bottom);
    return write_block(*scratch, out, checksum);
}

/* A filter is chosen from a few bands, spread over the page. */
enum { BANDS = 8, BAND_ROWS = 4 };

typedef struct sampler {
    const gk_raster *raster;
    gk_strip_scratch **scratch;
    size_t first, gap; /* the top of the first band, and from one to the next */
    atomic_size_t plain_bits, filtered_bits;
} sampler;

static gk_status sample_band(void *context, size_t index, int worker)
{
    sampler *s = context;
    size_t top = s->first + index * s->gap, bottom = GK_MIN(top + BAND_ROWS, s->raster->height);
    GK_TRY(draw_rows(&s->scratch[worker], s->raster, top, bottom));
    gk_strip_scratch *work = s->scratch[worker];
    plan_block(work, GK_FILTER_NONE, top, bottom);
    s->plain_bits += work->block.bits;
    plan_block(work, GK_FILTER_PAETH, top, bottom);
    s->filtered_bits += work->block.bits;
    return GK_OK;
}

gk_status gk_strip_choose_filter(const gk_raster *raster, gk_pool *pool, gk_strip_scratch **scratch,
                                 gk_filter *filter)
{
    sampler s = {raster, scratch, .first = GK_MIN(raster->height / 2, 12U),
                 .gap = GK_MAX(raster->height / BANDS, 16U * BAND_ROWS)};
    size_t count = s.first ? (raster->height - s.first + s.gap - 1) / s.gap : 0;
    GK_TRY(gk_pool_run(pool, count, sample_band, &s));
    /* A filtered page is slower to load, so it is used only when it is clearly smaller. */
    size_t filtered = s.filtered_bits;
    *filter = filtered + filtered / 32 < s.plain_bits ? GK_FILTER_PAETH : GK_FILTER_NONE;
    return GK_OK;
}
