/* A page that is drawn a band of rows at a time. */
#include "image/source.h"

#include <stdlib.h>
#include <string.h>

#include "model/texture.h"

enum { BAND_TEXELS = 1 << 16 };

static void copy_rows(const void *bitmap, int32_t top, gk_bitmap *band)
{
    memcpy(band->texels, gk_bitmap_at(bitmap, 0, top), gk_bitmap_bytes(band));
}

gk_page_source gk_source_of(const gk_bitmap *bitmap)
{
    return (gk_page_source){{bitmap->width, bitmap->height}, bitmap->channels, copy_rows, bitmap};
}

int32_t gk_band_rows(int32_t width)
{
    return GK_MAX(BAND_TEXELS / GK_BLOCK_SIDE / width, 1) * GK_BLOCK_SIDE;
}

gk_status gk_draw_band(const gk_page_source *page, int32_t top, int32_t rows, gk_bitmap *band)
{
    gk_bitmap wanted = {page->size.width, GK_MIN(rows, page->size.height - top), page->channels,
                        band->texels};
    size_t bytes = gk_bitmap_bytes(&wanted);
    if (bytes > gk_bitmap_bytes(band)) {
        gk_bitmap_free(band);
        wanted.texels = malloc(bytes);
        if (!wanted.texels)
            return GK_NO_MEMORY;
    }
    *band = wanted;
    page->draw(page->context, top, band);
    return GK_OK;
}

gk_status gk_visit_bands(const gk_page_source *page, gk_band_fn *visit, void *context)
{
    gk_bitmap band = {0};
    gk_status status = GK_OK;
    int32_t rows = gk_band_rows(page->size.width);
    for (int32_t top = 0; top < page->size.height && status == GK_OK; top += rows) {
        status = gk_draw_band(page, top, rows, &band);
        if (status == GK_OK)
            status = visit(context, top, &band);
    }
    gk_bitmap_free(&band);
    return status;
}
