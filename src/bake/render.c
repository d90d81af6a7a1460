/* Drawing every item as a sprite, on all cores. */
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "bake/job.h"
#include "base/limits.h"
#include "base/text.h"
#include "paint/paint.h"

/* Bounds are measured before hinting's rounding and trimming, and may be this much too large. */
enum { BOUNDS_SLACK = 2 };

typedef enum fault { DAMAGED, TOO_LARGE, TOO_MUCH, IN_COLOR } fault;

typedef struct easel {
    gk_painter *painter;
    gk_outline outline;
    bool failed; /* with what follows; a worker takes no task after its first failure */
    size_t item;
    fault fault;
    gk_size size;
} easel;

typedef struct renderer {
    gk_job *job;
    size_t items_in_a_task;
    easel *easels; /* by worker */
    gk_brush brush;
    bool is_field, is_styled, takes_color, has_gamma;
    uint8_t gamma[256];
    atomic_size_t texels;
} renderer;

static gk_status fail(easel *own, size_t item, fault why, gk_size size)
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

static gk_status paint(const renderer *r, easel *own, const gk_drawing *drawing, gk_sprite *sprite)
{
    const gk_recipe *recipe = r->job->recipe;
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
        /* A gradient lies across the line, so it must not move with a shifted glyph. */
        gk_brush brush = r->brush;
        brush.span_top -= drawing->shift_y;
        brush.span_bottom -= drawing->shift_y;
        const gk_outline *outline = drawing->has_outline ? &own->outline : NULL;
        return replace(sprite, gk_paint_style(own->painter, &brush, sprite, outline, &painted),
                       &painted);
    }
    if (bitmap->texels && bitmap->channels == 4)
        gk_paint_bleed(bitmap, (gk_color){255, 255, 255, 0});
    return GK_OK;
}

static gk_status draw_glyph(const renderer *r, int worker, size_t index)
{
    const gk_job *job = r->job;
    easel *own = &r->easels[worker];
    gk_item *item = &job->items.items[index];
    const gk_link *link = &job->links.items[item->link];
    bool wants_outline = r->is_field || (r->is_styled && job->recipe->antialias);
    gk_draw_request request = {
        .largest = {job->rules.max.width + BOUNDS_SLACK, job->rules.max.height + BOUNDS_SLACK},
        .wants_pixels = !r->is_field,
        .outline = wants_outline ? &own->outline : NULL,
    };
    gk_drawing drawing;
    own->outline.count = 0;
    gk_status status =
        gk_font_draw(link->font, worker, &link->forms.items[item->form], &request, &drawing);
    if (status != GK_OK)
        return status == GK_BAD_INPUT ? fail(own, index, DAMAGED, drawing.extent) : status;
    item->sprite = drawing.sprite;
    item->advance = drawing.advance;
    if (drawing.extent.width > request.largest.width ||
        drawing.extent.height > request.largest.height)
        return fail(own, index, TOO_LARGE, drawing.extent);
    if (item->sprite.bitmap.texels && item->sprite.bitmap.channels == 4 && !r->takes_color)
        return fail(own, index, IN_COLOR, drawing.extent);
    GK_TRY(paint(r, own, &drawing, &item->sprite));
    item->sprite.left += drawing.shift_x;
    item->sprite.top += drawing.shift_y;
    return GK_OK;
}

/* Its untrimmed box stands on the baseline. */
static void place_image(const gk_image *image, gk_item *item)
{
    item->sprite = image->sprite;
    item->sprite.left += image->entry->offset_x;
    item->sprite.top += image->entry->offset_y - image->source.height;
    item->advance = image->entry->has_advance ? image->entry->advance : image->source.width;
}

static gk_status draw_some(void *context, size_t task, int worker)
{
    renderer *r = context;
    const gk_job *job = r->job;
    easel *own = &r->easels[worker];
    if (!own->painter && !(own->painter = gk_painter_new()))
        return GK_NO_MEMORY;
    size_t first = task * r->items_in_a_task, texels = 0;
    for (size_t i = first; i < GK_MIN(first + r->items_in_a_task, job->items.count); i++) {
        gk_item *item = &job->items.items[i];
        if (item->image != GK_NONE)
            place_image(&job->images.items[item->image], item);
        else if (item->link == GK_NONE && item->is_space)
            item->advance = GK_MAX(job->links.count ? (job->size + 2) / 4 : (job->size + 1) / 2, 1);
        else if (item->link != GK_NONE && item->twin == GK_NONE)
            GK_TRY(draw_glyph(r, worker, i));
        const gk_bitmap *bitmap = &item->sprite.bitmap;
        item->hash = gk_hash(bitmap->texels, gk_bitmap_bytes(bitmap));
        texels += item->link != GK_NONE ? (size_t)bitmap->width * (size_t)bitmap->height : 0;
    }
    /* Only a font whose glyphs are far larger than its em gets past the estimate to here. */
    texels += atomic_fetch_add(&r->texels, texels);
    bool is_over = (double)texels > (double)GK_MAX_TEXELS * job->rules.layers;
    return is_over ? fail(own, first, TOO_MUCH, (gk_size){0}) : GK_OK;
}

static gk_status explain(renderer *r)
{
    gk_job *job = r->job;
    const easel *first = NULL;
    for (int i = 0; i < gk_pool_size(job->pool); i++)
        if (r->easels[i].failed && (!first || r->easels[i].item < first->item))
            first = &r->easels[i];
    if (!first)
        return GK_BAD_INPUT;
    if (first->fault == TOO_LARGE || first->fault == TOO_MUCH) {
        double share_drawn = (double)(first->item + 1) / (double)job->items.count;
        job->misfit =
            (gk_misfit){first->fault == TOO_LARGE ? GK_MISFIT_ITEM : GK_MISFIT_AREA, first->item,
                        first->size, (double)atomic_load(&r->texels) / share_drawn};
        return GK_OK;
    }
    const gk_item *item = &job->items.items[first->item];
    gk_located_text file = job->recipe->fonts.items[item->link].file;
    if (first->fault == DAMAGED)
        return gk_error(job->diag, file.place, "bad-font",
                        "%s is damaged: FreeType cannot draw %s; `exclude` leaves it out",
                        file.text, gk_char_label(item->id).text);
    return gk_error(job->diag, file.place, "colour-glyph",
                    "%s draws %s in colour, which %s; use plain `rgba` pages", file.text,
                    gk_char_label(item->id).text,
                    job->rules.layers > 1 ? "channel packing cannot hold"
                                          : "gray pages cannot hold");
}

static void prepare(renderer *r, gk_job *job)
{
    const gk_recipe *recipe = job->recipe;
    bool spans_line = recipe->style.span == GK_SPAN_LINE;
    r->job = job;
    r->items_in_a_task = job->size <= 128 ? 16 : 1;
    r->brush = (gk_brush){&recipe->style, spans_line ? -job->base : -job->cap_height,
                          spans_line ? job->line_height - job->base : 0, recipe->antialias};
    r->is_field = recipe->mode != GK_MODE_BITMAP;
    r->is_styled = !gk_style_is_plain(&recipe->style);
    r->takes_color = job->rules.layers == 1 && recipe->storage.pixels != GK_PIXELS_GRAY &&
                     recipe->storage.pixels != GK_PIXELS_GRAY_ALPHA;
    r->has_gamma = recipe->gamma != 1;
    for (int i = 0; r->has_gamma && i < 256; i++)
        r->gamma[i] = (uint8_t)lround(255 * pow(i / 255.0, 1 / recipe->gamma));
}

gk_status gk_job_render(gk_job *job)
{
    gk_job_drop_sprites(job);
    job->misfit = (gk_misfit){.kind = GK_FITS};
    GK_TRY(gk_job_estimate(job));
    if (job->misfit.kind != GK_FITS)
        return GK_OK;

    int workers = gk_pool_size(job->pool);
    renderer r = {.easels = gk_zeroed((size_t)workers, sizeof *r.easels)};
    if (!r.easels)
        return GK_NO_MEMORY;
    prepare(&r, job);
    size_t tasks = (job->items.count + r.items_in_a_task - 1) / r.items_in_a_task;
    gk_status status = gk_pool_run(gk_build_pool(job->build, "drawing"), tasks, draw_some, &r);
    if (status == GK_BAD_INPUT)
        status = explain(&r);
    for (size_t i = 0; i < job->items.count; i++) {
        gk_item *item = &job->items.items[i];
        if (item->twin != GK_NONE) {
            const gk_item *twin = &job->items.items[item->twin];
            item->sprite = twin->sprite;
            item->advance = twin->advance;
            item->hash = twin->hash;
        }
    }
    for (int i = 0; i < workers; i++) {
        gk_painter_free(r.easels[i].painter);
        free(r.easels[i].outline.items);
    }
    free(r.easels);
    return status;
}
