/* The second stage: one size and baseline for all fonts, the sprites, and the room that they need.
 */
#include "bake/draw/drawn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bake/draw/steps.h"
#include "bake/rules.h"
#include "base/hash.h"

static gk_status size_fonts(const gk_content *content, int32_t size, gk_diag *diag, gk_line *line)
{
    const gk_chain *chain = &content->chain;
    for (size_t i = 0; i < chain->fonts.count; i++) {
        GK_TRY(gk_font_set_em(chain->fonts.items[i].font, gk_chain_em(chain, size), diag));
        if (content->items.by_font[i].count || gk_shaped_uses_font(&content->shaped, (int32_t)i))
            gk_font_check_grid(chain->fonts.items[i].font, diag);
    }
    gk_line_metrics metrics;
    GK_TRY(gk_font_line_metrics(chain->fonts.items[0].font, diag, &metrics));
    *line = (gk_line){
        .size = size,
        .base = (int32_t)lround(metrics.ascent),
        .height = (int32_t)lround(metrics.ascent - metrics.descent + metrics.gap),
        .cap_height = metrics.cap_height,
    };
    return GK_OK;
}

static gk_line line_of_images(const gk_content *content)
{
    int32_t tallest = 0;
    for (size_t i = 0; i < content->images.count; i++)
        tallest = GK_MAX(tallest, gk_image_size_at(content, &content->images.items[i], 0).height);
    return (gk_line){.size = tallest, .base = tallest, .height = tallest};
}

gk_status gk_set_size(const gk_content *content, int32_t size, gk_diag *diag, gk_line *line)
{
    const gk_recipe *recipe = content->recipe;
    if (content->chain.fonts.count)
        GK_TRY(size_fonts(content, size, diag, line));
    else
        *line = line_of_images(content);
    if (recipe->has_base)
        line->base = recipe->base;
    if (recipe->has_line_height)
        line->height = recipe->line_height;
    if (line->base < 0 || line->height < 0)
        return gk_error(diag, gk_recipe_place(recipe, "fonts"), "no-metrics",
                        "the first font gives a base of %d and a line height of %d; set `base` and "
                        "`line_height`",
                        line->base, line->height);
    return GK_OK;
}

static bool have_same_texels(const gk_drawn_item *a, const gk_drawn_item *b)
{
    const gk_bitmap *left = &a->sprite.bitmap, *right = &b->sprite.bitmap;
    return a->hash == b->hash && left->width == right->width && left->height == right->height &&
           left->channels == right->channels &&
           memcmp(left->texels, right->texels, gk_bitmap_bytes(left)) == 0;
}

/* `slots` is a hash table with `mask` + 1 entries. Each is a rectangle's index plus 1, or 0. */
static gk_status find_or_add_rect(gk_drawn *drawn, size_t index, uint32_t *slots, size_t mask)
{
    gk_drawn_item *item = &drawn->items[index];
    size_t slot = item->hash & mask;
    while (slots[slot] &&
           !have_same_texels(item, &drawn->items[drawn->rect_items.items[slots[slot] - 1]]))
        slot = (slot + 1) & mask;
    if (!slots[slot]) {
        const gk_recipe *recipe = drawn->content->recipe;
        gk_size margins = gk_ink_margins(recipe);
        /* Glyphs come first among the items, so a rectangle that any glyph shows never turns. */
        gk_pack_rect rect = {
            .width = item->sprite.bitmap.width + margins.width,
            .height = item->sprite.bitmap.height + margins.height,
            .may_rotate =
                recipe->rotate && drawn->content->items.list.items[index].id == GK_FRAME_ID,
        };
        GK_TRY(GK_PUSH(&drawn->rect_items, index));
        GK_TRY(GK_PUSH(&drawn->rects, rect));
        slots[slot] = (uint32_t)drawn->rects.count;
    }
    item->rect = (int32_t)slots[slot] - 1;
    return GK_OK;
}

static gk_status find_rects(gk_drawn *drawn, gk_diag *diag)
{
    size_t count = drawn->content->items.list.count, slot_count = gk_hash_slots(count);
    uint32_t *slots = gk_zeroed(slot_count, sizeof *slots);
    gk_status status = slots ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; i < count && status == GK_OK; i++) {
        drawn->items[i].rect = GK_NONE;
        if (drawn->items[i].sprite.bitmap.texels)
            status = find_or_add_rect(drawn, i, slots, slot_count - 1);
    }
    free(slots);
    if (status == GK_OK && drawn->rects.count > GK_MAX_RECTS)
        return gk_error(diag, drawn->content->recipe->place, "limit",
                        "this atlas passes the limit of %d rectangles", GK_MAX_RECTS);
    return status;
}

static gk_status draw_items(const gk_bake_context *context, bool only_advances, gk_drawn *drawn)
{
    drawn->items = gk_zeroed(drawn->content->items.list.count, sizeof *drawn->items);
    drawn->images = gk_zeroed(drawn->content->images.count, sizeof *drawn->images);
    drawn->texels = gk_bulk_new();
    if (!drawn->items || !drawn->images || !drawn->texels)
        return GK_NO_MEMORY;
    GK_TRY(gk_draw_images(context, drawn));
    return drawn->no_room.kind == GK_FITS ? gk_draw_sprites(context, only_advances, drawn) : GK_OK;
}

gk_status gk_draw(const gk_bake_context *context, const gk_content *content, int32_t size,
                  gk_drawn *drawn)
{
    *drawn = (gk_drawn){.content = content};
    GK_TRY(gk_set_size(content, size, context->diag, &drawn->line));
    GK_TRY(gk_estimate_room(content, drawn->line.size, &drawn->no_room));
    if (drawn->no_room.kind == GK_FITS)
        GK_TRY(draw_items(context, false, drawn));
    return drawn->no_room.kind == GK_FITS ? find_rects(drawn, context->diag) : GK_OK;
}

gk_status gk_find_advances(const gk_bake_context *context, const gk_content *content, int32_t size,
                           gk_drawn *drawn)
{
    *drawn = (gk_drawn){.content = content};
    GK_TRY(gk_set_size(content, size, context->diag, &drawn->line));
    return draw_items(context, true, drawn);
}

int32_t gk_drawn_advance(const gk_drawn *drawn, size_t item)
{
    const gk_numbered_glyph *shaped = drawn->content->items.list.items[item].shaped;
    int32_t advance = drawn->items[item].advance;
    bool is_spaced = shaped ? shaped->shape.advance && !shaped->joins : advance != 0;
    return is_spaced ? advance + drawn->content->recipe->letter_spacing : advance;
}

void gk_drawn_drop_sprites(gk_drawn *drawn)
{
    for (size_t i = 0; drawn->images && i < drawn->content->images.count; i++)
        if (drawn->images[i].owns_texels)
            gk_bitmap_free(&drawn->images[i].sprite.bitmap);
    gk_bulk_free(drawn->texels);
    drawn->texels = NULL;
    free(drawn->items);
    free(drawn->images);
    drawn->items = NULL;
    drawn->images = NULL;
}

void gk_drawn_free(gk_drawn *drawn)
{
    gk_drawn_drop_sprites(drawn);
    free(drawn->rects.items);
    free(drawn->rect_items.items);
    *drawn = (gk_drawn){0};
}
