/* Rows of a page to and from the bytes of a file that does not compress them. */
#include "image/texels.h"

#include <string.h>

#include "base/limits.h"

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

static bool write_colors(gk_texel_layout layout, const uint8_t *restrict rgba, size_t count,
                         uint8_t *restrict out)
{
    bool is_gray = layout.at[0] == layout.at[1], has_alpha = layout.at[3] >= 0;
    for (size_t x = 0; x < count; x++, rgba += 4, out += layout.bytes) {
        if ((is_gray && (rgba[0] != rgba[1] || rgba[0] != rgba[2])) ||
            (!has_alpha && rgba[3] != 255))
            return false;
        for (int i = 0; i < 3; i++)
            out[layout.at[i]] = rgba[i];
        if (has_alpha)
            out[layout.at[3]] = rgba[3];
    }
    return true;
}

bool gk_texels_write_row(gk_texel_layout layout, gk_storage storage, const gk_bitmap *page,
                         int32_t y, uint8_t *out)
{
    const uint8_t *row = gk_bitmap_at(page, 0, y);
    size_t width = (size_t)page->width;
    if (page->channels == 4)
        return write_colors(layout, row, width, out);
    if (layout.bytes == 1)
        memcpy(out, row, width);
    else if (layout.bytes == 2)
        write_values(row, width, 2, storage.premultiply, out);
    else if (layout.bytes == 4)
        write_values(row, width, 4, storage.premultiply, out);
    return layout.bytes != 3;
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

gk_status gk_texels_refuse(gk_storage storage, gk_diag *diag, gk_place place)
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
