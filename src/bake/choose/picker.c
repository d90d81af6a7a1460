/* Deciding what draws each character: a font of the chain, an image, or nothing. */
#include "bake/choose/picker.h"

#include <stdlib.h>

/* Latin fonts have these too, but Japanese and Chinese set them full width or centered. */
static bool is_shared_punctuation(uint32_t id)
{
    return id == 0x00B7 || id == 0x2014 || (id >= 0x2018 && id <= 0x201D) || id == 0x2026;
}

static int compare_image_chars(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_image_char *)a)->codepoint, ((const gk_image_char *)b)->codepoint);
}

int32_t gk_pick_image(const gk_picker *picker, uint32_t codepoint)
{
    const gk_image_char *found =
        gk_find_sorted(&(gk_image_char){.codepoint = codepoint}, picker->image_chars.items,
                       picker->image_chars.count, sizeof *found, compare_image_chars);
    return found ? found->image : GK_NONE;
}

int32_t gk_pick_font(const gk_picker *picker, uint32_t codepoint)
{
    bool wants_han = picker->prefers_cjk_punctuation && is_shared_punctuation(codepoint);
    int32_t first = GK_NONE;
    for (int32_t i = 0; i < (int32_t)picker->chain->fonts.count; i++) {
        if (!gk_cpset_has(&picker->drawable[i], codepoint))
            continue;
        if (!wants_han || picker->chain->fonts.items[i].has_han)
            return i;
        first = first == GK_NONE ? i : first;
    }
    return first;
}

/* Takes from a font the wanted characters that would come out blank or wrong. */
static void drop_unpaintable(const gk_picker *picker, size_t index, gk_diag *diag)
{
    const gk_font *font = picker->chain->fonts.items[index].font;
    gk_cpset *drawable = &picker->drawable[index];
    const char *reason = NULL;
    uint32_t first = 0;
    size_t count = 0;
    GK_CPSET_EACH (wanted, gk_charset_wanted(picker->charset)) {
        uint32_t shown = gk_recipe_shown(picker->recipe, wanted);
        const char *found = gk_cpset_has(drawable, shown) ? gk_font_unpaintable(font, shown) : NULL;
        if (!found)
            continue;
        gk_cpset_remove(drawable, shown);
        bool is_drawn_earlier = false;
        for (size_t i = 0; i < index; i++)
            is_drawn_earlier |= gk_cpset_has(&picker->drawable[i], shown);
        if (!is_drawn_earlier && count++ == 0) {
            first = shown;
            reason = found;
        }
    }
    gk_located_text file = picker->recipe->fonts.items[index].file;
    if (count)
        gk_warning(diag, file.place, "unpaintable",
                   "%s cannot draw %zu character%s, such as %s: %s", file.text, count,
                   gk_plural(count), gk_char_label(first).text, reason);
}

static gk_status find_available(gk_picker *picker, gk_diag *diag)
{
    for (size_t i = 0; i < picker->chain->fonts.count; i++) {
        picker->drawable[i] = *picker->chain->fonts.items[i].chars;
        drop_unpaintable(picker, i, diag);
        gk_cpset_unite(picker->available, &picker->drawable[i]);
    }
    for (size_t i = 0; i < picker->images->count; i++) {
        uint32_t codepoint = picker->images->items[i].codepoint;
        if (codepoint) {
            GK_TRY(GK_PUSH(&picker->image_chars, (gk_image_char){codepoint, (int32_t)i}));
            gk_cpset_add(picker->pictures, codepoint);
        }
    }
    gk_cpset_unite(picker->available, picker->pictures);
    gk_sort(picker->image_chars.items, picker->image_chars.count, sizeof(gk_image_char),
            compare_image_chars);
    gk_cpset_add(picker->available, ' ');
    for (size_t i = 0; i < picker->recipe->aliases.count; i++) {
        const gk_alias *alias = &picker->recipe->aliases.items[i];
        if (gk_cpset_has(picker->available, alias->shows))
            gk_cpset_add(picker->available, alias->codepoint);
        else
            gk_cpset_remove(picker->available, alias->codepoint);
    }
    return GK_OK;
}

gk_status gk_picker_start(const gk_charset_sources *sources, const gk_chain *chain,
                          const gk_images *images, const gk_charset *charset, gk_picker *picker)
{
    const gk_recipe *recipe = sources->recipe;
    *picker = (gk_picker){
        .recipe = recipe,
        .chain = chain,
        .images = images,
        .charset = charset,
        .drawable = gk_zeroed(chain->fonts.count, sizeof(gk_cpset)),
        .pictures = gk_cpset_new(),
        .available = gk_cpset_new(),
        .excluded = gk_cpset_new(),
        .prefers_cjk_punctuation = gk_language_uses_han(recipe->language),
    };
    if (!picker->drawable || !picker->pictures || !picker->available || !picker->excluded)
        return GK_NO_MEMORY;
    GK_TRY(find_available(picker, sources->finder->diag));
    if (!picker->image_chars.count && !recipe->strings.is_given)
        return GK_OK;
    return gk_entries_collect(sources, recipe->exclude, picker->excluded);
}

void gk_picker_free(gk_picker *picker)
{
    free(picker->image_chars.items);
    free(picker->drawable);
    free(picker->pictures);
    free(picker->available);
    free(picker->excluded);
}

/* The list gets its own copies of the strings, since the report outlives the charset. */
gk_status gk_picker_report_missing(const gk_picker *picker, gk_diag *diag,
                                   gk_missing_chars *missing)
{
    gk_status status =
        gk_charset_report_missing(picker->charset, picker->available, diag, &missing->origins);
    for (size_t i = 0; i < missing->origins.count; i++) {
        gk_origin *origin = &missing->origins.items[i];
        const char **strings[] = {&origin->place.file, &origin->place.sheet, &origin->key,
                                  &origin->group};
        for (size_t j = 0; j < GK_COUNT(strings); j++)
            if (*strings[j] && !(*strings[j] = gk_arena_text(&missing->arena, *strings[j])))
                status = GK_NO_MEMORY;
    }
    return status;
}
