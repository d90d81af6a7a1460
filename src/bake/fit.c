/* Searching for the largest font size that stays within a budget of pages. */
#include "bake/job.h"
#include "base/limits.h"

static gk_status try_size(gk_job *job, int32_t size)
{
    job->is_trial = true;
    GK_TRY(gk_job_set_size(job, size));
    GK_TRY(gk_job_render(job));
    if (job->misfit.kind != GK_FITS)
        return GK_OK;
    GK_TRY(gk_job_make_rects(job));
    return gk_job_pack(job, job->pool);
}

static bool suits_the_fonts(const gk_job *job, int32_t size)
{
    for (size_t i = 0; i < job->links.count; i++) {
        const gk_link *link = &job->links.items[i];
        if (link->forms.count &&
            !gk_font_suits_em(link->font, gk_font_em_for(job->links.items[0].font, size)))
            return false;
    }
    return true;
}

/* Those that suit the bitmap and pixel fonts, or all of them if none does. */
static size_t list_sizes(const gk_job *job, int32_t least, int32_t most, int32_t *sizes)
{
    size_t count = 0;
    for (int pass = 0; pass < 2 && !count; pass++)
        for (int32_t size = least; size <= most; size++)
            if (pass == 1 || suits_the_fonts(job, size))
                sizes[count++] = size;
    return count;
}

gk_status gk_job_largest_size(gk_job *job, int32_t least, int32_t most, int32_t *size)
{
    /* The largest comes first: it is the usual answer for all locales but the fullest. */
    int32_t sizes[GK_MAX_SIZE];
    size_t low = 0, high = list_sizes(job, least, most, sizes);
    *size = 0;
    for (size_t next = high - 1; low < high; next = (low + high) / 2) {
        GK_TRY(try_size(job, sizes[next]));
        if (job->misfit.kind == GK_FITS) {
            *size = sizes[next];
            low = next + 1;
        } else {
            high = next;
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
    GK_TRY(gk_job_largest_size(trial, trial->recipe->fit_min, *size, size));
    return *size ? GK_OK : gk_job_explain_misfit(trial);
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
