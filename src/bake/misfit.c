/* Saying why an atlas does not fit its pages, and what would. */
#include <math.h>
#include <stdlib.h>

#include "bake/job.h"
#include "base/limits.h"
#include "model/engine.h"

/* What estimates assume that a packer achieves. */
static const double usual_fill = 0.85;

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
static gk_status would_fit(gk_job *job, const gk_pack_rules *rules, bool *fits, size_t *pages)
{
    double page_area = (double)rules->max.width * rules->max.height * rules->layers;
    if (job->misfit.kind == GK_MISFIT_AREA) {
        *pages = (size_t)ceil(job->misfit.area / usual_fill / page_area);
        *fits = *pages <= (size_t)rules->max_pages;
        return GK_OK;
    }
    gk_layout layout = {0};
    gk_status status = gk_pack(rules, job->rects.items, job->rects.count, job->pool, &layout);
    *fits = layout.fault == GK_PACK_FITS;
    *pages = layout.pages.count;
    free(layout.pages.items);
    return status;
}

static gk_status suggest_pages(gk_job *job, bool may_add_pages, gk_buffer *advice)
{
    gk_pack_rules rules = job->rules;
    bool fits = false;
    size_t pages;
    while (!fits && grow(&rules))
        GK_TRY(would_fit(job, &rules, &fits, &pages));
    if (fits)
        gk_buffer_printf(advice, "`texture.max: [%d, %d]`", rules.max.width, rules.max.height);
    if (!may_add_pages)
        return GK_OK;
    rules = job->rules;
    rules.max_pages = gk_most_pages(rules.max);
    GK_TRY(would_fit(job, &rules, &fits, &pages));
    if (fits)
        gk_buffer_printf(advice, "%s`texture.max_pages: %zu`", advice->size ? ", or " : "", pages);
    return GK_OK;
}

static gk_status suggest_size(gk_job *job, gk_buffer *advice)
{
    /* A size is tried for real unless that would take long. */
    int32_t size = 0, most = job->size - 1;
    bool is_estimate = job->misfit.kind == GK_MISFIT_AREA;
    if (is_estimate)
        most = GK_MIN(most, (int32_t)(job->size * sqrt(gk_job_budget(job) / job->misfit.area)) + 1);
    if (is_estimate && gk_job_budget(job) > GK_SMALL_JOB) {
        size = (int32_t)(most * sqrt(usual_fill));
    } else if (job->links.count) {
        /* A font of bitmaps refuses other sizes, and then there is none to suggest. */
        gk_diag *own = job->diag;
        job->diag = &(gk_diag){0};
        gk_status status = gk_job_largest_size(job, 1, most, &size);
        job->diag = own;
        if (status == GK_NO_MEMORY)
            return status;
    }
    const char *joint = advice->size ? ", or " : "";
    if (size > 0 && job->recipe->fit_max)
        gk_buffer_printf(advice, "%s`fit: [%d, %d]`", joint, size, job->recipe->fit_max);
    else if (size > 0)
        gk_buffer_printf(advice, "%s`size: %d`", joint, size);
    return GK_OK;
}

static gk_status explain_pages(gk_job *job, gk_buffer *rule, gk_buffer *advice)
{
    const gk_recipe *recipe = job->recipe;
    const gk_engine *engine = gk_engine_with(recipe->engines, GK_ENGINE_ONE_PAGE);
    const char *key = recipe->fit_max ? "fit" : "texture.max_pages", *code = "too-many-pages";
    int32_t pages = job->rules.max_pages, size = job->size;
    bool is_our_limit = !engine && (pages < recipe->packing.max_pages || pages == GK_MAX_PAGES);
    if (engine) {
        gk_buffer_printf(rule, ", and %s loads only one page", engine->title);
        key = "output.engine";
        code = "engine-limit";
    } else if (is_our_limit) {
        gk_buffer_printf(rule, ", which is the limit of %s in one atlas",
                         pages == GK_MAX_PAGES ? "256 pages" : "2^30 texels");
        key = "size";
        code = "limit";
    }
    bool is_estimate = job->misfit.kind == GK_MISFIT_AREA;
    GK_TRY(suggest_pages(job, !engine && !is_our_limit, advice));
    GK_TRY(suggest_size(job, advice));
    const char *lead = !advice->size ? "; split it into several atlases"
                       : is_estimate ? "; by its area it should fit with "
                                     : "; it would fit with ";
    return gk_error(job->diag, gk_recipe_place(recipe, key), code,
                    "%s at %d px does not fit on %d page%s of %dx%d%s%s%s", recipe->name, size,
                    pages, gk_plural((size_t)pages), job->rules.max.width, job->rules.max.height,
                    gk_buffer_text(rule), lead, gk_buffer_text(advice));
}

gk_status gk_job_explain_misfit(gk_job *job)
{
    if (job->misfit.kind == GK_MISFIT_ITEM) {
        gk_label label;
        bool is_image = job->items.items[job->misfit.item].image != GK_NONE;
        return gk_error(job->diag, gk_recipe_place(job->recipe, "texture.max"), "too-large",
                        "%s needs %dx%d texels, which is larger than a page of %dx%d; raise "
                        "`texture.max`%s",
                        gk_job_item_name(job, job->misfit.item, &label), job->misfit.size.width,
                        job->misfit.size.height, job->rules.max.width, job->rules.max.height,
                        is_image ? "" : " or lower `size`");
    }
    gk_buffer rule = {0}, advice = {0};
    gk_status status = explain_pages(job, &rule, &advice);
    gk_buffer_free(&rule);
    gk_buffer_free(&advice);
    return status;
}
