/* Compressing a strip of a page independently of the other strips. */
#include <stdlib.h>

#include "image/png/strip_coders.h"

bool gk_strips_suit(const gk_raster *raster)
{
    return raster->texel_bytes != 2 || (raster->channels == 1 && !raster->premultiplied);
}

size_t gk_strip_rows(const gk_raster *raster)
{
    return GK_MIN(GK_STRIP_TEXELS / raster->width, GK_STRIP_MOST_ROWS);
}

static const gk_strip_coder *coder_for(const gk_raster *raster)
{
    return raster->channels == 1 ? &gk_value_coder : &gk_color_coder;
}

static gk_status start_block(gk_strip_scratch **scratch, const gk_raster *raster, gk_filter filter)
{
    if (!*scratch) {
        *scratch = malloc(sizeof **scratch); /* most of it is never touched */
        if (!*scratch)
            return GK_NO_MEMORY;
        memset((*scratch)->rows, 0, sizeof(*scratch)->rows);
    }
    gk_strip_scratch *work = *scratch;
    work->raster = raster;
    work->filter = filter;
    work->checksum = (gk_checksum){0};
    work->block = (gk_block){0};
    work->step_count = 0;
    return GK_OK;
}

static void add_rows(gk_strip_scratch *work, size_t top, size_t bottom)
{
    bool copies = gk_raster_stride(work->raster) <= GK_MAX_DISTANCE;
    const uint8_t *above = NULL;
    for (size_t y = top; y < bottom; y++) {
        uint8_t *row = work->rows[y % 2] + GK_ROW_MARGIN;
        gk_raster_filter(work->raster, y, work->filter, row);
        coder_for(work->raster)->add_row(work, row, above);
        above = copies ? row : NULL;
    }
}

static void plan_block(gk_strip_scratch *work)
{
    coder_for(work->raster)->count(work);
    gk_block_plan(&work->block);
}

static gk_status compress_rows(gk_strip *strip, gk_strip_scratch **scratch, gk_filter filter,
                               size_t top, size_t bottom)
{
    GK_TRY(start_block(scratch, strip->raster, filter));
    gk_strip_scratch *work = *scratch;
    add_rows(work, top, bottom);
    plan_block(work);
    gk_bits bits;
    GK_TRY(gk_block_open(&work->block, &strip->bytes, &bits));
    gk_block_close(&work->block, coder_for(strip->raster)->write(work, &bits), &strip->bytes);
    gk_checksum_append(&strip->checksum, work->checksum);
    return GK_OK;
}

gk_status gk_strip_compress(gk_strip *strip, gk_strip_scratch **scratch)
{
    /* Filters need a row above, so the page's first row is not filtered. */
    size_t top = strip->top;
    if (top == 0 && strip->filter != GK_FILTER_NONE)
        GK_TRY(compress_rows(strip, scratch, GK_FILTER_NONE, 0, ++top));
    return compress_rows(strip, scratch, strip->filter, top, strip->bottom);
}

/* Adds the size of a few bands of rows, spread over the page, to *bits. */
static gk_status try_filter(const gk_raster *raster, gk_strip_scratch **scratch, gk_filter filter,
                            size_t *bits)
{
    enum { BANDS = 8, BAND_ROWS = 4 };
    size_t gap = GK_MAX(raster->height / BANDS, 16U * BAND_ROWS);
    for (size_t top = GK_MIN(raster->height / 2, 12U); top && top < raster->height; top += gap) {
        GK_TRY(start_block(scratch, raster, filter));
        add_rows(*scratch, top, GK_MIN(top + BAND_ROWS, raster->height));
        plan_block(*scratch);
        *bits += (*scratch)->block.bits;
    }
    return GK_OK;
}

gk_status gk_strip_choose_filter(const gk_raster *raster, gk_strip_scratch **scratch,
                                 gk_filter *filter)
{
    size_t plain = 0, filtered = 0;
    GK_TRY(try_filter(raster, scratch, GK_FILTER_NONE, &plain));
    GK_TRY(try_filter(raster, scratch, GK_FILTER_PAETH, &filtered));
    /* A filtered page is slower to load, so it is used only when it is clearly smaller. */
    *filter = filtered + filtered / 32 < plain ? GK_FILTER_PAETH : GK_FILTER_NONE;
    return GK_OK;
}
