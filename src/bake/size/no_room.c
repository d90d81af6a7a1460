/* Saying why an atlas does not fit its pages, and what would. */
#include "bake/size/no_room.h"

#include <math.h>

#include "bake/rules.h"
#include "bake/size/search.h"

/* The share of a page that estimates expect a packer to fill. */
static const double usual_fill = 0.85;

typedef struct problem {
    const gk_bake_context *context;
    const gk_recipe *recipe;
    const gk_drawn *drawn;
    gk_pack_rules rules;
    gk_no_room no_room;
} problem;

/* Doubles the shorter side. False at the limits. */
static bool grow(gk_pack_rules *rules)
{
    int32_t *side = rules->max.height < rules->max.width ? &rules->max.height : &rules->max.width;
    if (*side == GK_MAX_SIDE)
        return false;
    *side = GK_MIN(*side * 2, GK_MAX_SIDE);
    rules->max_pages = GK_MIN(rules->max_pages, gk_most_pages(rules->max));
    return true;
}

/* Sets *fits, by packing when the rectangles are known and by area when they are not. */
static gk_status would_fit(const problem *p, const gk_pack_rules *rules, bool *fits, size_t *pages)
{
    if (p->no_room.kind == GK_NO_ROOM_AREA) {
        double page_area = (double)rules->max.width * rules->max.height * rules->layers;
        *pages = (size_t)fmin(ceil(p->no_room.area / usual_fill / page_area), INT32_MAX);
        *fits = *pages <= (size_t)rules->max_pages;
        return GK_OK;
    }
    gk_placed placed;
    gk_status status = gk_place_afresh(p->drawn, rules, p->context->pool, &placed);
    *fits = placed.no_room.kind == GK_FITS;
    *pages = placed.pages.count;
    gk_placed_free(&placed);
    return status;
}

static gk_status suggest_pages(const problem *p, bool may_add_pages, gk_buffer *advice)
{
    gk_pack_rules rules = p->rules;
    bool fits = false;
    size_t pages;
    while (!fits && grow(&rules))
        GK_TRY(would_fit(p, &rules, &fits, &pages));
    if (fits)
        gk_buffer_printf(advice, "`texture.max: [%d, %d]`", rules.max.width, rules.max.height);
    if (!may_add_pages)
        return GK_OK;
    gk_recipe unlimited = *p->recipe;
    unlimited.packing.max_pages = GK_MAX_PAGES;
    rules = gk_limited_rules(&unlimited);
    GK_TRY(would_fit(p, &rules, &fits, &pages));
    if (fits)
        gk_buffer_printf(advice, "%s`texture.max_pages: %zu`", advice->size ? ", or " : "", pages);
    return GK_OK;
}

/* Sets *size to 0 when there is none to suggest. Sizes are tried unless that would take long. */
static gk_status find_smaller_size(const problem *p, int32_t *size)
{
    int32_t failed = p->drawn->line.size, most = failed - 1;
    double budget = gk_texel_budget(p->recipe);
    bool is_estimate = p->no_room.kind == GK_NO_ROOM_AREA;
    if (is_estimate)
        most = GK_MIN(most, (int32_t)(failed * sqrt(budget / p->no_room.area)) + 1);
    *size = 0;
    if (!p->recipe->fonts.count)
        return GK_OK;
    if (is_estimate && budget > GK_SMALL_ATLAS_TEXELS) {
        *size = (int32_t)(most * sqrt(usual_fill));
        return GK_OK;
    }
    /* A font of bitmaps refuses other sizes. That is not reported here. */
    gk_bake_context silent = *p->context;
    silent.diag = &(gk_diag){0};
    gk_trial last;
    gk_status status = gk_largest_size(&silent, p->drawn->content, 1, most, size, &last);
    gk_trial_free(&last);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status suggest_size(const problem *p, gk_buffer *advice)
{
    int32_t size;
    GK_TRY(find_smaller_size(p, &size));
    int32_t unscaled = (int32_t)(size / p->recipe->scale);
    const char *joint = advice->size ? ", or " : "";
    if (size > 0 && p->recipe->fit_max)
        gk_buffer_printf(advice, "%s`fit: [%d, %d]`", joint, size, p->recipe->fit_max);
    else if (unscaled > 0)
        gk_buffer_printf(advice, "%s`size: %d`", joint, unscaled);
    return GK_OK;
}

static gk_status explain_pages(const problem *p, gk_buffer *rule, gk_buffer *advice)
{
    const gk_recipe *recipe = p->recipe;
    const gk_engine *engine = gk_engine_with_fewest_pages(recipe->engines);
    const char *key = recipe->fit_max ? "fit" : "texture.max_pages", *code = "too-many-pages";
    int32_t pages = p->rules.max_pages;
    if (engine && engine->most_pages > pages)
        engine = NULL;
    bool is_one_page_format = gk_recipe_writes(recipe, GK_FORMAT_MSDF_ATLAS);
    bool is_our_limit = !engine && (pages < recipe->packing.max_pages || pages == GK_MAX_PAGES);
    if (engine) {
        if (pages == 1)
            gk_buffer_printf(rule, ", and %s loads only one page", engine->title);
        else
            gk_buffer_printf(rule, ", and %s loads only %d pages", engine->title, pages);
        key = "output.engine";
        code = "engine-limit";
    } else if (is_one_page_format) {
        gk_buffer_add_text(rule, ", and the `msdf-atlas` format has only one page");
        key = "output.formats";
    } else if (is_our_limit) {
        gk_buffer_printf(rule, ", which is the limit of %s in one atlas",
                         pages == GK_MAX_PAGES ? "256 pages" : "2^30 texels");
        key = "size";
        code = "limit";
    }
    GK_TRY(suggest_pages(p, !engine && !is_our_limit, advice));
    GK_TRY(suggest_size(p, advice));
    const char *lead = !advice->size                        ? "; split it into several atlases"
                       : p->no_room.kind == GK_NO_ROOM_AREA ? "; by its area it should fit with "
                                                            : "; it would fit with ";
    return gk_error(p->context->diag, gk_recipe_place(recipe, key), code,
                    "%s at %d px does not fit on %d page%s of %dx%d%s%s%s", recipe->name,
                    p->drawn->line.size, pages, gk_plural((size_t)pages), p->rules.max.width,
                    p->rules.max.height, gk_buffer_text(rule), lead, gk_buffer_text(advice));
}

static gk_status explain_item(const problem *p)
{
    const gk_content *content = p->drawn->content;
    const gk_item *item = &content->items.list.items[p->no_room.item];
    bool is_image = item->image != GK_NONE;
    gk_label label = gk_char_label(item->id);
    return gk_error(p->context->diag, gk_recipe_place(p->recipe, "texture.max"), "too-large",
                    "%s needs %dx%d texels, which is larger than a page of %dx%d; raise "
                    "`texture.max`%s",
                    is_image ? content->images.items[item->image].path : label.text,
                    p->no_room.size.width, p->no_room.size.height, p->rules.max.width,
                    p->rules.max.height, is_image ? "" : " or lower `size`");
}

gk_status gk_explain_no_room(const gk_bake_context *context, const gk_drawn *drawn,
                             gk_no_room no_room)
{
    const gk_recipe *recipe = drawn->content->recipe;
    problem p = {context, recipe, drawn, gk_limited_rules(recipe), no_room};
    if (no_room.kind == GK_NO_ROOM_ITEM)
        return explain_item(&p);
    gk_buffer rule = {0}, advice = {0};
    gk_status status = explain_pages(&p, &rule, &advice);
    gk_buffer_free(&rule);
    gk_buffer_free(&advice);
    return status;
}
