/* Drawing every item as a sprite, on all cores. */
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "bake/draw/steps.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/maths.h"
#include "paint/paint.h"

/* Bounds are measured before hinting's rounding and trimming, and may be this much too large. */
enum { BOUNDS_SLACK = 2 };

/* Glyphs are drawn roughly in the order of their font's file, so what was read is seldom read
 * again. After this many, its memory is given back. */
enum { GLYPHS_BETWEEN_RESTS = 2048 };

typedef enum fault { DAMAGED, TOO_LARGE, TOO_MUCH, IN_COLOR } fault;

typedef struct render_worker {
    gk_painter *painter;
    gk_outline outline;
    bool failed; /* the next fields say how; a worker stops at its first failure */
    size_t item;
    fault fault;
    gk_size size;
} render_worker;

typedef struct renderer {
    const gk_content *content;
    const gk_recipe *recipe;
    gk_line line;
    const gk_drawn_image *images;
    gk_drawn_item *drawn; /* by item */
    gk_bulk *bulk;
    const gk_font_cache *fonts;
    size_t items_in_a_task;
    render_worker *workers; /* by worker */
    gk_brush brush;
    bool is_field, is_styled, takes_color, has_gamma, only_advances;
    uint8_t gamma[256];
    _Atomic(uint64_t) texels;
} renderer;

static gk_status fail(render_worker *own, size_t item, fault why, gk_size size)
{
    own->failed = true;
    own->item = item;
    own->fault = why;
    own->size = size;
    return GK_BAD_INPUT;
}

static gk_status replace(gk_sprite *sprite, gk_status status, const gk_sprite *painted)
{
    gk_bitmap_free(&sprite->bitmap);
    *sprite = *painted;
    return status;
}

static gk_sides reach_past(const gk_sprite *bare, const gk_sprite *styled)
{
    int32_t up = bare->top - styled->top, left = bare->left - styled->left;
    return (gk_sides){up, styled->bitmap.width - bare->bitmap.width - left,
                      styled->bitmap.height - bare->bitmap.height - up, left};
}

static gk_status paint(const renderer *r, render_worker *own, const gk_drawing *drawing,
                       gk_drawn_item *item)
{
    const gk_recipe *recipe = r->recipe;
    gk_sprite *sprite = &item->sprite;
    gk_sprite painted = {0};
    if (r->is_field)
        return replace(sprite,
                       gk_paint_field(own->painter, recipe->mode, recipe->distance_range,
                                      &own->outline, &painted),
                       &painted);
    if (sprite->bitmap.texels && drawing->scale != 1)
        GK_TRY(replace(sprite, gk_paint_resample(own->painter, sprite, drawing->scale, &painted),
                       &painted));
    gk_bitmap *bitmap = &sprite->bitmap;
    if (bitmap->texels && r->has_gamma && bitmap->channels == 1) {
        for (size_t i = 0, count = gk_bitmap_bytes(bitmap); i < count; i++)
            bitmap->texels[i] = r->gamma[bitmap->texels[i]];
        gk_sprite_trim(sprite);
    }
    if (bitmap->texels && r->is_styled) {
        gk_brush brush = r->brush;
        brush.shift = (gk_offset){drawing->shift_x, drawing->shift_y};
        const gk_outline *outline = drawing->has_outline ? &own->outline : NULL;
        gk_status status = gk_paint_style(own->painter, &brush, sprite, outline, &painted);
        item->reach = reach_past(sprite, &painted);
        return replace(sprite, status, &painted);
    }
    if (bitmap->texels && bitmap->channels == 4)
        gk_paint_bleed(bitmap, (gk_color){255, 255, 255, 0});
    return GK_OK;
}

static gk_status draw_glyph(const renderer *r, int worker, size_t index)
{
    render_worker *own = &r->workers[worker];
    const gk_item *source = &r->content->items.list.items[index];
    gk_drawn_item *item = &r->drawn[index];
    gk_font *font = r->content->chain.fonts.items[source->font].font;
    gk_size page = r->recipe->packing.max;
    bool wants_outline = r->is_field || (r->is_styled && r->recipe->antialias);
    gk_draw_request request = {
        .largest = {page.width + BOUNDS_SLACK, page.height + BOUNDS_SLACK},
        .wants_pixels = !r->is_field,
        .outline = wants_outline ? &own->outline : NULL,
    };
    if (r->only_advances)
        request = (gk_draw_request){0};
    gk_drawing drawing;
    own->outline.count = 0;
    gk_status status =
        gk_font_draw(font, worker, gk_item_glyph(&r->content->items, source), &request, &drawing);
    if (status != GK_OK)
        return status == GK_BAD_INPUT ? fail(own, index, DAMAGED, drawing.extent) : status;
    item->sprite = drawing.sprite;
    item->advance = drawing.advance;
    if (r->only_advances)
        return GK_OK;
    item->advance_fraction = drawing.advance_fraction;
    if (drawing.extent.width > request.largest.width ||
        drawing.extent.height > request.largest.height)
        return fail(own, index, TOO_LARGE, drawing.extent);
    if (item->sprite.bitmap.texels && item->sprite.bitmap.channels == 4 && !r->takes_color)
        return fail(own, index, IN_COLOR, drawing.extent);
    GK_TRY(paint(r, own, &drawing, item));
    item->sprite.left += drawing.shift_x;
    item->sprite.top += drawing.shift_y;
    return GK_OK;
}

/* Moves the texels of a glyph that was drawn with this status to the bulk, or frees them. */
static gk_status keep_texels(const renderer *r, size_t index, gk_status status)
{
    gk_bitmap *bitmap = &r->drawn[index].sprite.bitmap, own = *bitmap;
    bitmap->texels = NULL;
    if (status == GK_OK && own.texels) {
        size_t more = r->content->items.list.count - index - 1;
        bitmap->texels = gk_bulk_copy(r->bulk, own.texels, gk_bitmap_bytes(&own), more);
        status = bitmap->texels ? GK_OK : GK_NO_MEMORY;
    }
    gk_bitmap_free(&own);
    return status;
}

/* Its untrimmed box stands on the baseline. */
static void place_image(const gk_image_entry *entry, const gk_drawn_image *image,
                        gk_drawn_item *item)
{
    item->sprite = image->sprite;
    item->sprite.left += entry->offset_x;
    item->sprite.top += entry->offset_y - image->source.height;
    item->advance = entry->has_advance ? entry->advance : image->source.width;
}

/* For a space that no font has. */
static int32_t space_advance(const renderer *r)
{
    int32_t size = r->line.size;
    return GK_MAX(r->recipe->fonts.count ? (size + 2) / 4 : (size + 1) / 2, 1);
}

static gk_status draw_some(void *context, size_t task, int worker)
{
    renderer *r = context;
    const gk_content *content = r->content;
    render_worker *own = &r->workers[worker];
    if (!own->painter && !(own->painter = gk_painter_new()))
        return GK_NO_MEMORY;
    size_t first = task * r->items_in_a_task;
    if (first && first % GLYPHS_BETWEEN_RESTS == 0)
        gk_font_cache_rest(r->fonts);
    uint64_t texels = 0;
    for (size_t i = first; i < GK_MIN(first + r->items_in_a_task, content->items.list.count); i++) {
        const gk_item *item = &content->items.list.items[i];
        gk_drawn_item *drawn = &r->drawn[i];
        if (item->image != GK_NONE)
            place_image(content->images.items[item->image].entry, &r->images[item->image], drawn);
        else if (item->font == GK_NONE && item->is_space)
            drawn->advance = space_advance(r);
        else if (gk_item_needs_drawing(item))
            GK_TRY(keep_texels(r, i, draw_glyph(r, worker, i)));
        const gk_bitmap *bitmap = &drawn->sprite.bitmap;
        drawn->hash = gk_hash(bitmap->texels, gk_bitmap_bytes(bitmap));
        texels += item->font != GK_NONE ? (uint64_t)bitmap->width * (uint64_t)bitmap->height : 0;
    }
    /* Only a font whose glyphs are far larger than its em can pass the estimate and still be too
     * large. */
    texels += atomic_fetch_add(&r->texels, texels);
    bool is_over = (double)texels > (double)GK_MAX_TEXELS * r->recipe->packing.layers;
    return is_over ? fail(own, first, TOO_MUCH, (gk_size){0}) : GK_OK;
}

/* Turns the failure of the earliest item into an error, or into a lack of room. */
static gk_status explain(renderer *r, int worker_count, gk_diag *diag, gk_no_room *no_room)
{
    const render_worker *first = NULL;
    for (int i = 0; i < worker_count; i++)
        if (r->workers[i].failed && (!first || r->workers[i].item < first->item))
            first = &r->workers[i];
    if (!first)
        return GK_BAD_INPUT;
    const gk_items *items = &r->content->items;
    if (first->fault == TOO_LARGE || first->fault == TOO_MUCH) {
        *no_room = (gk_no_room){first->fault == TOO_LARGE ? GK_NO_ROOM_ITEM : GK_NO_ROOM_AREA,
                                first->item, first->size};
        return GK_OK;
    }
    const gk_item *item = &items->list.items[first->item];
    gk_located_text file = r->recipe->fonts.items[item->font].file;
    if (first->fault == DAMAGED)
        return gk_error(diag, file.place, "bad-font",
                        "%s is damaged: FreeType cannot draw %s; `exclude` leaves it out",
                        file.text, gk_char_label(item->id).text);
    return gk_error(diag, file.place, "colour-glyph",
                    "%s draws %s in colour, which %s; use plain `rgba` pages", file.text,
                    gk_char_label(item->id).text,
                    r->recipe->packing.layers > 1                 ? "channel packing cannot hold"
                    : r->recipe->storage.blocks == GK_BLOCKS_ETC2 ? "etc2 pages cannot hold"
                                                                  : "gray pages cannot hold");
}

/* Moves a shaped item from where its glyph was drawn to its own place. */
static void place_shaped(const gk_content *content, const gk_item *item, gk_drawn_item *drawn)
{
    const gk_items *items = &content->items;
    const gk_font *font = content->chain.fonts.items[item->font].font;
    const gk_item *source = item->same_as == GK_NONE ? item : &items->list.items[item->same_as];
    gk_glyph_move from = gk_font_shift_of(font, gk_item_glyph(items, source));
    gk_glyph_move to = gk_font_place_shaped(font, &item->shaped->shape);
    if (item->shaped->shape.from_base && !item->shaped->joins)
        to.right -= content->recipe->letter_spacing;
    drawn->sprite.left += to.right - from.right;
    drawn->sprite.top += to.down - from.down;
    drawn->advance = to.advance;
    drawn->advance_fraction = to.advance_fraction;
}

static void fill_in_repeats(const gk_content *content, gk_drawn_item *drawn)
{
    const gk_item *list = content->items.list.items;
    for (size_t i = 0; i < content->items.list.count; i++)
        if (list[i].same_as != GK_NONE)
            drawn[i] = drawn[list[i].same_as];
    for (size_t i = 0; i < content->items.list.count; i++)
        if (list[i].shaped)
            place_shaped(content, &list[i], &drawn[i]);
}

static void prepare(renderer *r)
{
    const gk_recipe *recipe = r->recipe;
    r->items_in_a_task = r->line.size <= 128 ? 16 : 1;
    r->brush = (gk_brush){
        .style = &recipe->style,
        .spans = {[GK_SPAN_CAPS] = {-r->line.cap_height, 0},
                  [GK_SPAN_LINE] = {-r->line.base, r->line.height - r->line.base}},
        .antialias = recipe->antialias,
        .tiles = r->content->tiles.by_paint,
    };
    r->is_field = recipe->mode != GK_MODE_BITMAP;
    r->is_styled = !gk_style_is_plain(&recipe->style);
    r->takes_color = recipe->packing.layers == 1 && recipe->storage.pixels != GK_PIXELS_GRAY &&
                     recipe->storage.pixels != GK_PIXELS_GRAY_ALPHA &&
                     recipe->storage.blocks != GK_BLOCKS_ETC2;
    r->has_gamma = recipe->gamma != 1;
    for (int i = 0; r->has_gamma && i < 256; i++)
        r->gamma[i] = (uint8_t)lround(255 * gk_pow(i / 255.0, 1 / recipe->gamma));
}

gk_status gk_draw_sprites(const gk_bake_context *context, bool only_advances, gk_drawn *drawn)
{
    const gk_content *content = drawn->content;
    gk_drawn_item *items = drawn->items;
    int worker_count = gk_pool_size(context->pool);
    renderer r = {content, content->recipe, drawn->line, .images = drawn->images, .drawn = items};
    r.workers = gk_zeroed((size_t)worker_count, sizeof *r.workers);
    if (!r.workers)
        return GK_NO_MEMORY;
    r.bulk = drawn->texels;
    r.fonts = context->fonts;
    r.only_advances = only_advances;
    prepare(&r);
    size_t count = content->items.list.count;
    size_t tasks = (count + r.items_in_a_task - 1) / r.items_in_a_task;
    gk_status status =
        gk_pool_run(gk_pool_in_stage(context->pool, "drawing"), tasks, draw_some, &r);
    if (status == GK_BAD_INPUT)
        status = explain(&r, worker_count, context->diag, &drawn->no_room);
    fill_in_repeats(content, items);
    for (int i = 0; i < worker_count; i++) {
        gk_painter_free(r.workers[i].painter);
        free(r.workers[i].outline.items);
    }
    free(r.workers);
    return status;
}
