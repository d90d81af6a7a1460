/* Searching for the largest font size that stays within a budget of pages. */
#include "bake/job.h"

static gk_status try_size(gk_job *job, int32_t size, bool *fits)
{
    GK_TRY(gk_job_set_size(job, size));
    GK_TRY(gk_job_render(job));
    if (job->misfit.kind == GK_FITS) {
        GK_TRY(gk_job_make_rects(job));
        GK_TRY(gk_job_pack(job, job->pool));
    }
    *fits = job->misfit.kind == GK_FITS;
    return GK_OK;
}

gk_status gk_job_largest_size(gk_job *job, int32_t least, int32_t most, int32_t *size)
{
    job->is_trial = true;
    *size = 0;
    while (least <= most) {
        int32_t middle = (least + most + 1) / 2;
        bool fits;
        GK_TRY(try_size(job, middle, &fits));
        if (fits) {
            *size = middle;
            least = middle + 1;
        } else {
            most = middle - 1;
        }
    }
    return GK_OK;
}

static void pass_errors_on(void *user, const gk_diagnostic *found)
{
    if (found->severity == GK_ERROR)
        gk_report(user, GK_ERROR, (gk_place){found->file, found->line, found->column}, found->code,
                  "%s", found->message);
}

/* Lowers *size until this locale fits too, but not below the least that `fit` allows. */
static gk_status fit_trial(gk_job *trial, int32_t *size)
{
    GK_TRY(gk_job_open_fonts(trial));
    GK_TRY(gk_job_load_images(trial));
    GK_TRY(gk_job_resolve(trial));
    bool fits;
    GK_TRY(try_size(trial, *size, &fits));
    if (fits)
        return GK_OK;
    GK_TRY(gk_job_largest_size(trial, trial->recipe->fit_min, *size - 1, size));
    if (*size)
        return GK_OK;
    GK_TRY(try_size(trial, trial->recipe->fit_min, &fits));
    return gk_job_explain_misfit(trial);
}

static bool share_an_entry(const gk_record *a, const gk_record *b)
{
    return a->config_number == b->config_number && a->recipe.group == b->recipe.group &&
           a->recipe.fit_min == b->recipe.fit_min && a->recipe.fit_max == b->recipe.fit_max;
}

/* What any locale reads can change the size, so it is an input of the job's own atlas. */
static gk_status fit_locale(gk_job *job, gk_record *locale, int32_t *size)
{
    gk_diag quiet = {.handler = pass_errors_on, .user = job->diag};
    gk_job trial;
    gk_status status = gk_job_init(&trial, job->build, locale, &quiet);
    trial.is_trial = true;
    trial.finder.inputs = job->finder.inputs;
    if (status == GK_OK)
        status = fit_trial(&trial, size);
    gk_job_free(&trial);
    return status;
}

gk_status gk_job_choose_size(gk_job *job, int32_t *size)
{
    gk_record *own = job->record;
    *size = own->recipe.fit_max ? own->fitted_size : own->recipe.size;
    if (*size || !own->recipe.fit_max)
        return GK_OK;

    /* Packing is not strictly monotonic, so go round until no locale lowers the size. */
    gk_build *build = job->build;
    size_t count = build->records.count, settled = 0;
    *size = own->recipe.fit_max;
    for (size_t i = 0; settled < count; i = (i + 1) % count) {
        int32_t before = *size;
        if (share_an_entry(own, build->records.items[i]))
            GK_TRY(fit_locale(job, build->records.items[i], size));
        settled = *size == before ? settled + 1 : 1;
    }
    for (size_t i = 0; i < count; i++)
        if (share_an_entry(own, build->records.items[i]))
            build->records.items[i]->fitted_size = *size;
    return GK_OK;
}
