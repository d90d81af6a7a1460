/* Deciding what draws each character: a font of the chain, an image, or nothing. */
#include <stdlib.h>

#include "bake/job.h"
#include "model/engine.h"

enum { BMP_END = 0x10000 };

typedef struct resolver {
    gk_job *job;
    gk_cpset *available; /* all that could be drawn */
    gk_cpset *baked;
    GK_ARRAY(uint64_t) image_chars; /* each as code point << 32 | image, sorted */
    bool prefers_cjk_punctuation;
} resolver;

/* Latin fonts have these too, but Japanese and Chinese set them full width or centred. */
static bool is_shared_punctuation(uint32_t c)
{
    return c == 0x00B7 || c == 0x2014 || (c >= 0x2018 && c <= 0x201D) || c == 0x2026;
}

static uint32_t shown_for(const gk_recipe *recipe, uint32_t codepoint)
{
    size_t low = 0, high = recipe->aliases.count;
    while (low < high) {
        const gk_alias *middle = &recipe->aliases.items[(low + high) / 2];
        if (middle->codepoint == codepoint)
            return middle->shows;
        if (middle->codepoint < codepoint)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return codepoint;
}

static int compare_image_chars(const void *a, const void *b)
{
    return GK_COMPARE(*(const uint64_t *)a >> 32, *(const uint64_t *)b >> 32);
}

static int32_t image_for(const resolver *r, uint32_t codepoint)
{
    uint64_t key = (uint64_t)codepoint << 32;
    const uint64_t *found = r->image_chars.count
                                ? bsearch(&key, r->image_chars.items, r->image_chars.count,
                                          sizeof key, compare_image_chars)
                                : NULL;
    return found ? (int32_t)(*found & UINT32_MAX) : GK_NONE;
}

static int32_t link_for(const resolver *r, uint32_t codepoint)
{
    bool wants_han = r->prefers_cjk_punctuation && is_shared_punctuation(codepoint);
    int32_t first = GK_NONE;
    for (int32_t i = 0; i < (int32_t)r->job->links.count; i++) {
        const gk_link *link = &r->job->links.items[i];
        if (!gk_cpset_has(link->draws, codepoint))
            continue;
        if (!wants_han || link->has_han)
            return i;
        first = first == GK_NONE ? i : first;
    }
    return first;
}

/* Takes from a font the wanted characters that would come out blank or wrong. */
static void drop_unpaintable(const gk_job *job, size_t index)
{
    const gk_link *link = &job->links.items[index];
    const char *reason = NULL;
    uint32_t first = 0;
    size_t count = 0;
    GK_CPSET_EACH (wanted, gk_charset_wanted(job->charset)) {
        uint32_t shown = shown_for(job->recipe, wanted);
        const char *found =
            gk_cpset_has(link->draws, shown) ? gk_font_unpaintable(link->font, shown) : NULL;
        if (!found)
            continue;
        gk_cpset_remove(link->draws, shown);
        bool is_drawn_earlier = false;
        for (size_t i = 0; i < index; i++)
            is_drawn_earlier |= gk_cpset_has(job->links.items[i].draws, shown);
        if (!is_drawn_earlier && count++ == 0) {
            first = shown;
            reason = found;
        }
    }
    gk_located_text file = job->recipe->fonts.items[index].file;
    if (count)
        gk_warning(job->diag, file.place, "unpaintable",
                   "%s cannot draw %zu character%s, such as %s: %s", file.text, count,
                   gk_plural(count), gk_char_label(first).text, reason);
}

static gk_status find_available(resolver *r)
{
    gk_job *job = r->job;
    for (size_t i = 0; i < job->links.count; i++) {
        drop_unpaintable(job, i);
        gk_cpset_unite(r->available, job->links.items[i].draws);
    }
    for (size_t i = 0; i < job->images.count; i++) {
        uint32_t codepoint = job->images.items[i].codepoint;
        if (codepoint) {
            GK_TRY(GK_PUSH(&r->image_chars, (uint64_t)codepoint << 32 | i));
            gk_cpset_add(r->available, codepoint);
        }
    }
    gk_sort(r->image_chars.items, r->image_chars.count, sizeof(uint64_t), compare_image_chars);
    gk_cpset_add(r->available, ' ');
    for (size_t i = 0; i < job->recipe->aliases.count; i++) {
        const gk_alias *alias = &job->recipe->aliases.items[i];
        if (gk_cpset_has(r->available, alias->shows))
            gk_cpset_add(r->available, alias->codepoint);
        else
            gk_cpset_remove(r->available, alias->codepoint);
    }
    return GK_OK;
}

/* The record keeps its own copies, since reports are written after the charset is gone. */
static gk_status report_missing(const resolver *r)
{
    gk_record *record = r->job->record;
    gk_status status =
        gk_charset_report_missing(r->job->charset, r->available, r->job->diag, &record->missing);
    for (size_t i = 0; i < record->missing.count; i++) {
        gk_origin *origin = &record->missing.items[i];
        const char **strings[] = {&origin->place.file, &origin->key, &origin->group};
        for (size_t j = 0; j < GK_COUNT(strings); j++)
            if (*strings[j] && !(*strings[j] = gk_arena_text(&record->inputs.arena, *strings[j])))
                status = GK_NO_MEMORY;
    }
    return status;
}

static gk_status choose_baked(resolver *r)
{
    const gk_job *job = r->job;
    if (r->image_chars.count) {
        /* An image's character needs no mention in `chars`, but `exclude` still wins. */
        gk_charset_sources sources = gk_job_sources(job);
        gk_cpset *excluded = gk_cpset_new();
        gk_status status =
            excluded ? gk_entries_collect(&sources, job->recipe->exclude, excluded) : GK_NO_MEMORY;
        for (size_t i = 0; i < job->images.count && status == GK_OK; i++) {
            uint32_t codepoint = job->images.items[i].codepoint;
            if (codepoint && !gk_cpset_has(excluded, codepoint))
                gk_cpset_add(r->baked, codepoint);
        }
        free(excluded);
        GK_TRY(status);
    }
    GK_CPSET_EACH (codepoint, gk_charset_wanted(job->charset))
        if (gk_cpset_has(r->available, codepoint) || gk_charset_is_blank(job->charset, codepoint))
            gk_cpset_add(r->baked, codepoint);
    gk_cpset_add(r->baked, ' ');
    return GK_OK;
}

static gk_status keep_to_the_bmp(const resolver *r)
{
    const gk_job *job = r->job;
    const gk_engine *engine = gk_engine_with(job->recipe->engines, GK_ENGINE_BMP_ONLY);
    size_t dropped = 0;
    uint32_t first = gk_cpset_next(r->baked, BMP_END);
    for (uint32_t c = first; engine && c < GK_CODEPOINT_END; c = gk_cpset_next(r->baked, c)) {
        gk_origin origin = gk_charset_origin(job->charset, c);
        int32_t image = image_for(r, c);
        if (image != GK_NONE)
            origin.place = job->images.items[image].entry->file.place;
        if (image != GK_NONE || origin.missing != GK_MISSING_UNSET)
            return gk_error(job->diag, origin.place, "engine-limit",
                            "%s cannot show %s, or any character above U+FFFF; replace it in the "
                            "text, or leave it out with `exclude: [U+10000-U+10FFFF]`",
                            engine->title, gk_char_label(c).text);
        gk_cpset_remove(r->baked, c);
        dropped++;
    }
    if (dropped)
        gk_warning(job->diag, gk_charset_origin(job->charset, first).place, "engine-limit",
                   "left out %zu character%s above U+FFFF, such as %s, which %s cannot show; "
                   "`exclude: [U+10000-U+10FFFF]` does so without this warning",
                   dropped, gk_plural(dropped), gk_char_label(first).text, engine->title);
    return GK_OK;
}

static gk_item new_item(uint32_t id, int32_t image)
{
    return (gk_item){.id = id, .link = GK_NONE, .image = image, .twin = GK_NONE, .rect = GK_NONE};
}

static gk_status add_glyph(const resolver *r, uint32_t id)
{
    gk_job *job = r->job;
    uint32_t shown = shown_for(job->recipe, id);
    gk_item item = new_item(id, image_for(r, shown));
    if (item.image == GK_NONE && (shown != id || !gk_charset_is_blank(job->charset, id)))
        item.link = link_for(r, shown);
    item.is_space = shown == ' ';
    if (item.link != GK_NONE) {
        gk_link *link = &job->links.items[item.link];
        item.form = (int32_t)link->forms.count;
        GK_TRY(GK_PUSH(&link->forms, (gk_font_glyph){.id = id, .codepoint = shown}));
    }
    return GK_PUSH(&job->items, item);
}

static gk_status add_items(const resolver *r)
{
    gk_job *job = r->job;
    GK_CPSET_EACH (id, r->baked)
        GK_TRY(add_glyph(r, id));
    for (size_t i = 0; i < job->images.count; i++) {
        const gk_image *image = &job->images.items[i];
        if (gk_recipe_writes(job->recipe, GK_FORMAT_FRAMES))
            GK_TRY(GK_PUSH(&job->items, new_item(0, (int32_t)i)));
        else if (!image->codepoint)
            gk_warning(job->diag, image->entry->file.place, "unused-image",
                       "%s is left out, since nothing would list it; give it a `char`, or add "
                       "`frames` to output.formats",
                       image->path);
    }
    return GK_OK;
}

/* Characters that come to one glyph are drawn once. */
static gk_status find_twins(gk_job *job, int32_t link_index)
{
    const gk_font_glyph *forms = job->links.items[link_index].forms.items;
    size_t glyph_end = 0;
    for (size_t i = 0; i < job->links.items[link_index].forms.count; i++)
        glyph_end = GK_MAX(glyph_end, (size_t)forms[i].glyph + 1);
    int32_t *item_after = gk_zeroed(glyph_end, sizeof *item_after);
    if (!item_after)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < job->items.count; i++) {
        gk_item *item = &job->items.items[i];
        if (item->link != link_index)
            continue;
        const gk_font_glyph *form = &forms[item->form];
        if (!item_after[form->glyph]) {
            item_after[form->glyph] = (int32_t)i + 1;
            continue;
        }
        const gk_font_glyph *other = &forms[job->items.items[item_after[form->glyph] - 1].form];
        if (form->advance_units == other->advance_units && form->x_units == other->x_units &&
            form->y_units == other->y_units)
            item->twin = item_after[form->glyph] - 1;
    }
    free(item_after);
    return GK_OK;
}

static gk_status resolve(resolver *r)
{
    gk_job *job = r->job;
    gk_charset_sources sources = gk_job_sources(job);
    GK_TRY(gk_charset_resolve(&sources, &job->charset));
    GK_TRY(find_available(r));
    if (!job->is_trial)
        GK_TRY(report_missing(r));
    GK_TRY(choose_baked(r));
    GK_TRY(keep_to_the_bmp(r));
    GK_TRY(add_items(r));
    for (size_t i = 0; i < job->links.count; i++) {
        gk_link *link = &job->links.items[i];
        GK_TRY(gk_font_choose_glyphs(link->font, link->forms.items, link->forms.count, job->pool));
        GK_TRY(find_twins(job, (int32_t)i));
    }
    return GK_OK;
}

gk_status gk_job_resolve(gk_job *job)
{
    resolver r = {
        .job = job,
        .available = gk_cpset_new(),
        .baked = gk_cpset_new(),
        .prefers_cjk_punctuation = gk_language_uses_han(job->recipe->language),
    };
    gk_status status = r.available && r.baked ? resolve(&r) : GK_NO_MEMORY;
    free(r.image_chars.items);
    free(r.available);
    free(r.baked);
    return status;
}
