/* Refusing an atlas that does not fit its pages. */
#include "bake/size/no_room.h"

#include "bake/draw/measure.h"
#include "bake/draw/steps.h"
#include "bake/rules.h"
#include "bake/size/advice.h"

enum { FIRST_SAMPLE = 32 };

/* ---- The error ---- */

/* What allows no more pages. */
typedef struct page_limit {
    const char *key, *code;
    bool is_the_configs;
} page_limit;

static page_limit describe_limit(const gk_recipe *recipe, int32_t pages, gk_buffer *message)
{
    const gk_engine *engine = gk_engine_with_fewest_pages(recipe->engines);
    if (engine && engine->most_pages <= pages) {
        if (pages == 1)
            gk_buffer_printf(message, ", and %s loads only one page", engine->title);
        else
            gk_buffer_printf(message, ", and %s loads only %d pages", engine->title, pages);
        return (page_limit){"output.engine", "engine-limit", false};
    }
    if (gk_recipe_writes(recipe, GK_FORMAT_MSDF_ATLAS)) {
        gk_buffer_add_text(message, ", and the `msdf-atlas` format has only one page");
        return (page_limit){"output.formats", "too-many-pages", false};
    }
    if (pages < recipe->packing.max_pages || pages == GK_MAX_PAGES) {
        gk_buffer_printf(message, ", which is the limit of %s in one atlas",
                         pages == GK_MAX_PAGES ? "256 pages" : "2^30 texels");
        return (page_limit){"size", "limit", false};
    }
    return (page_limit){recipe->fit_max ? "fit" : "texture.max_pages", "too-many-pages", true};
}

static page_limit describe_pages(const gk_forecast *forecast, gk_buffer *message)
{
    const gk_recipe *recipe = forecast->content->recipe;
    gk_pack_rules rules = gk_limited_rules(recipe);
    gk_buffer_printf(message, "%s at %d px does not fit on %d page%s of %dx%d", recipe->name,
                     forecast->size, rules.max_pages, gk_plural((size_t)rules.max_pages),
                     rules.max.width, rules.max.height);
    return describe_limit(recipe, rules.max_pages, message);
}

static page_limit describe_item(const gk_content *content, gk_no_room no_room, gk_buffer *message)
{
    const gk_item *item = &content->items.list.items[no_room.item];
    gk_size page = content->recipe->packing.max;
    gk_label label = gk_char_label(item->id);
    gk_buffer_printf(message, "%s needs %dx%d texels, which is larger than a page of %dx%d",
                     item->image != GK_NONE ? content->images.items[item->image].path : label.text,
                     no_room.size.width, no_room.size.height, page.width, page.height);
    return (page_limit){"texture.max", "too-large", false};
}

/* The forecast has every rectangle. */
static gk_status report(const gk_bake_context *context, const gk_forecast *forecast,
                        gk_no_room no_room)
{
    gk_buffer message = {0}, advice = {0};
    bool is_one_item = no_room.kind == GK_NO_ROOM_ITEM;
    page_limit limit = is_one_item ? describe_item(forecast->content, no_room, &message)
                                   : describe_pages(forecast, &message);
    gk_status status = gk_advise(context, forecast, limit.is_the_configs, &advice);
    if (advice.size) {
        gk_buffer_printf(&message, "; it would fit with %s", gk_buffer_text(&advice));
    } else {
        gk_buffer_add_text(&message, is_one_item ? "; leave it out, or make it smaller"
                                                 : "; split it into several atlases");
        gk_advise_in_general(forecast, &message);
    }
    status = gk_worse(status, gk_buffer_status(&message));
    if (status == GK_OK)
        status = gk_error(context->diag, gk_recipe_place(forecast->content->recipe, limit.key),
                          limit.code, "%s", message.bytes);
    gk_buffer_free(&message);
    gk_buffer_free(&advice);
    return status;
}

gk_status gk_explain_no_room(const gk_bake_context *context, const gk_drawn *drawn,
                             gk_no_room no_room)
{
    gk_bake_context silent = *context;
    silent.diag = &(gk_diag){0};
    gk_forecast forecast;
    gk_status status =
        drawn->no_room.kind == GK_FITS
            ? gk_forecast_from_drawn(drawn, &forecast)
            : gk_forecast_from_bounds(&silent, drawn->content, drawn->line.size, 1, &forecast);
    if (status == GK_OK)
        status = report(context, &forecast, no_room);
    gk_forecast_free(&forecast);
    return status;
}

/* ---- Before drawing ---- */

/* Measures enough items to fill the pages, if they are as large as their bounds suggest. */
static gk_status prove_too_large(const gk_bake_context *context, const gk_forecast *bounds,
                                 bool *is_proven)
{
    gk_forecast exact = {0};
    gk_prospect prospect = gk_prospect_at(bounds, bounds->size);
    gk_status status = gk_prospect_sample(context, &prospect);
    double share = 1.1 / gk_prospect_use(&prospect, GK_LEAN_NONE).fill +
                   FIRST_SAMPLE / (double)bounds->inks.count;
    if (status == GK_OK && share < 1)
        status = gk_forecast_from_measuring(context, bounds->content, bounds->size, share, &exact);
    *is_proven =
        status == GK_OK && exact.is_exact && gk_forecast_use(&exact, GK_LEAN_NONE).fill > 1;
    gk_forecast_free(&exact);
    return status;
}

/* It sets *is_refused once it has reported the error. */
static gk_status refuse_many(const gk_bake_context *context, const gk_bake_context *silent,
                             const gk_content *content, int32_t size, bool *is_refused)
{
    gk_forecast bounds;
    gk_status status = gk_forecast_from_bounds(silent, content, size, 1, &bounds);
    /* An item that is too large has an error of its own. */
    if (status == GK_OK && !gk_forecast_use(&bounds, GK_LEAN_LARGE).has_too_large)
        status = prove_too_large(silent, &bounds, is_refused);
    if (*is_refused)
        status = report(context, &bounds, (gk_no_room){.kind = GK_NO_ROOM_AREA});
    gk_forecast_free(&bounds);
    return status;
}

static gk_status refuse_few(const gk_bake_context *context, const gk_bake_context *silent,
                            const gk_content *content, int32_t size, bool *is_refused)
{
    gk_forecast exact;
    gk_status status = gk_forecast_from_measuring(silent, content, size, 1, &exact);
    gk_page_use use = exact.is_exact ? gk_forecast_use(&exact, GK_LEAN_NONE) : (gk_page_use){0};
    *is_refused = status == GK_OK && use.fill > 1 && !use.has_too_large;
    if (*is_refused)
        status = report(context, &exact, (gk_no_room){.kind = GK_NO_ROOM_AREA});
    gk_forecast_free(&exact);
    return status;
}

gk_status gk_refuse_if_far_too_large(const gk_bake_context *context, const gk_content *content,
                                     int32_t size)
{
    const gk_recipe *recipe = content->recipe;
    size_t count = content->items.list.count;
    if (gk_generous_area(content, size) <= gk_texel_budget(recipe) ||
        (gk_is_few(count) && !gk_can_measure_undrawn(content, size)))
        return GK_OK;
    gk_bake_context silent = *context;
    silent.diag = &(gk_diag){0};
    gk_forecast sample;
    gk_status status =
        gk_forecast_from_bounds(&silent, content, size, count / FIRST_SAMPLE + 1, &sample);
    double fill = gk_forecast_use(&sample, GK_LEAN_NONE).fill;
    gk_forecast_free(&sample);
    /* Plain glyphs are so quick to draw that the bounds of all cost half as much. */
    bool is_plain = recipe->mode == GK_MODE_BITMAP && gk_style_is_plain(&recipe->style);
    bool is_refused = false;
    if (status == GK_OK && fill > (is_plain ? 3 : 1.25) &&
        gk_texel_budget(recipe) <= GK_SMALL_ATLAS_TEXELS)
        status = (gk_is_few(count) ? refuse_few : refuse_many)(context, &silent, content, size,
                                                               &is_refused);
    /* gk_draw reports any other fault. */
    return is_refused || status == GK_NO_MEMORY ? status : GK_OK;
}
