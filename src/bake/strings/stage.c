/* The last stage of a bake that has `strings`, and the shorter bake that only finds their edits. */
#include "bake/strings/stage.h"

#include "bake/draw/drawn.h"
#include "bake/kern.h"
#include "bake/size/fit.h"
#include "bake/strings/unused.h"
#include "base/limits.h"

/* Gives a descriptor that has only the glyphs' ids and advances, and the pairs. */
static gk_status measure_glyphs(const gk_bake_context *context, const gk_content *content,
                                int32_t size, gk_descriptor *out)
{
    gk_drawn drawn;
    gk_status status = gk_find_advances(context, content, size, &drawn);
    for (size_t i = 0; i < content->items.list.count && status == GK_OK; i++) {
        uint32_t id = content->items.list.items[i].id;
        if (id != GK_FRAME_ID)
            status = GK_PUSH(&out->glyphs, (gk_glyph){id, .xadvance = gk_drawn_advance(&drawn, i)});
    }
    if (status == GK_OK && (status = gk_kern(&drawn, context->pool, &out->pairs)) == GK_BAD_INPUT)
        status = gk_refuse_kerning(content->recipe, context->diag);
    gk_drawn_free(&drawn);
    return status;
}

static gk_status measure_other_scale(const gk_bake_context *context, const gk_recipe *recipe,
                                     gk_descriptor *out)
{
    gk_diag errors = gk_only_errors(context->diag);
    gk_bake_context quiet = *context;
    quiet.diag = &errors;
    gk_content content;
    gk_status status = gk_content_choose(&quiet, recipe, NULL, &content);
    if (status == GK_OK)
        status = measure_glyphs(&quiet, &content, recipe->size, out);
    gk_content_free(&content);
    return status;
}

static bool may_break_lines(const gk_recipe *recipe)
{
    for (size_t i = 0; gk_makes_copies(&recipe->strings) && i < recipe->strings.boxes.count; i++)
        if (recipe->strings.boxes.items[i].lines > 1)
            return true;
    return false;
}

/* Lines are broken once for all scales, so that needs the metrics of each. */
static gk_status lay_out(const gk_bake_context *context, const gk_bake_request *request,
                         const gk_content *content, const gk_descriptor *own, gk_baked_strings *out,
                         gk_overflows *overflows)
{
    const gk_recipe *recipe = request->recipe;
    gk_descriptor others[GK_MAX_SCALES] = {0};
    gk_metrics_at_scale metrics[GK_MAX_SCALES] = {{recipe, own}};
    size_t count = 1, candidates = may_break_lines(recipe) ? request->config.count : 0;
    gk_status status = GK_OK;
    for (size_t i = 0; i < candidates && status == GK_OK; i++) {
        const gk_recipe *other = request->config.items[i];
        if (other == recipe || !gk_differ_only_in_scale(recipe, other))
            continue;
        metrics[count] = (gk_metrics_at_scale){other, &others[count]};
        status = measure_other_scale(context, other, &others[count++]);
    }
    if (status == GK_OK)
        status = gk_lay_out_strings(context, content, (gk_scaled_metrics){metrics, count}, out,
                                    overflows);
    for (size_t i = 1; i < count; i++)
        gk_descriptor_free(&others[i]);
    return status;
}

gk_status gk_finish_strings(const gk_bake_context *context, const gk_bake_request *request,
                            const gk_content *content, gk_baked *baked, gk_overflows *overflows)
{
    const gk_recipe *recipe = request->recipe;
    GK_TRY(gk_check_shaped_for_engines(recipe, &content->strings, &content->shaped,
                                       &baked->descriptor, context->diag));
    GK_TRY(gk_warn_of_unused_boxes(context, content, request->config));
    gk_warn_of_short_samples(recipe, &baked->descriptor, context->diag);
    return lay_out(context, request, content, &baked->descriptor, &baked->strings, overflows);
}

gk_status gk_bake_edits(const gk_bake_context *context, const gk_bake_request *request,
                        gk_baked_strings *out)
{
    *out = (gk_baked_strings){0};
    const gk_recipe *recipe = request->recipe;
    gk_content content;
    gk_descriptor metrics = {0};
    int32_t size = request->size;
    gk_status status = gk_content_choose(context, recipe, NULL, &content);
    if (status == GK_OK && may_break_lines(recipe) && !size && recipe->fit_max)
        status = gk_fit_size(context, &content, request->fit_group, &size);
    if (status == GK_OK && may_break_lines(recipe))
        status = measure_glyphs(context, &content, size, &metrics);
    if (status == GK_OK)
        status = lay_out(context, request, &content, &metrics, out, NULL);
    gk_take_strings(&content.strings, out);
    gk_descriptor_free(&metrics);
    gk_content_free(&content);
    return status;
}
