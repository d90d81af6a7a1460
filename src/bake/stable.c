/* Stable packing: keeping rectangles where the previous build put them. */
#include <stdlib.h>
#include <string.h>

#include "bake/job.h"
#include "bake/names.h"
#include "bake/previous.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/store.h"
#include "base/text.h"
#include "image/png/png.h"

typedef struct keeper {
    gk_job *job;
    gk_descriptor previous;
    gk_page_sizes pages;
    gk_arena arena;
    const char *obstacle; /* why it must pack afresh */
} keeper;

/* A descriptor gives one size for all pages, so unequal ones are measured. */
static gk_status measure_pages(keeper *k)
{
    const gk_recipe *recipe = k->job->recipe;
    size_t count = k->previous.pages.count;
    for (size_t i = 0; i < count; i++) {
        gk_size size = {k->previous.pages.items[i].width, k->previous.pages.items[i].height};
        const char *path =
            gk_output_path(&k->arena, recipe, gk_page_name(&k->arena, recipe, i, count));
        gk_mapping file = {0};
        if (!path || (count > 1 && !k->job->rules.equal_pages &&
                      gk_file_map(path, &(gk_diag){0}, GK_NOWHERE, &file) == GK_NO_MEMORY))
            return GK_NO_MEMORY;
        gk_size measured;
        if (file.size && gk_png_size(file.bytes, file.size, &measured))
            size = measured;
        gk_file_unmap(&file);
        GK_TRY(GK_PUSH(&k->pages, size));
    }
    return GK_OK;
}

static gk_status read_previous(keeper *k)
{
    gk_lock lock = gk_folder_lock(k->job->recipe->output_dir, false);
    gk_status status = gk_previous_load(k->job->recipe, &k->previous);
    if (status == GK_OK && k->previous.pages.count <= GK_MAX_PAGES)
        status = measure_pages(k);
    gk_folder_unlock(&lock);
    if (status == GK_BAD_INPUT || !k->pages.count)
        k->obstacle = "there is no previous descriptor that can be read";
    else if (k->previous.glyphs.count && k->job->links.count && k->previous.size != k->job->size)
        k->obstacle = "the previous descriptor is for another size";
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static bool is_on_some_page(int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < GK_MAX_SIDE && y < GK_MAX_SIDE;
}

static void keep_glyph(const keeper *k, const gk_item *item, gk_pack_rect *rect)
{
    const gk_job *job = k->job;
    const gk_glyph *old = gk_descriptor_glyph(&k->previous, item->id);
    int32_t lead = gk_job_lead(job), around = lead + job->recipe->extrude;
    if (!old || old->width != rect->width - around || old->height != rect->height - around ||
        !is_on_some_page(old->x, old->y))
        return;
    rect->fixed = true;
    rect->page = old->page;
    rect->layer = k->previous.packed && old->channels ? gk_lowest_bit((uint32_t)old->channels) : 0;
    rect->x = old->x - lead;
    rect->y = old->y - lead;
}

static void keep_frame(const keeper *k, const gk_item *item, gk_pack_rect *rect)
{
    const gk_frame *old =
        gk_descriptor_frame(&k->previous, gk_path_name(k->job->images.items[item->image].path));
    if (!old || old->width != item->sprite.bitmap.width ||
        old->height != item->sprite.bitmap.height || (old->rotated && !rect->may_rotate) ||
        !is_on_some_page(old->x, old->y))
        return;
    gk_size inset = gk_job_ink_inset(k->job, old->rotated);
    rect->fixed = true;
    rect->rotated = old->rotated;
    rect->page = old->page;
    rect->x = old->x - inset.width;
    rect->y = old->y - inset.height;
}

/* Glyphs that shared a rectangle may differ now, and then only the first keeps the place. */
static gk_status free_second_claims(const gk_job *job, size_t *kept)
{
    size_t slot_count = gk_hash_slots(job->rects.count);
    const gk_pack_rect **slots = gk_zeroed(slot_count, sizeof(const gk_pack_rect *));
    if (!slots)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < job->rects.count; i++) {
        gk_pack_rect *rect = &job->rects.items[i];
        int32_t corner[] = {rect->page, rect->layer, rect->x, rect->y};
        size_t slot = gk_hash(corner, sizeof corner) & (slot_count - 1);
        for (; rect->fixed && slots[slot]; slot = (slot + 1) & (slot_count - 1)) {
            const gk_pack_rect *other = slots[slot];
            rect->fixed = other->x != rect->x || other->y != rect->y || other->page != rect->page ||
                          other->layer != rect->layer;
        }
        if (rect->fixed) {
            slots[slot] = rect;
            ++*kept;
        }
    }
    free(slots);
    return GK_OK;
}

static gk_status pack_around_previous(keeper *k)
{
    gk_job *job = k->job;
    for (size_t i = 0; i < job->items.count; i++) {
        const gk_item *item = &job->items.items[i];
        if (item->rect != GK_NONE && !job->rects.items[item->rect].fixed)
            (item->id ? keep_glyph : keep_frame)(k, item, &job->rects.items[item->rect]);
    }
    size_t kept = 0;
    GK_TRY(free_second_claims(job, &kept));
    if (!kept) {
        k->obstacle = "no rectangle has the size that it had before";
        return GK_OK;
    }
    GK_TRY(
        gk_pack_around(&job->rules, &k->pages, job->rects.items, job->rects.count, &job->layout));
    if (job->layout.fault == GK_PACK_FIXED_DISALLOWED)
        k->obstacle = "the previous places do not satisfy today's settings";
    else if (job->layout.fault != GK_PACK_FITS)
        k->obstacle = "what is new does not fit around the previous places";
    return GK_OK;
}

static void release(gk_pack_rect *rects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        rects[i] =
            (gk_pack_rect){rects[i].width, rects[i].height, .may_rotate = rects[i].may_rotate};
}

/* The packer gives up at once when the area alone rules out one page fewer. */
static gk_status suggest_repacking(const gk_job *job)
{
    gk_pack_rules rules = job->rules;
    rules.max_pages = (int32_t)job->layout.pages.count - 1;
    if (!rules.max_pages)
        return GK_OK;
    gk_pack_rect *rects = gk_zeroed(job->rects.count, sizeof *rects);
    if (!rects)
        return GK_NO_MEMORY;
    memcpy(rects, job->rects.items, job->rects.count * sizeof *rects);
    release(rects, job->rects.count);
    gk_layout layout = {0};
    gk_status status = gk_pack(&rules, rects, job->rects.count, job->pool, &layout);
    if (status == GK_OK && layout.fault == GK_PACK_FITS)
        gk_note(job->diag, gk_recipe_place(job->recipe, "packing.stable"), "repack",
                "%s takes %zu pages; `glyphkiln build --repack` would fit it on %zu",
                job->recipe->name, job->layout.pages.count, layout.pages.count);
    free(layout.pages.items);
    free(rects);
    return status;
}

gk_status gk_job_pack_stably(gk_job *job)
{
    keeper k = {.job = job};
    gk_status status = read_previous(&k);
    if (status == GK_OK && !k.obstacle)
        status = pack_around_previous(&k);
    if (status == GK_OK && k.obstacle) {
        release(job->rects.items, job->rects.count);
        gk_note(job->diag, gk_recipe_place(job->recipe, "packing.stable"), "packed-afresh",
                "%s is packed afresh: %s", job->recipe->name, k.obstacle);
    } else if (status == GK_OK) {
        job->kept_previous = true;
        status = suggest_repacking(job);
    }
    gk_descriptor_free(&k.previous);
    gk_arena_free(&k.arena);
    free(k.pages.items);
    return status;
}
