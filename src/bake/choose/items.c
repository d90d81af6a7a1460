/* Listing an atlas's glyphs and frames. */
#include "bake/choose/items.h"

#include <stdlib.h>

#include "model/engine.h"

enum { BMP_END = 0x10000 };

typedef struct chooser {
    const gk_recipe *recipe;
    const gk_picker *picker;
    const gk_shaped_strings *shaped;
    gk_diag *diag;
    gk_cpset *baked;
} chooser;

static void choose_baked(const chooser *c, const gk_cpset *extra)
{
    const gk_picker *picker = c->picker;
    /* An image's character needs no mention in `chars`, but `exclude` still wins. */
    gk_cpset_unite(c->baked, picker->pictures);
    if (extra)
        gk_cpset_unite(c->baked, extra);
    gk_cpset_subtract(c->baked, picker->excluded);
    GK_CPSET_EACH (codepoint, c->baked)
        if (!gk_cpset_has(picker->available, codepoint) &&
            !gk_cpset_has(picker->pictures, codepoint))
            gk_cpset_remove(c->baked, codepoint);
    GK_CPSET_EACH (codepoint, gk_charset_wanted(picker->charset))
        if (gk_cpset_has(picker->available, codepoint) ||
            gk_charset_is_blank(picker->charset, codepoint))
            gk_cpset_add(c->baked, codepoint);
    if (c->shaped->replaced)
        gk_cpset_subtract(c->baked, c->shaped->replaced);
    gk_cpset_add(c->baked, ' ');
}

static gk_status keep_to_the_bmp(const chooser *c)
{
    const gk_engine *engine = gk_engine_with(c->recipe->engines, GK_ENGINE_BMP_ONLY);
    size_t dropped = 0;
    uint32_t first = gk_cpset_next(c->baked, BMP_END);
    for (uint32_t id = first; engine && id < GK_CODEPOINT_END; id = gk_cpset_next(c->baked, id)) {
        gk_origin origin = gk_charset_origin(c->picker->charset, id);
        int32_t image = gk_pick_image(c->picker, id);
        if (image != GK_NONE)
            origin.place = c->picker->images->items[image].entry->file.place;
        if (image != GK_NONE || origin.missing != GK_MISSING_UNSET)
            return gk_error(c->diag, origin.place, "engine-limit",
                            "%s cannot show %s, or any character above U+FFFF; replace it in the "
                            "text, use `strings.shape`, or leave it out with `exclude: "
                            "[U+10000-U+10FFFF]`",
                            engine->title, gk_char_label(id).text);
        gk_cpset_remove(c->baked, id);
        dropped++;
    }
    if (dropped)
        gk_warning(c->diag, gk_charset_origin(c->picker->charset, first).place, "engine-limit",
                   "left out %zu character%s above U+FFFF, such as %s, which %s cannot show; "
                   "`exclude: [U+10000-U+10FFFF]` does so without this warning",
                   dropped, gk_plural(dropped), gk_char_label(first).text, engine->title);
    return GK_OK;
}

static gk_item new_item(uint32_t id, int32_t image)
{
    return (gk_item){.id = id, .font = GK_NONE, .image = image, .same_as = GK_NONE};
}

static gk_status add_glyph(const chooser *c, uint32_t id, gk_items *items)
{
    uint32_t shown = gk_recipe_shown(c->recipe, id);
    gk_item item = new_item(id, gk_pick_image(c->picker, shown));
    if (item.image == GK_NONE && (shown != id || !gk_charset_is_blank(c->picker->charset, id)))
        item.font = gk_pick_font(c->picker, shown);
    item.is_space = shown == ' ';
    if (item.font != GK_NONE) {
        gk_font_glyphs *glyphs = &items->by_font[item.font];
        item.glyph = (int32_t)glyphs->count;
        GK_TRY(GK_PUSH(glyphs, (gk_font_glyph){.id = id, .codepoint = shown}));
    }
    return GK_PUSH(&items->list, item);
}

static gk_status add_shaped(const gk_numbered_glyph *glyph, gk_items *items)
{
    gk_item item = new_item(glyph->drawn.id, GK_NONE);
    item.font = glyph->font;
    item.shaped = glyph;
    return GK_PUSH(&items->list, item);
}

static gk_status add_items(const chooser *c, gk_items *items)
{
    const gk_numbered_glyph *shaped = c->shaped->glyphs.items;
    for (size_t i = 0; i < c->shaped->glyphs.count; i++)
        gk_cpset_add(c->baked, shaped[i].drawn.id);
    size_t next = 0;
    GK_CPSET_EACH (id, c->baked) {
        bool is_shaped = next < c->shaped->glyphs.count && shaped[next].drawn.id == id;
        GK_TRY(is_shaped ? add_shaped(&shaped[next++], items) : add_glyph(c, id, items));
    }
    for (size_t i = 0; i < c->picker->images->count; i++) {
        const gk_image *image = &c->picker->images->items[i];
        if (gk_recipe_writes(c->recipe, GK_FORMAT_FRAMES))
            GK_TRY(GK_PUSH(&items->list, new_item(GK_FRAME_ID, (int32_t)i)));
        else if (!image->codepoint)
            gk_warning(
                c->diag, image->entry->file.place, "unused-image",
                "%s is left out, since no output file would list it; give it a `char`, or add "
                "`frames` to `output.formats`",
                image->path);
    }
    return GK_OK;
}

/* A shaped glyph is moved after it is drawn, so its offsets count only where a style sees them. */
static bool can_share(const gk_recipe *recipe, const gk_items *items, const gk_item *item,
                      const gk_item *earlier)
{
    const gk_font_glyph *own = gk_item_glyph(items, item), *other = gk_item_glyph(items, earlier);
    if (own->x_units != other->x_units || own->y_units != other->y_units)
        return item->shaped && !gk_style_depends_on_position(&recipe->style);
    return item->shaped || own->advance_units == other->advance_units;
}

/* Items that show the same glyph of a font are drawn once. */
static gk_status find_repeats(const gk_recipe *recipe, gk_items *items, int32_t font)
{
    gk_item *list = items->list.items;
    size_t index_end = 0;
    for (size_t i = 0; i < items->list.count; i++)
        if (list[i].font == font)
            index_end = GK_MAX(index_end, (size_t)gk_item_glyph(items, &list[i])->glyph + 1);
    /* By the font's own glyph index: the first item that shows it, plus 1, or 0. */
    int32_t *first_items = gk_zeroed(index_end, sizeof *first_items);
    if (!first_items)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < items->list.count; i++) {
        if (list[i].font != font)
            continue;
        int32_t *first = &first_items[gk_item_glyph(items, &list[i])->glyph];
        if (!*first)
            *first = (int32_t)i + 1;
        else if (can_share(recipe, items, &list[i], &list[*first - 1]))
            list[i].same_as = *first - 1;
    }
    free(first_items);
    return GK_OK;
}

static gk_status choose(const chooser *c, const gk_cpset *extra, gk_pool *pool, gk_items *items)
{
    const gk_chain *chain = c->picker->chain;
    items->font_count = chain->fonts.count;
    choose_baked(c, extra);
    GK_TRY(keep_to_the_bmp(c));
    GK_TRY(add_items(c, items));
    for (size_t i = 0; i < items->font_count; i++) {
        GK_TRY(gk_font_choose_glyphs(chain->fonts.items[i].font, items->by_font[i].items,
                                     items->by_font[i].count, pool));
        GK_TRY(find_repeats(c->recipe, items, (int32_t)i));
    }
    return GK_OK;
}

gk_status gk_items_choose(const gk_bake_context *context, const gk_picker *picker,
                          const gk_shaped_strings *shaped, const gk_cpset *extra, gk_items *items)
{
    *items = (gk_items){.by_font = gk_zeroed(picker->chain->fonts.count, sizeof *items->by_font)};
    chooser c = {picker->recipe, picker, shaped, context->diag, gk_cpset_new()};
    gk_status status =
        items->by_font && c.baked ? choose(&c, extra, context->pool, items) : GK_NO_MEMORY;
    free(c.baked);
    return status;
}

void gk_items_free(gk_items *items)
{
    for (size_t i = 0; i < items->font_count; i++)
        free(items->by_font[i].items);
    free(items->by_font);
    free(items->list.items);
}
