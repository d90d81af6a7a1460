/* A picture of a packing: its pages side by side, and each rectangle in a color of its size. */
#include "tools/packing_picture.h"

#include <string.h>

#include "base/limits.h"

enum { GAP = 8, MOST_TEXELS = 1 << 26 };

static const gk_color free_color = {24, 24, 28, 255};
static const gk_color rect_colors[] = {
    {240, 170, 90, 255},  {120, 180, 230, 255}, {140, 205, 140, 255}, {235, 130, 130, 255},
    {190, 160, 225, 255}, {235, 215, 110, 255}, {110, 205, 200, 255},
};

/* Pages stand in rows of cells. All sizes are in texels of the picture. */
typedef struct canvas {
    gk_bitmap *picture;
    gk_size cell; /* holds any page, and a gap */
    int32_t columns, shrink;
} canvas;

/* Clipped to the picture, since shrinking rounds. */
static void fill(const canvas *on, int32_t left, int32_t top, gk_size size, gk_color color)
{
    for (int32_t y = top; y < GK_MIN(top + size.height, on->picture->height); y++)
        for (int32_t x = left; x < GK_MIN(left + size.width, on->picture->width); x++)
            memcpy(gk_bitmap_at(on->picture, x, y), &color, sizeof color);
}

static int32_t shrunk(const canvas *on, int32_t length)
{
    return (length + on->shrink - 1) / on->shrink;
}

static void draw_box(const canvas *on, const gk_placement *box, gk_color edge, gk_color inside)
{
    int32_t x = shrunk(on, box->x), y = shrunk(on, box->y);
    gk_size size = {shrunk(on, box->x + box->width) - x, shrunk(on, box->y + box->height) - y};
    x += box->page % on->columns * on->cell.width;
    y += box->page / on->columns * on->cell.height;
    fill(on, x, y, size, edge);
    fill(on, x + 1, y + 1, (gk_size){size.width - 2, size.height - 2}, inside);
}

static gk_color darker(gk_color color)
{
    return (gk_color){color.red * 2 / 3, color.green * 2 / 3, color.blue * 2 / 3, color.alpha};
}

/* Chooses the columns and the shrink, and returns the picture's size. */
static gk_size plan_canvas(const gk_packer *packer, canvas *on)
{
    gk_size largest = {1, 1};
    int32_t count = (int32_t)gk_packer_page_count(packer);
    for (int32_t i = 0; i < count; i++) {
        largest.width = GK_MAX(largest.width, gk_packer_page(packer, (size_t)i)->width);
        largest.height = GK_MAX(largest.height, gk_packer_page(packer, (size_t)i)->height);
    }
    on->columns = 1;
    while (on->columns * on->columns < count)
        on->columns++;
    int32_t rows = GK_MAX((count + on->columns - 1) / on->columns, 1);
    for (on->shrink = 1;; on->shrink *= 2) {
        on->cell = (gk_size){shrunk(on, largest.width) + GAP, shrunk(on, largest.height) + GAP};
        gk_size size = {on->columns * on->cell.width - GAP, rows * on->cell.height - GAP};
        if (GK_MAX(size.width, size.height) <= GK_MAX_SIDE &&
            size.width * size.height <= MOST_TEXELS)
            return size;
    }
}

gk_status gk_draw_packing(const gk_packer *packer, gk_bitmap *picture, int32_t *shrink)
{
    canvas on = {.picture = picture};
    gk_size size = plan_canvas(packer, &on);
    *shrink = on.shrink;
    GK_TRY(gk_bitmap_init(picture, size.width, size.height, 4));
    const gk_page *page;
    for (int32_t i = 0; (page = gk_packer_page(packer, (size_t)i)); i++)
        draw_box(&on, &(gk_placement){.page = i, .width = page->width, .height = page->height},
                 free_color, free_color);
    const gk_placement *rect;
    for (size_t i = 0; (rect = gk_packer_placement(packer, i)); i++) {
        gk_color color =
            rect_colors[(size_t)(rect->width * 3 + rect->height) % GK_COUNT(rect_colors)];
        draw_box(&on, rect, darker(color), color);
    }
    return GK_OK;
}
