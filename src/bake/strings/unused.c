/* Warnings about boxes and samples that cannot do their work. */
#include "bake/strings/unused.h"

#include <stdlib.h>
#include <string.h>

#include "bake/choose/sources.h"

enum { LISTED = 20 };

static bool all_are_used(const bool *is_used, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_used[i])
            return false;
    return true;
}

/* That atlas reports its own faults when it is baked. */
static gk_status add_used_by(const gk_bake_context *context, const gk_recipe *other, bool *is_used)
{
    gk_inputs inputs = {0};
    gk_finder finder = {context->globs, &inputs, &(gk_diag){0}};
    gk_string_cache *cache = gk_string_cache_new();
    gk_charset_sources sources = {other, &finder, cache, context->pool, NULL};
    gk_string_set strings = {0};
    gk_status status = cache ? gk_string_set_read(&sources, &strings) : GK_NO_MEMORY;
    for (size_t i = 0; status != GK_NO_MEMORY && i < other->strings.boxes.count; i++)
        is_used[i] |= strings.box_is_used[i];
    gk_string_set_free(&strings);
    gk_string_cache_free(cache);
    gk_inputs_free(&inputs);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static void warn(const gk_recipe *recipe, const bool *is_used, gk_diag *diag)
{
    size_t count = 0;
    for (size_t i = 0; i < recipe->strings.boxes.count; i++) {
        const gk_box *box = &recipe->strings.boxes.items[i];
        if (!is_used[i] && ++count <= LISTED)
            gk_warning(diag, box->place, "unused-box",
                       "this box holds no string%s%s: no key in the files under `chars` matches "
                       "\"%s\"%s%s; correct its `keys`, or remove the box",
                       recipe->locale ? " for " : "", recipe->locale ? recipe->locale : "",
                       box->keys.count ? box->keys.items[0].text : "*",
                       box->keys.count > 1 ? " or its other patterns" : "",
                       i ? ", or each one that does is in an earlier box" : "");
    }
    if (count > LISTED)
        gk_warning(diag, gk_recipe_place(recipe, "strings.boxes"), "unused-box",
                   "%zu boxes in all hold no string", count);
}

gk_status gk_warn_of_unused_boxes(const gk_bake_context *context, const gk_content *content,
                                  gk_recipe_list config)
{
    const gk_recipe *recipe = content->recipe;
    size_t count = recipe->strings.boxes.count, last_group = recipe->group;
    bool *is_used = gk_zeroed(count, sizeof *is_used);
    if (!is_used)
        return GK_NO_MEMORY;
    memcpy(is_used, content->strings.box_is_used, count * sizeof *is_used);
    gk_status status = GK_OK;
    for (size_t i = 0; i < config.count && status == GK_OK && !all_are_used(is_used, count); i++) {
        const gk_recipe *other = config.items[i];
        if (other->group == recipe->group || other->group == last_group ||
            !gk_share_boxes(recipe, other))
            continue;
        last_group = other->group;
        status = add_used_by(context, other, is_used);
    }
    if (status == GK_OK)
        warn(recipe, is_used, context->diag);
    free(is_used);
    return status;
}

void gk_warn_of_short_samples(const gk_recipe *recipe, const gk_descriptor *descriptor,
                              gk_diag *diag)
{
    for (size_t i = 0; recipe->strings.boxes.count && i < recipe->strings.samples.count; i++) {
        const gk_sample *sample = &recipe->strings.samples.items[i];
        for (const char *at = sample->text, *end = at + strlen(at); at < end;) {
            uint32_t id;
            at += gk_utf8_decode(at, end, &id);
            if (gk_descriptor_glyph(descriptor, id))
                continue;
            gk_warning(diag, sample->name.place, "missing-character",
                       "the sample for %s has %s, which the atlas \"%s\" lacks, so it is measured "
                       "too short; add it to `chars`",
                       sample->name.text, gk_char_label(id).text, recipe->name);
            break;
        }
    }
}
