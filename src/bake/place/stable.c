/* Stable packing: keeping rectangles where the previous build put them. */
#include "bake/place/stable.h"

#include <stdlib.h>

#include "bake/rules.h"
#include "base/hash.h"
#include "base/path.h"

static bool is_on_some_page(int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < GK_MAX_SIDE && y < GK_MAX_SIDE;
}

static void keep_glyph(const gk_recipe *recipe, const gk_descriptor *previous, uint32_t id,
                       gk_pack_rect *rect)
{
    const gk_glyph *old = gk_descriptor_glyph(previous, id);
    int32_t margin = gk_rect_margin(recipe);
    if (!old || old->width != rect->width - margin || old->height != rect->height - margin ||
        !is_on_some_page(old->x, old->y))
        return;
    rect->fixed = true;
    rect->page = old->page;
    rect->layer = previous->packed && old->channels ? gk_lowest_bit((uint32_t)old->channels) : 0;
    rect->x = old->x - gk_rect_inset(recipe);
    rect->y = old->y - gk_rect_inset(recipe);
}

static void keep_frame(const gk_drawn *drawn, const gk_descriptor *previous, int32_t image,
                       gk_pack_rect *rect)
{
    const gk_recipe *recipe = drawn->content->recipe;
    const gk_bitmap *bitmap = &drawn->images[image].sprite.bitmap;
    const gk_frame *old =
        gk_descriptor_frame(previous, gk_path_name(drawn->content->images.items[image].path));
    if (!old || old->width != bitmap->width || old->height != bitmap->height ||
        (old->rotated && !rect->may_rotate) || !is_on_some_page(old->x, old->y))
        return;
    gk_size inset = gk_ink_inset(recipe, old->rotated);
    rect->fixed = true;
    rect->rotated = old->rotated;
    rect->page = old->page;
    rect->x = old->x - inset.width;
    rect->y = old->y - inset.height;
}

static void keep_places(const gk_drawn *drawn, const gk_descriptor *previous, gk_pack_rect *rects)
{
    const gk_content *content = drawn->content;
    for (size_t i = 0; i < content->items.list.count; i++) {
        const gk_item *item = &content->items.list.items[i];
        int32_t rect = drawn->items[i].rect;
        if (rect == GK_NONE || rects[rect].fixed)
            continue;
        if (item->id != GK_FRAME_ID)
            keep_glyph(content->recipe, previous, item->id, &rects[rect]);
        else
            keep_frame(drawn, previous, item->image, &rects[rect]);
    }
}

/* Glyphs that shared a rectangle may differ now, and then only the first keeps the place. */
static gk_status release_shared_places(gk_pack_rect *rects, size_t count, size_t *kept)
{
    size_t slot_count = gk_hash_slots(count);
    const gk_pack_rect **slots = gk_zeroed(slot_count, sizeof(const gk_pack_rect *));
    if (!slots)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        gk_pack_rect *rect = &rects[i];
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

/* Sets *obstacle if the atlas must be packed afresh. */
static gk_status pack_around(const gk_drawn *drawn, const gk_previous_layout *previous,
                             gk_placed *placed, const char **obstacle)
{
    placed->rects = gk_copy_rects(drawn);
    if (!placed->rects)
        return GK_NO_MEMORY;
    keep_places(drawn, &previous->descriptor, placed->rects);
    size_t kept = 0;
    GK_TRY(release_shared_places(placed->rects, drawn->rects.count, &kept));
    if (!kept) {
        *obstacle = "no rectangle has the size that it had before";
        return GK_OK;
    }
    gk_pack_rules rules = gk_limited_rules(drawn->content->recipe);
    gk_layout layout = {0};
    gk_status status =
        gk_pack_around(&rules, &previous->pages, placed->rects, drawn->rects.count, &layout);
    placed->pages = layout.pages;
    if (layout.fault == GK_PACK_FIXED_DISALLOWED)
        *obstacle = "the previous places break the current settings";
    else if (layout.fault != GK_PACK_FITS)
        *obstacle = "the new glyphs or images do not fit around the previous places";
    return status;
}

/* This is usually quick: the packer gives up at once when the area needs every page. */
static gk_status suggest_repacking(const gk_bake_context *context, const gk_drawn *drawn,
                                   size_t page_count)
{
    const gk_recipe *recipe = drawn->content->recipe;
    gk_pack_rules rules = gk_limited_rules(recipe);
    rules.max_pages = (int32_t)page_count - 1;
    if (!rules.max_pages)
        return GK_OK;
    gk_placed fresh;
    gk_status status = gk_place_afresh(drawn, &rules, context->pool, &fresh);
    if (status == GK_OK && fresh.no_room.kind == GK_FITS)
        gk_note(context->diag, gk_recipe_place(recipe, "packing.stable"), "repack",
                "%s takes %zu pages; `glyphkiln build --repack` would fit it on %zu", recipe->name,
                page_count, fresh.pages.count);
    gk_placed_free(&fresh);
    return status;
}

gk_status gk_place_as_before(const gk_bake_context *context, const gk_drawn *drawn,
                             const gk_previous_layout *previous, gk_placed *placed)
{
    const gk_recipe *recipe = drawn->content->recipe;
    const gk_descriptor *old = &previous->descriptor;
    const char *obstacle = NULL;
    *placed = (gk_placed){0};
    if (!previous->pages.count)
        obstacle = "there is no previous descriptor that can be read";
    else if (old->glyphs.count && recipe->fonts.count && old->size != drawn->line.size)
        obstacle = "the previous descriptor is for another size";
    else
        GK_TRY(pack_around(drawn, previous, placed, &obstacle));
    placed->kept_previous = !obstacle;
    if (placed->kept_previous)
        return suggest_repacking(context, drawn, placed->pages.count);
    gk_placed_free(placed);
    gk_note(context->diag, gk_recipe_place(recipe, "packing.stable"), "packed-afresh",
            "%s is packed afresh: %s", recipe->name, obstacle);
    return GK_OK;
}
