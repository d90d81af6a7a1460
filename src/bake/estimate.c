/* Finding from outline bounds that a job is too large, before its memory is spent. */
#include <math.h>

#include "bake/job.h"

/* What the effects, the padding and the spacing add to each glyph's bounds. */
static gk_size growth_of(const gk_job *job)
{
    const gk_recipe *recipe = job->recipe;
    const gk_style *style = &recipe->style;
    double around =
        recipe->mode != GK_MODE_BITMAP ? recipe->distance_range : 2 * style->outline_width;
    if (style->has_shadow)
        around += style->shadow_blur;
    gk_size margins = gk_job_margins(job);
    return (gk_size){margins.width + job->rules.spacing_x + (int32_t)around,
                     margins.height + job->rules.spacing_y + (int32_t)around};
}

static double generous_area(const gk_job *job, gk_size growth)
{
    double area = 0;
    for (size_t i = 0; i < job->links.count; i++) {
        double side = 1.5 * job->size * job->recipe->fonts.items[i].scale;
        area += (double)job->links.items[i].forms.count * (side + growth.width) *
                (side + growth.height);
    }
    return area;
}

gk_status gk_job_estimate(gk_job *job)
{
    gk_size growth = growth_of(job);
    double budget = gk_job_budget(job), area = 0;
    if (generous_area(job, growth) <= fmax(budget, GK_SMALL_JOB))
        return GK_OK;

    /* A stride visits the whole set early on, so that what was measured speaks for the rest. */
    enum { STRIDE = 64 };
    size_t measured = 0;
    for (size_t start = 0; start < STRIDE; start++) {
        for (size_t i = start; i < job->items.count; i += STRIDE, measured++) {
            const gk_item *item = &job->items.items[i];
            if (item->link == GK_NONE || item->twin != GK_NONE)
                continue;
            const gk_link *link = &job->links.items[item->link];
            gk_drawing drawing;
            if (gk_font_draw(link->font, 0, &link->forms.items[item->form], &(gk_draw_request){0},
                             &drawing) == GK_NO_MEMORY)
                return GK_NO_MEMORY;
            /* Bounds are rounded, so one less keeps the sum from ever being too high. */
            if (drawing.extent.width > 0 && drawing.extent.height > 0)
                area += (double)(drawing.extent.width - 1 + growth.width) *
                        (drawing.extent.height - 1 + growth.height);
        }
        if (area > fmax(budget, GK_SMALL_JOB)) {
            job->misfit = (gk_misfit){GK_MISFIT_AREA,
                                      .area = area * (double)job->items.count / (double)measured};
            break;
        }
    }
    return GK_OK;
}
