/* Telling the user when a small change would save a quarter of the texture memory, or more.
 *
 * Nothing is drawn again, and nothing is packed unless the area shows that it could help. */
#include "bake/size/savings.h"

#include <math.h>
#include <stdlib.h>

#include "bake/rules.h"
#include "bake/size/forecast.h"

enum {
    LEAST_BYTES = 2 << 20, /* of an atlas of one page; many small ones are half empty */
    SIZE_SHARE = 10,       /* a size is "slightly smaller" by up to one part in this many */
};

typedef struct advisor {
    const gk_drawn *drawn;
    const gk_recipe *recipe;
    gk_pool *pool;
    gk_pack_rules rules;
    gk_forecast forecast;
    gk_pack_rect *rects;
    uint64_t bytes;     /* now */
    double most_texels; /* of pages that would be worth a note */
} advisor;

/* Sets *bytes to the memory that the rectangles take, or to 0 if that saves too little. */
static gk_status try_packing(const advisor *a, gk_pack_rules rules, uint64_t *bytes)
{
    *bytes = 0;
    double area = 0;
    for (size_t i = 0; i < a->drawn->rects.count; i++)
        area += (double)a->rects[i].width * a->rects[i].height;
    if (area / rules.layers > a->most_texels)
        return GK_OK;
    gk_layout layout = {0};
    gk_status status = gk_pack(&rules, a->rects, a->drawn->rects.count, a->pool, &layout);
    if (status == GK_OK && layout.fault == GK_PACK_FITS)
        *bytes = gk_texture_bytes(a->recipe->storage, layout.pages.items, layout.pages.count);
    *bytes = *bytes * 4 <= a->bytes * 3 ? *bytes : 0;
    free(layout.pages.items);
    return status;
}

static void add_saving(const advisor *a, uint64_t bytes, gk_buffer *advice)
{
    gk_buffer_printf(advice, " save %d%%", (int)((a->bytes - bytes) * 100 / a->bytes));
}

static gk_status suggest_unequal_pages(const advisor *a, const gk_placed *placed, gk_buffer *advice)
{
    if (placed->pages.count == 1 || !a->rules.equal_pages ||
        gk_engine_with(a->recipe->engines, GK_ENGINE_EQUAL_PAGES))
        return GK_OK;
    gk_pack_rules rules = a->rules;
    rules.equal_pages = false;
    uint64_t bytes;
    GK_TRY(try_packing(a, rules, &bytes));
    if (bytes) {
        gk_buffer_printf(advice, "`texture.equal_pages: false`%s would",
                         placed->kept_previous ? " with `--repack`" : "");
        add_saving(a, bytes, advice);
    }
    return GK_OK;
}

static gk_status suggest_size(const advisor *a, gk_buffer *advice)
{
    const gk_content *content = a->drawn->content;
    int32_t now = a->drawn->line.size, least = now - GK_MAX(now / SIZE_SHARE, 1), size = 0;
    if (!a->recipe->fonts.count || a->recipe->fit_max || a->recipe->scale != 1 || least < 1)
        return GK_OK;
    /* The least size comes first: if it saves too little, so do the others. */
    uint64_t bytes = 0;
    for (int32_t low = least, high = now, next = low; low < high; next = (low + high) / 2) {
        uint64_t at_next;
        /* An estimate that is a little large gives advice that holds. */
        gk_prospect prospect = {&a->forecast, a->recipe, next, .add_width = 0.2, .add_height = 0.2};
        gk_prospect_rects(&prospect, a->rects);
        GK_TRY(try_packing(a, a->rules, &at_next));
        if (at_next) {
            bytes = at_next;
            size = next;
            low = next + 1;
        } else {
            high = next;
        }
    }
    if (size && gk_size_suits_the_fonts(content, size)) {
        gk_buffer_printf(advice, "%s`size: %d` should", advice->size ? ", and " : "", size);
        add_saving(a, bytes, advice);
    }
    return GK_OK;
}

/* Equal pages go one at a time, and a single page halves. */
static double most_texels_of(const gk_pack_rules *rules, const gk_page_sizes *pages, double texels)
{
    double count = (double)pages->count;
    if (pages->count == 1)
        return texels * (rules->power_of_two ? 0.5 : 0.75);
    return rules->equal_pages && rules->power_of_two ? texels / count * floor(0.75 * count)
                                                     : texels * 0.75;
}

gk_status gk_note_savings(const gk_bake_context *context, const gk_drawn *drawn,
                          const gk_placed *placed)
{
    const gk_recipe *recipe = drawn->content->recipe;
    const gk_page_sizes *pages = &placed->pages;
    advisor a = {drawn, recipe, context->pool, gk_limited_rules(recipe),
                 .bytes = gk_texture_bytes(recipe->storage, pages->items, pages->count)};
    if (pages->count == 1 && a.bytes < LEAST_BYTES)
        return GK_OK;
    /* These two take too long for advice, and seldom need more room than the default. */
    if (a.rules.algorithm == GK_ALGORITHM_BEST || a.rules.algorithm == GK_ALGORITHM_MAXRECTS)
        a.rules.algorithm = GK_ALGORITHM_ANCHOR;
    a.rects = gk_copy_rects(drawn);
    double texels = 0;
    for (size_t i = 0; i < pages->count; i++)
        texels += (double)pages->items[i].width * pages->items[i].height;

    gk_buffer advice = {0};
    a.most_texels = texels * 0.75;
    gk_status status = a.rects ? suggest_unequal_pages(&a, placed, &advice) : GK_NO_MEMORY;
    a.most_texels = most_texels_of(&a.rules, pages, texels);
    if (status == GK_OK)
        status = gk_forecast_from_drawn(drawn, &a.forecast);
    if (status == GK_OK)
        status = suggest_size(&a, &advice);
    status = gk_worse(status, gk_buffer_status(&advice));
    if (status == GK_OK && advice.size)
        gk_note(context->diag, gk_recipe_place(recipe, "texture.max"), "texture-memory",
                "%s could take less texture memory: %s", recipe->name, advice.bytes);
    gk_buffer_free(&advice);
    gk_forecast_free(&a.forecast);
    free(a.rects);
    return status;
}
