/* A page as its PNG file holds it, before compression. */
#include "image/png/raster.h"

#include <png.h>
#include <string.h>

#include "image/colors.h"
#include "image/texels.h"

int gk_png_color_type(gk_pixels pixels)
{
    static const int types[] = {
        [GK_PIXELS_RGBA] = PNG_COLOR_TYPE_RGB_ALPHA,
        [GK_PIXELS_INDEXED] = PNG_COLOR_TYPE_PALETTE,
        [GK_PIXELS_GRAY] = PNG_COLOR_TYPE_GRAY,
        [GK_PIXELS_GRAY_ALPHA] = PNG_COLOR_TYPE_GRAY_ALPHA,
        [GK_PIXELS_RGB] = PNG_COLOR_TYPE_RGB,
    };
    return types[pixels];
}

/* The slot that has this color, or the empty one where it belongs. */
static inline size_t slot_of(const gk_raster *raster, const uint8_t *rgba)
{
    uint32_t color;
    memcpy(&color, rgba, 4);
    const uint16_t *slots = raster->palette_slots;
    size_t slot = color * 0x9E3779B1U >> (32 - GK_PALETTE_SLOT_BITS);
    while (slots[slot] && memcmp(&raster->palette[slots[slot] - 1], rgba, 4) != 0)
        slot = (slot + 1) % GK_COUNT(raster->palette_slots);
    return slot;
}

/* Numbers the colors as they first appear. */
static gk_status add_to_palette(void *context, int32_t top, const gk_bitmap *band)
{
    (void)top;
    gk_raster *raster = context;
    const uint8_t *end = band->texels + gk_bitmap_bytes(band);
    for (const uint8_t *texel = band->texels; texel < end; texel += 4) {
        uint16_t *slot = &raster->palette_slots[slot_of(raster, texel)];
        if (*slot)
            continue;
        if (raster->palette_size == GK_COUNT(raster->palette))
            return GK_BAD_INPUT;
        memcpy(&raster->palette[raster->palette_size++], texel, 4);
        *slot = (uint16_t)raster->palette_size;
    }
    return GK_OK;
}

gk_status gk_raster_init(gk_raster *raster, const gk_page_source *page, gk_storage storage)
{
    bool indexed = storage.pixels == GK_PIXELS_INDEXED;
    *raster = (gk_raster){
        .page = page,
        .storage = storage,
        .width = (size_t)page->size.width,
        .height = (size_t)page->size.height,
        .texel_bytes = indexed ? 1 : gk_texel_layout_of(storage.pixels, false).bytes,
    };
    raster->channels = GK_MIN((size_t)page->channels, raster->texel_bytes);
    /* Two bytes are too few for a match, so the value coder cannot repeat a texel's first byte. */
    if (raster->texel_bytes == 2 && storage.premultiply)
        raster->channels = 2;
    if (indexed && page->channels == 4)
        return gk_visit_bands(page, add_to_palette, raster);
    int32_t levels = !indexed ? 0 : storage.colors ? storage.colors : 256;
    for (int32_t i = 0; i < levels; i++)
        raster->palette[raster->palette_size++] =
            gk_storage_color(storage, gk_value_of_level(i, levels));
    return GK_OK;
}

static void convert_to_indices(const gk_raster *raster, const gk_bitmap *band)
{
    uint8_t *texels = band->texels;
    size_t count = (size_t)band->width * (size_t)band->height;
    int32_t levels = (int32_t)raster->palette_size;
    if (band->channels == 4)
        for (size_t i = 0; i < count; i++)
            texels[i] = (uint8_t)(raster->palette_slots[slot_of(raster, texels + 4 * i)] - 1);
    else if (levels < 256) /* the values are already on the palette's even levels */
        for (size_t i = 0; i < count; i++)
            texels[i] = gk_level_near(texels[i], levels);
}

/* Makes a band of values into one of premultiplied gray and alpha. */
static gk_status double_values(gk_bitmap *band)
{
    gk_bitmap values = *band;
    gk_status status = gk_bitmap_init(band, values.width, values.height, 2);
    for (size_t i = 0, size = gk_bitmap_bytes(band); i < size; i++)
        band->texels[i] = values.texels[i / 2];
    gk_bitmap_free(&values);
    return status;
}

gk_status gk_raster_draw(const gk_raster *raster, size_t top, size_t bottom, gk_raster_rows *rows)
{
    gk_bitmap *band = &rows->band;
    rows->top = top - (top > 0);
    GK_TRY(gk_draw_band(raster->page, (int32_t)rows->top, (int32_t)(bottom - rows->top), band));
    if (raster->channels > (size_t)band->channels)
        return double_values(band);
    if (raster->storage.pixels == GK_PIXELS_INDEXED) {
        convert_to_indices(raster, band);
    } else if (raster->channels < (size_t)band->channels) {
        gk_texel_layout layout = gk_texel_layout_of(raster->storage.pixels, false);
        for (int32_t y = 0; y < band->height; y++)
            gk_texels_write_row(layout, raster->storage, band, y,
                                band->texels + (size_t)y * raster->width * layout.bytes);
    }
    return GK_OK;
}

/* In 16 bits and with no branch, so that compilers do many bytes at once. */
static inline uint8_t paeth(int16_t left, int16_t above, int16_t corner)
{
    int16_t down = (int16_t)(left - corner), across = (int16_t)(above - corner);
    int16_t both = (int16_t)(down + across);
    int16_t from_left = GK_MAX(across, (int16_t)-across), from_above = GK_MAX(down, (int16_t)-down);
    int16_t from_corner = GK_MAX(both, (int16_t)-both);
    int16_t other = from_above <= from_corner ? above : corner;
    return (uint8_t)(from_left <= GK_MIN(from_above, from_corner) ? left : other);
}

void gk_raster_filter(const gk_raster *raster, const gk_raster_rows *rows, size_t y,
                      gk_filter filter, uint8_t *restrict out)
{
    size_t step = raster->channels, size = raster->width * step;
    const uint8_t *row = rows->band.texels + (y - rows->top) * size;
    if (filter == GK_FILTER_NONE) {
        memcpy(out, row, size);
        return;
    }
    const uint8_t *above = row - size;
    for (size_t i = 0; i < step; i++)
        out[i] = (uint8_t)(row[i] - above[i]);
    for (size_t i = step; i < size; i++)
        out[i] = (uint8_t)(row[i] - paeth(row[i - step], above[i], above[i - step]));
}

void gk_raster_scanline(const gk_raster *raster, const gk_raster_rows *rows, size_t y,
                        gk_filter filter, uint8_t *out)
{
    filter = y ? filter : GK_FILTER_NONE;
    *out++ = (uint8_t)filter;
    gk_raster_filter(raster, rows, y, filter, out);
    size_t bytes = raster->texel_bytes;
    if (raster->channels == bytes)
        return;
    uint8_t white = filter == GK_FILTER_NONE ? 255 : 0;
    for (size_t x = raster->width; x-- > 0;) { /* in place, so from the end */
        uint8_t value = out[x];
        for (size_t i = 0; i < bytes; i++)
            out[x * bytes + i] = raster->storage.premultiply || i + 1 == bytes ? value : white;
    }
}
