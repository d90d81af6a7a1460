/* Drawing the images at their size in the atlas, and as distance fields. */
#include <stdlib.h>
#include <string.h>

#include "bake/draw/steps.h"
#include "bake/rules.h"
#include "model/scale.h"
#include "paint/paint.h"

/* A field is traced from a picture of at most this many samples to a texel, each way. */
enum { FIELD_SAMPLES = 4 };

gk_size gk_image_size_at(const gk_content *content, const gk_image *image, int32_t size)
{
    gk_image_height height = image->entry->height;
    if (height.value <= 0)
        return gk_scaled_size(image->source,
                              image->entry->is_made_to_scale ? 1 : content->recipe->scale);
    double em = height.is_in_ems ? gk_chain_em(&content->chain, size) : 1;
    /* A height past the largest page is refused later, so it need not be exact. */
    int32_t pixels = gk_scale_whole(1, GK_CLAMP(height.value * em, 1, 2 * GK_MAX_SIDE));
    return gk_scaled_size(image->source, (double)pixels / image->source.height);
}

static bool is_redrawn(const gk_drawn *drawn, size_t index)
{
    const gk_image *image = &drawn->content->images.items[index];
    gk_size size = drawn->images[index].source;
    return image->sprite.bitmap.texels &&
           (size.width != image->source.width || size.height != image->source.height ||
            gk_makes_field_of(drawn->content->recipe, image->entry));
}

/* Stretches an image with its clear borders, so that the ink keeps its place in the box. */
static gk_status resize(gk_painter *painter, const gk_image *image, gk_size size, gk_resizing how,
                        gk_sprite *out)
{
    const gk_sprite *ink = &image->sprite;
    gk_bitmap whole;
    GK_TRY(gk_bitmap_init(&whole, image->source.width, image->source.height, 4));
    for (int32_t y = 0; y < ink->bitmap.height; y++)
        memcpy(gk_bitmap_at(&whole, ink->left, ink->top + y), gk_bitmap_at(&ink->bitmap, 0, y),
               4 * (size_t)ink->bitmap.width);
    gk_status status = gk_paint_resize(painter, &whole, size, how, &out->bitmap);
    gk_bitmap_free(&whole);
    return status;
}

static gk_status draw_picture(gk_painter *painter, const gk_recipe *recipe, const gk_image *image,
                              gk_drawn_image *out)
{
    GK_TRY(resize(painter, image, out->source,
                  recipe->antialias ? GK_RESIZE_PICTURE : GK_RESIZE_PIXELS, &out->sprite));
    if (image->entry->trim)
        gk_sprite_trim(&out->sprite);
    gk_paint_bleed(&out->sprite.bitmap, (gk_color){255, 255, 255, 0});
    return GK_OK;
}

static gk_status draw_field(gk_painter *painter, const gk_recipe *recipe, const gk_image *image,
                            gk_drawn_image *out)
{
    gk_size most = gk_scaled_size(out->source, FIELD_SAMPLES);
    bool is_reduced = image->source.height > most.height;
    double scale = (double)out->source.height / (is_reduced ? most : image->source).height;
    gk_sprite reduced = {0};
    gk_status status =
        is_reduced ? resize(painter, image, most, GK_RESIZE_PICTURE, &reduced) : GK_OK;
    if (status == GK_OK)
        status = gk_paint_image_field(painter, recipe->mode, recipe->distance_range,
                                      is_reduced ? &reduced : &image->sprite, scale, &out->sprite);
    gk_bitmap_free(&reduced.bitmap);
    return status;
}

typedef struct image_tasks {
    const gk_drawn *drawn;
    bool *is_too_detailed; /* by image */
} image_tasks;

static gk_status redraw(void *context, size_t index, int worker)
{
    (void)worker;
    const image_tasks *tasks = context;
    const gk_content *content = tasks->drawn->content;
    const gk_image *image = &content->images.items[index];
    gk_drawn_image *out = &tasks->drawn->images[index];
    if (!out->owns_texels)
        return GK_OK;
    gk_painter *painter = gk_painter_new();
    if (!painter)
        return GK_NO_MEMORY;
    gk_status status = gk_makes_field_of(content->recipe, image->entry)
                           ? draw_field(painter, content->recipe, image, out)
                           : draw_picture(painter, content->recipe, image, out);
    gk_painter_free(painter);
    tasks->is_too_detailed[index] = status == GK_BAD_INPUT;
    return status == GK_BAD_INPUT ? GK_OK : status;
}

static gk_status redraw_all(const gk_bake_context *context, const gk_drawn *drawn)
{
    const gk_images *images = &drawn->content->images;
    image_tasks tasks = {drawn, gk_zeroed(images->count, sizeof(bool))};
    if (!tasks.is_too_detailed)
        return GK_NO_MEMORY;
    gk_status status =
        gk_pool_run(gk_pool_in_stage(context->pool, "drawing"), images->count, redraw, &tasks);
    for (size_t i = 0; i < images->count && status == GK_OK; i++)
        if (tasks.is_too_detailed[i])
            status = gk_error(context->diag, images->items[i].entry->file.place, "limit",
                              "the alpha of %s has too much fine detail for a distance field; "
                              "give it a lower `height`, or use `field: false`",
                              images->items[i].path);
    free(tasks.is_too_detailed);
    return status;
}

/* Marks the images that need drawing, unless their sizes alone show that there is no room. Returns
 * whether there are any to draw. */
static bool choose_redrawn(gk_drawn *drawn)
{
    const gk_content *content = drawn->content;
    gk_size page = content->recipe->packing.max;
    double area = 0;
    for (size_t i = 0; i < content->items.list.count; i++) {
        int32_t number = content->items.list.items[i].image;
        if (number == GK_NONE || drawn->images[number].owns_texels ||
            !is_redrawn(drawn, (size_t)number))
            continue;
        const gk_image *image = &content->images.items[number];
        gk_size whole = drawn->images[number].source;
        gk_size ink = {image->sprite.bitmap.width, image->sprite.bitmap.height};
        ink = gk_scaled_size(ink, (double)whole.height / image->source.height);
        bool is_past_limit = GK_MAX(whole.width, whole.height) > GK_MAX_SIDE;
        if (is_past_limit || GK_MAX(ink.width, ink.height) > GK_MAX(page.width, page.height)) {
            drawn->no_room = (gk_no_room){GK_NO_ROOM_ITEM, i, .size = is_past_limit ? whole : ink};
            return false;
        }
        area += (double)ink.width * ink.height;
        drawn->images[number] = (gk_drawn_image){whole, .owns_texels = true};
    }
    if (area > fmax(gk_texel_budget(content->recipe), GK_SMALL_ATLAS_TEXELS))
        drawn->no_room = (gk_no_room){.kind = GK_NO_ROOM_AREA};
    return area > 0 && drawn->no_room.kind == GK_FITS;
}

gk_status gk_draw_images(const gk_bake_context *context, gk_drawn *drawn)
{
    const gk_content *content = drawn->content;
    for (size_t i = 0; i < content->images.count; i++) {
        const gk_image *image = &content->images.items[i];
        drawn->images[i] = (gk_drawn_image){gk_image_size_at(content, image, drawn->line.size),
                                            .sprite = image->sprite};
    }
    return choose_redrawn(drawn) ? redraw_all(context, drawn) : GK_OK;
}
