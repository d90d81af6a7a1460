/* Loading the images of a style's paints. */
#include "bake/choose/tiles.h"

#include "bake/choose/images.h"
#include "base/limits.h"
#include "image/image.h"
#include "paint/paint.h"

static gk_status resize_tile(gk_size size, bool antialias, gk_bitmap *tile)
{
    gk_painter *painter = gk_painter_new();
    if (!painter)
        return GK_NO_MEMORY;
    gk_bitmap source = *tile;
    gk_status status = gk_paint_resize(painter, &source, size,
                                       antialias ? GK_RESIZE_TILE : GK_RESIZE_PIXELS, tile);
    gk_bitmap_free(&source);
    gk_painter_free(painter);
    return status;
}

static gk_status load_tile(const gk_finder *finder, const gk_recipe *recipe, const gk_paint *paint,
                           gk_bitmap *tile)
{
    gk_located_text file = paint->image;
    double scale = paint->is_made_to_scale ? 1 : recipe->scale;
    GK_TRY(gk_inputs_add_file(finder->inputs, file.text));
    gk_size size;
    /* A file with no header that can be read is refused below, with the reason. */
    if (gk_image_file_size(file.text, &size) &&
        GK_MAX(size.width, size.height) * GK_MAX(scale, 1) > GK_MAX_TILE_SIDE)
        return gk_error(finder->diag, file.place, "limit",
                        "%s is %dx%d, which%s is over the limit of %d for a side of a paint's "
                        "image; use a smaller one",
                        file.text, size.width, size.height, scale > 1 ? " at this scale" : "",
                        GK_MAX_TILE_SIDE);
    GK_TRY(gk_read_image_file(file.text, file.place, finder->diag, tile));
    size = gk_scaled_size((gk_size){tile->width, tile->height}, scale);
    return scale == 1 ? GK_OK : resize_tile(size, recipe->antialias, tile);
}

gk_status gk_tiles_load(const gk_finder *finder, const gk_recipe *recipe, gk_tiles *tiles)
{
    *tiles = (gk_tiles){0};
    for (size_t number = 0; number < GK_PAINTS && recipe->fonts.count; number++) {
        const gk_paint *paint = gk_style_paint(&recipe->style, number);
        if (paint->image.text)
            GK_TRY(load_tile(finder, recipe, paint, &tiles->by_paint[number]));
    }
    return GK_OK;
}

void gk_tiles_free(gk_tiles *tiles)
{
    for (size_t number = 0; number < GK_PAINTS; number++)
        gk_bitmap_free(&tiles->by_paint[number]);
}
