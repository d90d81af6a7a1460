/* The pipeline, from a recipe to an atlas in memory. */
#include <stdlib.h>

#include "bake/job.h"
#include "base/limits.h"
#include "base/system.h"

/* From this many rectangles on, packing is long enough to hide kerning behind. */
enum { LONG_PACKING = 4000 };

/* Counts the time since *start towards a stage, and starts the next. */
static void clock_stage(gk_job *job, gk_stage stage, double *start)
{
    double now = gk_now();
    job->record->seconds[stage] += now - *start;
    *start = now;
}

static gk_status pack(gk_job *job, gk_pool *pool)
{
    double start = gk_now();
    gk_status status = job->kept_previous ? GK_OK : gk_job_pack(job, pool);
    clock_stage(job, GK_STAGE_PACK, &start);
    return status;
}

static gk_status kern(gk_job *job, gk_pool *pool)
{
    double start = gk_now();
    for (size_t i = 0; job->recipe->kerning && i < job->links.count; i++) {
        const gk_link *link = &job->links.items[i];
        GK_TRY(gk_font_kern(link->font, link->forms.items, link->forms.count, pool, &job->pairs));
    }
    GK_TRY(gk_pairs_sort(&job->pairs));
    clock_stage(job, GK_STAGE_KERN, &start);
    return GK_OK;
}

static gk_status pack_or_kern(void *job, size_t task, int worker)
{
    (void)worker;
    return task == 0 ? pack(job, NULL) : kern(job, NULL);
}

static gk_status pack_and_kern(gk_job *job)
{
    gk_pool *pool = gk_build_pool(job->build, "packing");
    bool side_by_side = job->rects.count >= LONG_PACKING && !job->kept_previous &&
                        job->rules.algorithm != GK_ALGORITHM_BEST;
    gk_status status = side_by_side ? gk_pool_run(pool, 2, pack_or_kern, job) : pack(job, pool);
    if (status == GK_OK && !side_by_side && job->misfit.kind == GK_FITS)
        status = kern(job, gk_build_pool(job->build, "kerning"));
    if (status != GK_BAD_INPUT)
        return status;
    return gk_error(job->diag, gk_recipe_place(job->recipe, "kerning"), "limit",
                    "kerning passes the limit of %d pairs in one atlas, or its tables are far "
                    "larger than a sound font's; bake fewer characters, or set `kerning: false`",
                    GK_MAX_PAIRS);
}

static gk_status lay_out(gk_job *job, double *start)
{
    GK_TRY(gk_job_make_rects(job));
    if (!job->rects.count)
        return gk_error(job->diag, gk_recipe_place(job->recipe, "chars"), "no-ink",
                        "%s would be empty: none of its characters or images draws anything",
                        job->recipe->name);
    if (job->recipe->stable && !job->build->repack)
        GK_TRY(gk_job_pack_stably(job));
    clock_stage(job, GK_STAGE_PACK, start);
    GK_TRY(pack_and_kern(job));
    *start = gk_now();
    return GK_OK;
}

/* Passes on what writing, checking and reports need once the job is gone. */
static gk_status hand_over(gk_job *job, gk_atlas *atlas)
{
    gk_record *record = atlas->record = job->record;
    atlas->charset = job->charset;
    job->charset = NULL;
    atlas->page_gained = gk_zeroed(job->layout.pages.count, sizeof *atlas->page_gained);
    if (!atlas->page_gained)
        return GK_NO_MEMORY;
    for (size_t i = 0; job->kept_previous && i < job->rects.count; i++)
        atlas->page_gained[job->rects.items[i].page] |= !job->rects.items[i].fixed;
    for (size_t i = 0; i < job->layout.pages.count; i++)
        GK_TRY(GK_PUSH(&record->pages, job->layout.pages.items[i]));
    record->info = atlas->info;
    record->info.face = NULL;
    return GK_OK;
}

static gk_status bake(gk_job *job, gk_atlas *atlas)
{
    double start = gk_now();
    GK_TRY(gk_job_open_fonts(job));
    GK_TRY(gk_job_load_images(job));
    GK_TRY(gk_job_resolve(job));
    clock_stage(job, GK_STAGE_RESOLVE, &start);

    int32_t size;
    GK_TRY(gk_job_choose_size(job, &size));
    GK_TRY(gk_job_set_size(job, size));
    GK_TRY(gk_job_render(job));
    clock_stage(job, GK_STAGE_RENDER, &start);

    if (job->misfit.kind == GK_FITS)
        GK_TRY(lay_out(job, &start));
    if (job->misfit.kind != GK_FITS)
        return gk_job_explain_misfit(job);

    GK_TRY(gk_job_compose(job, atlas));
    GK_TRY(gk_job_describe(job, atlas));
    clock_stage(job, GK_STAGE_COMPOSE, &start);
    return hand_over(job, atlas);
}

static gk_status start_job(gk_build *build, size_t index, gk_job *job)
{
    *job = (gk_job){0};
    if (index >= build->records.count)
        return gk_error(&build->diag, GK_NOWHERE, "usage",
                        "there is no atlas %zu; the build has %zu", index, build->records.count);
    gk_record *record = build->records.items[index];
    record->missing.count = record->files.count = record->pages.count = 0;
    for (int stage = 0; stage < GK_STAGE_COUNT; stage++)
        record->seconds[stage] = 0;
    return gk_job_init(job, build, record, &build->diag);
}

gk_status gk_build_bake(gk_build *build, size_t index, gk_atlas **atlas)
{
    double start = gk_now();
    size_t errors_before = build->diag.errors;
    gk_job job;
    gk_status status = start_job(build, index, &job);
    *atlas = status == GK_OK ? calloc(1, sizeof **atlas) : NULL;
    if (status == GK_OK)
        status = *atlas ? bake(&job, *atlas) : GK_NO_MEMORY;
    if (status == GK_OK && build->diag.errors > errors_before)
        status = GK_BAD_INPUT;
    if (status != GK_OK) {
        gk_atlas_free(*atlas);
        *atlas = NULL;
    }
    gk_job_free(&job);
    if (job.record) {
        gk_paths_sort(&job.record->inputs.files);
        gk_paths_sort(&job.record->inputs.folders);
        clock_stage(&job, GK_STAGE_TOTAL, &start);
    }
    return status;
}

gk_status gk_build_charset(gk_build *build, size_t index, gk_charset **charset)
{
    *charset = NULL;
    gk_job job;
    gk_status status = start_job(build, index, &job);
    if (status == GK_OK &&
        (gk_entries_need_fonts(job.recipe->chars) || gk_entries_need_fonts(job.recipe->exclude)))
        status = gk_job_open_fonts(&job);
    if (status == GK_OK) {
        gk_charset_sources sources = gk_job_sources(&job);
        status = gk_charset_resolve(&sources, charset);
    }
    gk_job_free(&job);
    return status;
}
