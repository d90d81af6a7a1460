/* Pictures in memory. */
#include "model/bitmap.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

gk_status gk_bitmap_init(gk_bitmap *bitmap, int32_t width, int32_t height, int32_t channels)
{
    *bitmap = (gk_bitmap){.channels = channels};
    if (width <= 0 || height <= 0)
        return GK_OK;
    if ((size_t)width > SIZE_MAX / (size_t)height)
        return GK_NO_MEMORY;
    bitmap->texels = calloc((size_t)width * (size_t)height, (size_t)channels);
    if (!bitmap->texels)
        return GK_NO_MEMORY;
    bitmap->width = width;
    bitmap->height = height;
    return GK_OK;
}

void gk_bitmap_free(gk_bitmap *bitmap)
{
    free(bitmap->texels);
    *bitmap = (gk_bitmap){.channels = bitmap->channels};
}

/* Whether `count` texels from (x, y) are clear, stepping by `stride` texels. */
static bool is_clear(const gk_bitmap *bitmap, int32_t x, int32_t y, int32_t count, int32_t stride)
{
    const uint8_t *alpha = gk_bitmap_at(bitmap, x, y) + bitmap->channels - 1;
    size_t step = (size_t)stride * (size_t)bitmap->channels;
    for (size_t i = 0; i < (size_t)count; i++)
        if (alpha[i * step])
            return false;
    return true;
}

void gk_sprite_trim(gk_sprite *sprite)
{
    gk_bitmap *bitmap = &sprite->bitmap;
    int32_t left = 0, top = 0, right = bitmap->width, bottom = bitmap->height;
    while (top < bottom && is_clear(bitmap, 0, top, right, 1))
        top++;
    if (top == bottom) {
        gk_bitmap_free(bitmap);
        sprite->left = sprite->top = 0;
        return;
    }
    while (is_clear(bitmap, 0, bottom - 1, right, 1))
        bottom--;
    while (is_clear(bitmap, left, top, bottom - top, bitmap->width))
        left++;
    while (is_clear(bitmap, right - 1, top, bottom - top, bitmap->width))
        right--;

    size_t row_bytes = (size_t)(right - left) * (size_t)bitmap->channels;
    if (top > 0 || right - left < bitmap->width)
        for (int32_t y = top; y < bottom; y++)
            memmove(bitmap->texels + (size_t)(y - top) * row_bytes, gk_bitmap_at(bitmap, left, y),
                    row_bytes);
    bitmap->width = right - left;
    bitmap->height = bottom - top;
    sprite->left += left;
    sprite->top += top;
}

bool gk_color_parse(const char *text, gk_color *color)
{
    if (*text++ != '#')
        return false;
    size_t length = strlen(text), digits = length == 3 ? 1 : 2;
    if (length != 3 && length != 6 && length != 8)
        return false;
    uint8_t parts[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < length / digits; i++) {
        int high = gk_hex_digit(text[i * digits]),
            low = gk_hex_digit(text[i * digits + digits - 1]);
        if (high < 0 || low < 0)
            return false;
        parts[i] = (uint8_t)(high * 16 + low);
    }
    *color = (gk_color){parts[0], parts[1], parts[2], parts[3]};
    return true;
}
