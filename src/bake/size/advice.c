/* Finding changes to a config under which its atlas fits.
 *
 * Each is packed before it is named. Where the rectangles are only forecast, they are taken to be
 * larger than they are likely to be. */
#include "bake/size/advice.h"

#include <math.h>

#include "bake/draw/measure.h"
#include "bake/rules.h"
#include "model/scale.h"

typedef struct advisor {
    gk_bake_context context; /* silent, since a font of bitmaps refuses most sizes */
    const gk_forecast *forecast;
    const gk_recipe *recipe;
    gk_prospect prospect; /* at the size that did not fit */
    gk_buffer *advice;
} advisor;

static gk_buffer *next_advice(const advisor *a)
{
    gk_buffer_add_text(a->advice, a->advice->size ? ", or " : "");
    return a->advice;
}

/* Sets *pages to 0 if the changed recipe does not fit either. */
static gk_status try_recipe(const advisor *a, const gk_recipe *changed, size_t *pages)
{
    gk_prospect prospect = a->prospect;
    prospect.recipe = changed;
    return gk_prospect_pack(&prospect, GK_LEAN_LARGE, pages);
}

/* ---- Pages ---- */

/* Doubles the shorter side. False at the limit. */
static bool grow(gk_size *page)
{
    int32_t *side = page->height < page->width ? &page->height : &page->width;
    if (*side == GK_MAX_SIDE)
        return false;
    *side = GK_MIN(*side * 2, GK_MAX_SIDE);
    return true;
}

static gk_status advise_page_size(const advisor *a)
{
    gk_recipe changed = *a->recipe;
    gk_size *page = &changed.packing.max;
    size_t pages = 0;
    while (!pages && grow(page))
        GK_TRY(try_recipe(a, &changed, &pages));
    if (pages)
        gk_buffer_printf(next_advice(a), "`texture.max: [%d, %d]`", page->width, page->height);
    return GK_OK;
}

static gk_status advise_page_count(const advisor *a)
{
    gk_recipe changed = *a->recipe;
    changed.packing.max_pages = GK_MAX_PAGES;
    size_t pages;
    GK_TRY(try_recipe(a, &changed, &pages));
    if (pages)
        gk_buffer_printf(next_advice(a), "`texture.max_pages: %zu`", pages);
    return GK_OK;
}

/* ---- The room around each glyph ---- */

typedef enum margin { PADDING, SPACING, EXTRUSION, MARGIN_COUNT } margin;

static const char *const margin_keys[MARGIN_COUNT] = {"padding", "spacing", "extrude"};

/* A margin up to this many texels is likely to be there for a good reason. */
enum { USUAL_MARGIN = 2 };

static int32_t widest_margin(const gk_recipe *recipe, margin which)
{
    gk_sides padding = recipe->padding;
    if (which == PADDING)
        return GK_MAX(GK_MAX(padding.up, padding.down), GK_MAX(padding.left, padding.right));
    return which == SPACING ? GK_MAX(recipe->packing.spacing_x, recipe->packing.spacing_y)
                            : recipe->extrude;
}

/* `value` is as a config would give it. */
static gk_recipe with_margin(gk_recipe recipe, margin which, int32_t value)
{
    int32_t scaled = gk_scale_whole(value, recipe.scale);
    if (which == PADDING)
        recipe.padding = (gk_sides){scaled, scaled, scaled, scaled};
    else if (which == SPACING)
        recipe.packing.spacing_x = recipe.packing.spacing_y = value;
    else
        recipe.extrude = value;
    return recipe;
}

static bool is_unusual(const gk_recipe *recipe, margin which)
{
    return widest_margin(recipe, which) > USUAL_MARGIN &&
           gk_recipe_gives(recipe, margin_keys[which]);
}

static gk_status advise_margin(const advisor *a, margin which)
{
    if (!is_unusual(a->recipe, which))
        return GK_OK;
    /* With no spacing, filtering would mix neighbors. */
    int32_t none = which == SPACING ? 0 : -1, low = none, high = widest_margin(a->recipe, which);
    if (which == PADDING)
        high = GK_MIN((int32_t)ceil(high / a->recipe->scale), GK_MAX_MARGIN);
    /* The least comes first: if that does not fit, nothing does. */
    for (int32_t next = low + 1; high - low > 1; next = (low + high) / 2) {
        gk_recipe changed = with_margin(*a->recipe, which, next);
        size_t pages;
        GK_TRY(try_recipe(a, &changed, &pages));
        *(pages ? &low : &high) = next;
    }
    if (low > none)
        gk_buffer_printf(next_advice(a), "`%s: %d`", margin_keys[which], low);
    return GK_OK;
}

/* ---- The size ---- */

enum { VERY_FEW = 24 }; /* rectangles */

static gk_status fits_when_measured(const advisor *a, int32_t size, bool *fits)
{
    gk_forecast exact;
    size_t pages = 0;
    gk_status status =
        gk_forecast_from_measuring(&a->context, a->forecast->content, size, 1, &exact);
    if (status == GK_OK && exact.is_exact && exact.inks.count) {
        gk_prospect prospect = gk_prospect_at(&exact, size);
        status = gk_prospect_pack(&prospect, GK_LEAN_NONE, &pages);
    }
    *fits = pages > 0;
    gk_forecast_free(&exact);
    return status;
}

static gk_status fits_by_forecast(const advisor *a, const gk_prospect *sampled, int32_t size,
                                  bool *fits)
{
    gk_prospect prospect = sampled->size == size ? *sampled : gk_prospect_at(a->forecast, size);
    size_t pages;
    GK_TRY(gk_set_size(a->forecast->content, size, a->context.diag, &(gk_line){0}));
    GK_TRY(gk_prospect_sample(&a->context, &prospect));
    GK_TRY(gk_prospect_pack(&prospect, GK_LEAN_LARGE, &pages));
    *fits = pages > 0;
    return GK_OK;
}

/* A few large rectangles need much luck, so it is better to measure them, if that is quick. In
 * large blocks of `align`, one more texel can double a rectangle, and no forecast is so exact. */
static bool is_better_measured(const gk_forecast *forecast, int32_t size)
{
    const gk_content *content = forecast->content;
    gk_prospect prospect = gk_prospect_at(forecast, size);
    return forecast->inks.count < VERY_FEW ||
           (gk_is_few(forecast->inks.count) && gk_measuring_saves_much(content, size)) ||
           (content->recipe->packing.align > 1 &&
            gk_prospect_use(&prospect, GK_LEAN_NONE).is_coarse);
}

/* Sets *size to 0 when there is none to name. */
static gk_status find_smaller_size(const advisor *a, const gk_sizes *sizes, int32_t *size)
{
    size_t index = gk_size_by_area(a->forecast, sizes);
    bool measures = is_better_measured(a->forecast, sizes->items[index]), fits = false;
    gk_prospect sampled;
    GK_TRY(gk_size_by_packing(&a->context, a->forecast, measures ? GK_LEAN_NONE : GK_LEAN_LARGE,
                              sizes, &index, &sampled));
    for (size_t step = index / 64 + 1;; step *= 2) {
        GK_TRY(measures ? fits_when_measured(a, sizes->items[index], &fits)
                        : fits_by_forecast(a, &sampled, sizes->items[index], &fits));
        if (fits || !index)
            break;
        index -= GK_MIN(step, index);
    }
    *size = fits ? sizes->items[index] : 0;
    return GK_OK;
}

static gk_status advise_size(const advisor *a)
{
    const gk_recipe *recipe = a->recipe;
    int32_t number = (recipe->fit_max ? a->forecast->size : recipe->unscaled_size) - 1, size = 0;
    gk_sizes sizes;
    gk_list_sizes(a->forecast->content, 1, recipe->fonts.count ? number : 0, recipe->scale, &sizes);
    if (sizes.count && find_smaller_size(a, &sizes, &size) == GK_NO_MEMORY)
        return GK_NO_MEMORY;
    if (!size)
        return GK_OK;
    while (gk_scale_whole(number, recipe->scale) > size)
        number--;
    if (recipe->fit_max)
        gk_buffer_printf(next_advice(a), "`fit: [%d, %d]`", number, recipe->fit_max);
    else
        gk_buffer_printf(next_advice(a), "`size: %d`", number);
    return GK_OK;
}

/* ---- All of them ---- */

gk_status gk_advise(const gk_bake_context *context, const gk_forecast *forecast, bool may_add_pages,
                    gk_buffer *advice)
{
    advisor a = {*context, forecast, forecast->content->recipe,
                 gk_prospect_at(forecast, forecast->size), advice};
    a.context.diag = &(gk_diag){0};
    GK_TRY(gk_prospect_sample(&a.context, &a.prospect));
    for (margin which = 0; which < MARGIN_COUNT; which++)
        GK_TRY(advise_margin(&a, which));
    GK_TRY(advise_page_size(&a));
    if (may_add_pages)
        GK_TRY(advise_page_count(&a));
    GK_TRY(advise_size(&a));
    return gk_buffer_status(advice);
}

void gk_advise_in_general(const gk_forecast *forecast, gk_buffer *advice)
{
    const gk_recipe *recipe = forecast->content->recipe;
    gk_sides reach = gk_style_reach(&recipe->style, recipe->antialias);
    gk_buffer keys = {0};
    if (recipe->fonts.count)
        gk_buffer_add_listed(&keys, recipe->fit_max ? "`fit`" : "`size`");
    for (margin which = 0; which < MARGIN_COUNT; which++)
        if (is_unusual(recipe, which))
            gk_buffer_printf(&keys, "%s`%s`", keys.size ? ", " : "", margin_keys[which]);
    if (recipe->mode != GK_MODE_BITMAP)
        gk_buffer_add_listed(&keys, "`distance_range`");
    else if (reach.left + reach.right + reach.up + reach.down > 4 * USUAL_MARGIN)
        gk_buffer_add_listed(&keys, "the widths and offsets in `style`");
    if (keys.size)
        gk_buffer_printf(advice, ", or lower these together: %s", gk_buffer_text(&keys));
    gk_buffer_free(&keys);
}
