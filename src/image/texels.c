/* Rows of a page to and from the bytes of a file that does not compress them. */
#include "image/texels.h"

#include <string.h>

#include "base/limits.h"
#include "image/bytes.h"

gk_texel_layout gk_texel_layout_of(gk_pixels pixels, bool blue_first)
{
    if (pixels == GK_PIXELS_GRAY)
        return (gk_texel_layout){1, {0, 0, 0, -1}};
    if (pixels == GK_PIXELS_GRAY_ALPHA)
        return (gk_texel_layout){2, {0, 0, 0, 1}};
    bool has_alpha = pixels != GK_PIXELS_RGB;
    return (gk_texel_layout){has_alpha ? 4 : 3,
                             {blue_first ? 2 : 0, 1, blue_first ? 0 : 2, has_alpha ? 3 : -1}};
}

/* In every layout the alpha comes last, and the colors of such a page are all the same. */
static inline void write_values(const uint8_t *restrict values, size_t count, size_t bytes,
                                bool premultiply, uint8_t *restrict out)
{
    uint8_t white = premultiply ? 0 : 255;
    for (size_t x = 0; x < count; x++)
        for (size_t i = 0; i < bytes; i++)
            out[x * bytes + i] = i + 1 < bytes ? values[x] | white : values[x];
}

static gk_status check_band(void *context, int32_t top, const gk_bitmap *band)
{
    (void)top;
    gk_pixels pixels = *(const gk_pixels *)context;
    uint32_t not_solid = 0, not_gray = 0;
    for (size_t i = 0, size = gk_bitmap_bytes(band); i < size; i += 4) {
        uint32_t texel = gk_load_number(band->texels + i, 4);
        not_solid |= ~texel >> 24;
        not_gray |= (texel ^ texel >> 8) & 0xFFFF;
    }
    bool is_lost =
        (pixels != GK_PIXELS_GRAY_ALPHA && not_solid) || (pixels != GK_PIXELS_RGB && not_gray);
    return is_lost ? GK_BAD_INPUT : GK_OK;
}

gk_status gk_texels_check_colors(const gk_page_source *page, gk_pixels pixels)
{
    if (page->channels == 1)
        return pixels == GK_PIXELS_RGB ? GK_BAD_INPUT : GK_OK;
    return pixels == GK_PIXELS_RGBA ? GK_OK : gk_visit_bands(page, check_band, &pixels);
}

/* Each texel is stored as four bytes, and the next covers those that are too many. */
static void drop_alpha(const uint8_t *rgba, size_t count, uint8_t *out)
{
    for (size_t x = 0; x + 1 < count; x++)
        memmove(out + 3 * x, rgba + 4 * x, 4);
    memmove(out + 3 * (count - 1), rgba + 4 * (count - 1), 3);
}

static void write_colors(gk_texel_layout layout, const uint8_t *rgba, size_t count, uint8_t *out)
{
    if (layout.bytes == 3 && layout.at[0] == 0) {
        drop_alpha(rgba, count, out);
        return;
    }
    for (size_t x = 0; x < count; x++, rgba += 4, out += layout.bytes) {
        const uint8_t texel[] = {rgba[0], rgba[1], rgba[2], rgba[3]};
        for (int i = 0; i < 3; i++)
            out[layout.at[i]] = texel[i];
        if (layout.at[3] >= 0)
            out[layout.at[3]] = texel[3];
    }
}

void gk_texels_write_row(gk_texel_layout layout, gk_storage storage, const gk_bitmap *page,
                         int32_t y, uint8_t *out)
{
    const uint8_t *row = gk_bitmap_at(page, 0, y);
    size_t width = (size_t)page->width;
    if (page->channels == 4)
        write_colors(layout, row, width, out);
    else if (layout.bytes == 1)
        memcpy(out, row, width);
    else if (layout.bytes == 2)
        write_values(row, width, 2, storage.premultiply, out);
    else
        write_values(row, width, 4, storage.premultiply, out);
}

void gk_texels_read(gk_texel_layout layout, const uint8_t *texels, size_t count, uint8_t *rgba)
{
    for (size_t x = 0; x < count; x++, texels += layout.bytes, rgba += 4)
        for (int i = 0; i < 4; i++)
            rgba[i] = layout.at[i] < 0 ? 255 : texels[layout.at[i]];
}

gk_status gk_texels_check_size(gk_size size, const char *path, gk_diag *diag)
{
    if (size.width <= GK_MAX_SIDE && size.height <= GK_MAX_SIDE)
        return GK_OK;
    return gk_error(diag, GK_IN_FILE(path), "limit",
                    "the image is %dx%d, and the limit on a side is %d", size.width, size.height,
                    GK_MAX_SIDE);
}

gk_status gk_image_refuse_colors(gk_storage storage, gk_diag *diag, gk_place place)
{
    static const char *const reasons[] = {
        [GK_PIXELS_RGBA] = "",
        [GK_PIXELS_INDEXED] = "indexed holds 256 colours, and a page of this atlas has more",
        [GK_PIXELS_GRAY] = "gray holds neither colour nor transparency, and this atlas needs them",
        [GK_PIXELS_GRAY_ALPHA] = "gray-alpha holds no colour, and this atlas has some",
        [GK_PIXELS_RGB] = "rgb holds no transparency, and this atlas has some",
    };
    return gk_error(diag, place, "pixels-too-narrow", "texture.pixels: %s; use rgba%s",
                    reasons[storage.pixels],
                    storage.pixels == GK_PIXELS_INDEXED ? ", or add `colors: 256`" : "");
}
