/* Colors clear texels, which bilinear filtering mixes into the edge of the ink. */
#include "paint/lanes.h"
#include "paint/paint.h"

/* Sums the texels at one x in three rows: each color times its alpha, and the alphas. */
static inline gk_f32x4 weigh_column(const uint8_t *const rows[3], int32_t x)
{
    gk_f32x4 sum = {0};
    size_t alpha = 4 * (size_t)x + 3;
    if (!(rows[0][alpha] | rows[1][alpha] | rows[2][alpha]))
        return sum;
    for (int i = 0; i < 3; i++) {
        gk_f32x4 texel = gk_f32x4_from_bytes(rows[i] + 4 * (size_t)x);
        sum += gk_f32x4_pick((gk_i32x4){-1, -1, -1, 0}, texel, gk_f32x4_all(1)) * texel[3];
    }
    return sum;
}

void gk_paint_bleed(gk_bitmap *bitmap, gk_color rest)
{
    int32_t width = bitmap->width, height = bitmap->height;
    for (int32_t y = 0; y < height; y++) {
        uint8_t *row = gk_bitmap_at(bitmap, 0, y);
        /* At the border a row or column counts twice, in place of the one that is missing. */
        const uint8_t *const rows[3] = {gk_bitmap_at(bitmap, 0, GK_MAX(y - 1, 0)), row,
                                        gk_bitmap_at(bitmap, 0, GK_MIN(y + 1, height - 1))};
        for (int32_t x = 0; x < width; x++) {
            if (row[4 * (size_t)x + 3] != 0)
                continue;
            gk_f32x4 left = weigh_column(rows, GK_MAX(x - 1, 0)), middle = weigh_column(rows, x);
            for (; x < width && row[4 * (size_t)x + 3] == 0; x++) {
                gk_f32x4 right = weigh_column(rows, GK_MIN(x + 1, width - 1));
                gk_f32x4 sum = left + middle + right;
                gk_i32x4 mean = {rest.red, rest.green, rest.blue, 0};
                if (sum[3] > 0)
                    mean = gk_f32x4_round(sum / sum[3]);
                for (int i = 0; i < 3; i++)
                    row[4 * (size_t)x + (size_t)i] = (uint8_t)mean[i];
                left = middle;
                middle = right;
            }
        }
    }
}
