/* Deciding what draws each character: a font of the chain, an image, or nothing. */
#include "bake/choose/items.h"

#include <stdlib.h>

#include "model/engine.h"

enum { BMP_END = 0x10000 };

typedef struct chooser {
    const gk_recipe *recipe;
    const gk_chain *chain;
    const gk_images *images;
    const gk_charset *charset;
    gk_diag *diag;
    gk_cpset *drawable;  /* for each font: its characters, but for those that it cannot paint */
    gk_cpset *available; /* all that could be drawn */
    gk_cpset *baked;
    GK_ARRAY(uint64_t) image_chars; /* each as code point << 32 | image, sorted */
    bool prefers_cjk_punctuation;
} chooser;

/* Latin fonts have these too, but Japanese and Chinese set them full width or centred. */
static bool is_shared_punctuation(uint32_t id)
{
    return id == 0x00B7 || id == 0x2014 || (id >= 0x2018 && id <= 0x201D) || id == 0x2026;
}

static int compare_image_chars(const void *a, const void *b)
{
    return GK_COMPARE(*(const uint64_t *)a >> 32, *(const uint64_t *)b >> 32);
}

static int32_t image_for(const chooser *c, uint32_t codepoint)
{
    uint64_t key = (uint64_t)codepoint << 32;
    const uint64_t *found = c->image_chars.count
                                ? bsearch(&key, c->image_chars.items, c->image_chars.count,
                                          sizeof key, compare_image_chars)
                                : NULL;
    return found ? (int32_t)(*found & UINT32_MAX) : GK_NONE;
}

static int32_t font_for(const chooser *c, uint32_t codepoint)
{
    bool wants_han = c->prefers_cjk_punctuation && is_shared_punctuation(codepoint);
    int32_t first = GK_NONE;
    for (int32_t i = 0; i < (int32_t)c->chain->fonts.count; i++) {
        if (!gk_cpset_has(&c->drawable[i], codepoint))
            continue;
        if (!wants_han || c->chain->fonts.items[i].has_han)
            return i;
        first = first == GK_NONE ? i : first;
    }
    return first;
}

/* Takes from a font the wanted characters that would come out blank or wrong. */
static void drop_unpaintable(const chooser *c, size_t index)
{
    const gk_font *font = c->chain->fonts.items[index].font;
    gk_cpset *drawable = &c->drawable[index];
    const char *reason = NULL;
    uint32_t first = 0;
    size_t count = 0;
    GK_CPSET_EACH (wanted, gk_charset_wanted(c->charset)) {
        uint32_t shown = gk_recipe_shown(c->recipe, wanted);
        const char *found = gk_cpset_has(drawable, shown) ? gk_font_unpaintable(font, shown) : NULL;
        if (!found)
            continue;
        gk_cpset_remove(drawable, shown);
        bool is_drawn_earlier = false;
        for (size_t i = 0; i < index; i++)
            is_drawn_earlier |= gk_cpset_has(&c->drawable[i], shown);
        if (!is_drawn_earlier && count++ == 0) {
            first = shown;
            reason = found;
        }
    }
    gk_located_text file = c->recipe->fonts.items[index].file;
    if (count)
        gk_warning(c->diag, file.place, "unpaintable",
                   "%s cannot draw %zu character%s, such as %s: %s", file.text, count,
                   gk_plural(count), gk_char_label(first).text, reason);
}

static gk_status find_available(chooser *c)
{
    for (size_t i = 0; i < c->chain->fonts.count; i++) {
        c->drawable[i] = *c->chain->fonts.items[i].chars;
        drop_unpaintable(c, i);
        gk_cpset_unite(c->available, &c->drawable[i]);
    }
    for (size_t i = 0; i < c->images->count; i++) {
        uint32_t codepoint = c->images->items[i].codepoint;
        if (codepoint) {
            GK_TRY(GK_PUSH(&c->image_chars, (uint64_t)codepoint << 32 | i));
            gk_cpset_add(c->available, codepoint);
        }
    }
    gk_sort(c->image_chars.items, c->image_chars.count, sizeof(uint64_t), compare_image_chars);
    gk_cpset_add(c->available, ' ');
    for (size_t i = 0; i < c->recipe->aliases.count; i++) {
        const gk_alias *alias = &c->recipe->aliases.items[i];
        if (gk_cpset_has(c->available, alias->shows))
            gk_cpset_add(c->available, alias->codepoint);
        else
            gk_cpset_remove(c->available, alias->codepoint);
    }
    return GK_OK;
}

/* The list gets its own copies of the strings, since reports are written after the charset is gone.
 */
static gk_status report_missing(const chooser *c, gk_missing_chars *missing)
{
    gk_status status =
        gk_charset_report_missing(c->charset, c->available, c->diag, &missing->origins);
    for (size_t i = 0; i < missing->origins.count; i++) {
        gk_origin *origin = &missing->origins.items[i];
        const char **strings[] = {&origin->place.file, &origin->key, &origin->group};
        for (size_t j = 0; j < GK_COUNT(strings); j++)
            if (*strings[j] && !(*strings[j] = gk_arena_text(&missing->arena, *strings[j])))
                status = GK_NO_MEMORY;
    }
    return status;
}

static gk_status choose_baked(const chooser *c, const gk_charset_sources *sources)
{
    if (c->image_chars.count) {
        /* An image's character needs no mention in `chars`, but `exclude` still wins. */
        gk_cpset *excluded = gk_cpset_new();
        gk_status status =
            excluded ? gk_entries_collect(sources, c->recipe->exclude, excluded) : GK_NO_MEMORY;
        for (size_t i = 0; i < c->images->count && status == GK_OK; i++) {
            uint32_t codepoint = c->images->items[i].codepoint;
            if (codepoint && !gk_cpset_has(excluded, codepoint))
                gk_cpset_add(c->baked, codepoint);
        }
        free(excluded);
        GK_TRY(status);
    }
    GK_CPSET_EACH (codepoint, gk_charset_wanted(c->charset))
        if (gk_cpset_has(c->available, codepoint) || gk_charset_is_blank(c->charset, codepoint))
            gk_cpset_add(c->baked, codepoint);
    gk_cpset_add(c->baked, ' ');
    return GK_OK;
}

static gk_status keep_to_the_bmp(const chooser *c)
{
    const gk_engine *engine = gk_engine_with(c->recipe->engines, GK_ENGINE_BMP_ONLY);
    size_t dropped = 0;
    uint32_t first = gk_cpset_next(c->baked, BMP_END);
    for (uint32_t id = first; engine && id < GK_CODEPOINT_END; id = gk_cpset_next(c->baked, id)) {
        gk_origin origin = gk_charset_origin(c->charset, id);
        int32_t image = image_for(c, id);
        if (image != GK_NONE)
            origin.place = c->images->items[image].entry->file.place;
        if (image != GK_NONE || origin.missing != GK_MISSING_UNSET)
            return gk_error(c->diag, origin.place, "engine-limit",
                            "%s cannot show %s, or any character above U+FFFF; replace it in the "
                            "text, or leave it out with `exclude: [U+10000-U+10FFFF]`",
                            engine->title, gk_char_label(id).text);
        gk_cpset_remove(c->baked, id);
        dropped++;
    }
    if (dropped)
        gk_warning(c->diag, gk_charset_origin(c->charset, first).place, "engine-limit",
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
    gk_item item = new_item(id, image_for(c, shown));
    if (item.image == GK_NONE && (shown != id || !gk_charset_is_blank(c->charset, id)))
        item.font = font_for(c, shown);
    item.is_space = shown == ' ';
    if (item.font != GK_NONE) {
        gk_font_glyphs *glyphs = &items->by_font[item.font];
        item.glyph = (int32_t)glyphs->count;
        GK_TRY(GK_PUSH(glyphs, (gk_font_glyph){.id = id, .codepoint = shown}));
    }
    return GK_PUSH(&items->list, item);
}

static gk_status add_items(const chooser *c, gk_items *items)
{
    GK_CPSET_EACH (id, c->baked)
        GK_TRY(add_glyph(c, id, items));
    for (size_t i = 0; i < c->images->count; i++) {
        const gk_image *image = &c->images->items[i];
        if (gk_recipe_writes(c->recipe, GK_FORMAT_FRAMES))
            GK_TRY(GK_PUSH(&items->list, new_item(GK_FRAME_ID, (int32_t)i)));
        else if (!image->codepoint)
            gk_warning(c->diag, image->entry->file.place, "unused-image",
                       "%s is left out, since nothing would list it; give it a `char`, or add "
                       "`frames` to output.formats",
                       image->path);
    }
    return GK_OK;
}

/* Characters that map to the same glyph of a font are drawn once. */
static gk_status find_repeats(gk_items *items, int32_t font)
{
    const gk_font_glyph *glyphs = items->by_font[font].items;
    size_t index_end = 0;
    for (size_t i = 0; i < items->by_font[font].count; i++)
        index_end = GK_MAX(index_end, (size_t)glyphs[i].glyph + 1);
    /* By the font's own glyph index: the first item that shows it, plus 1, or 0. */
    int32_t *first_items = gk_zeroed(index_end, sizeof *first_items);
    if (!first_items)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < items->list.count; i++) {
        gk_item *item = &items->list.items[i];
        if (item->font != font)
            continue;
        const gk_font_glyph *own = &glyphs[item->glyph];
        int32_t first = first_items[own->glyph] - 1;
        if (first == GK_NONE) {
            first_items[own->glyph] = (int32_t)i + 1;
            continue;
        }
        const gk_font_glyph *other = &glyphs[items->list.items[first].glyph];
        if (own->advance_units == other->advance_units && own->x_units == other->x_units &&
            own->y_units == other->y_units)
            item->same_as = first;
    }
    free(first_items);
    return GK_OK;
}

static gk_status choose(chooser *c, const gk_charset_sources *sources, gk_missing_chars *missing,
                        gk_items *items)
{
    items->font_count = c->chain->fonts.count;
    GK_TRY(find_available(c));
    if (missing)
        GK_TRY(report_missing(c, missing));
    GK_TRY(choose_baked(c, sources));
    GK_TRY(keep_to_the_bmp(c));
    GK_TRY(add_items(c, items));
    for (size_t i = 0; i < items->font_count; i++) {
        GK_TRY(gk_font_choose_glyphs(c->chain->fonts.items[i].font, items->by_font[i].items,
                                     items->by_font[i].count, sources->pool));
        GK_TRY(find_repeats(items, (int32_t)i));
    }
    return GK_OK;
}

gk_status gk_items_choose(const gk_charset_sources *sources, const gk_chain *chain,
                          const gk_images *images, const gk_charset *charset,
                          gk_missing_chars *missing, gk_items *items)
{
    *items = (gk_items){.by_font = gk_zeroed(chain->fonts.count, sizeof *items->by_font)};
    chooser c = {
        .recipe = sources->recipe,
        .chain = chain,
        .images = images,
        .charset = charset,
        .diag = sources->finder->diag,
        .drawable = gk_zeroed(chain->fonts.count, sizeof(gk_cpset)),
        .available = gk_cpset_new(),
        .baked = gk_cpset_new(),
        .prefers_cjk_punctuation = gk_language_uses_han(sources->recipe->language),
    };
    bool has_memory = items->by_font && c.drawable && c.available && c.baked;
    gk_status status = has_memory ? choose(&c, sources, missing, items) : GK_NO_MEMORY;
    free(c.image_chars.items);
    free(c.drawable);
    free(c.available);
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
