/* Making each level of a texture from the one above it. A texel is the mean of those that it
 * covers: two by two, with a third at the end of an odd side. */
#include "image/surface/mipmap.h"

#include "base/limits.h"

/* The texels of the larger level that one texel covers along a side. */
typedef struct span {
    int32_t start, end;
} span;

static span span_of(int32_t at, int32_t half_side, int32_t whole_side)
{
    return (span){2 * at, at + 1 == half_side ? whole_side : 2 * at + 2};
}

static void mean_of_values(const gk_bitmap *whole, span across, span down, uint8_t *out)
{
    uint32_t sum = 0, count = 0;
    for (int32_t y = down.start; y < down.end; y++)
        for (int32_t x = across.start; x < across.end; x++, count++)
            sum += *gk_bitmap_at(whole, x, y);
    *out = (uint8_t)((sum + count / 2) / GK_MAX(count, 1));
}

/* With `by_alpha` a color counts as much as it shows, unless none shows. */
static void mean_of_colors(const gk_bitmap *whole, span across, span down, bool by_alpha,
                           uint8_t *out)
{
    uint32_t sums[4] = {0}, weighted[3] = {0}, count = 0;
    for (int32_t y = down.start; y < down.end; y++) {
        for (int32_t x = across.start; x < across.end; x++, count++) {
            const uint8_t *texel = gk_bitmap_at(whole, x, y);
            for (int i = 0; i < 4; i++)
                sums[i] += texel[i];
            for (int i = 0; i < 3; i++)
                weighted[i] += (uint32_t)texel[i] * texel[3];
        }
    }
    for (int i = 0; i < 4; i++) {
        bool is_weighted = by_alpha && sums[3] && i < 3;
        uint32_t sum = is_weighted ? weighted[i] : sums[i], weight = is_weighted ? sums[3] : count;
        out[i] = (uint8_t)((sum + weight / 2) / GK_MAX(weight, 1));
    }
}

/* The usual case, quickly. Gives how many texels it wrote. */
static int32_t halve_values(const gk_bitmap *whole, span down, uint8_t *restrict out)
{
    if (whole->channels != 1 || down.end - down.start != 2)
        return 0;
    const uint8_t *above = gk_bitmap_at(whole, 0, down.start), *below = above + whole->width;
    int32_t count = GK_MAX(whole->width / 2 - 1, 0);
    for (size_t x = 0; x < (size_t)count; x++)
        out[x] =
            (uint8_t)((above[2 * x] + above[2 * x + 1] + below[2 * x] + below[2 * x + 1] + 2) / 4);
    return count;
}

static void halve_row(gk_storage storage, const gk_bitmap *whole, gk_bitmap *half, int32_t y)
{
    bool by_alpha = !storage.premultiply && !storage.alpha_is_apart;
    span down = span_of(y, half->height, whole->height);
    for (int32_t x = halve_values(whole, down, gk_bitmap_at(half, 0, y)); x < half->width; x++) {
        span across = span_of(x, half->width, whole->width);
        if (whole->channels == 1)
            mean_of_values(whole, across, down, gk_bitmap_at(half, x, y));
        else
            mean_of_colors(whole, across, down, by_alpha, gk_bitmap_at(half, x, y));
    }
}

typedef struct halving {
    const gk_page_source *whole;
    gk_bitmap *half;
    gk_storage storage;
    gk_bitmap bands[GK_MAX_THREADS];
} halving;

static gk_status halve_band(void *context, size_t index, int worker)
{
    halving *h = context;
    int32_t rows = gk_band_rows(h->half->width), top = (int32_t)index * rows;
    gk_bitmap part = {h->half->width, GK_MIN(rows, h->half->height - top), h->half->channels,
                      gk_bitmap_at(h->half, 0, top)};
    bool is_last = top + rows >= h->half->height;
    GK_TRY(gk_draw_band(h->whole, 2 * top, 2 * rows + is_last, &h->bands[worker]));
    for (int32_t y = 0; y < part.height; y++)
        halve_row(h->storage, &h->bands[worker], &part, y);
    return GK_OK;
}

gk_status gk_mipmaps_make(const gk_page_source *page, gk_storage storage, int level_count,
                          gk_pool *pool, gk_mipmaps *out)
{
    gk_page_source above = *page;
    halving h = {.whole = &above, .storage = storage};
    gk_status status = GK_OK;
    for (int level = 1; level < level_count && status == GK_OK; level++) {
        gk_size size = gk_level_size(page->size, level);
        h.half = &out->levels[level];
        status = gk_bitmap_init(h.half, size.width, size.height, page->channels);
        if (status == GK_OK)
            status = gk_pool_run(pool, gk_band_count(size), halve_band, &h);
        above = gk_source_of(h.half);
    }
    for (size_t i = 0; i < GK_COUNT(h.bands); i++)
        gk_bitmap_free(&h.bands[i]);
    return status;
}

void gk_mipmaps_free(gk_mipmaps *mipmaps)
{
    for (size_t i = 0; i < GK_COUNT(mipmaps->levels); i++)
        gk_bitmap_free(&mipmaps->levels[i]);
}
