/* Baking a job's atlases one after another, and telling of the result. */
#include "base/store.h"
#include "base/system.h"
#include "cli/job.h"
#include "tools/depfile.h"

static void add_bytes(gk_buffer *line, uint64_t bytes)
{
    bool is_large = bytes >= 999950;
    gk_buffer_add_decimal(line, (double)bytes / (is_large ? 1e6 : 1e3), is_large ? 2 : 1);
    gk_buffer_add_text(line, is_large ? " MB" : " kB");
}

static const char *outcome_of(const cli_job *job, size_t index, cli_finish_fn *finish,
                              gk_status status)
{
    const gk_record *record = job->build->records.items[index];
    if (finish == gk_build_check)
        return status == GK_OK      ? ", up to date"
               : job->build->repack ? ", out of date: run `glyphkiln build --repack`"
                                    : ", out of date: run `glyphkiln build`";
    for (size_t i = 0; i < record->files.count; i++)
        if (record->files.items[i].state != GK_STATE_CURRENT)
            return "";
    return ", unchanged";
}

static gk_status print_summary(cli_job *job, size_t index, const gk_atlas *atlas, double seconds,
                               const char *outcome)
{
    const gk_info *info = gk_atlas_info(atlas);
    const gk_page *first = gk_atlas_page(atlas, 0),
                  *last = gk_atlas_page(atlas, info->page_count - 1);
    gk_buffer line = {0};
    /* At the start of a line, a name could pass for a workflow command. */
    gk_buffer_add_text(&line, job->annotates ? "glyphkiln: " : "");
    gk_buffer_add_printable(&line, gk_build_atlas_name(job->build, index));
    gk_buffer_printf(&line, ": %zu glyph%s, %zu pair%s, %zu page%s of %s%dx%d, %d%% full, ",
                     info->glyph_count, gk_plural(info->glyph_count), info->pair_count,
                     gk_plural(info->pair_count), info->page_count, gk_plural(info->page_count),
                     first->width == last->width && first->height == last->height ? "" : "up to ",
                     first->width, first->height, (int)(info->fill * 100));
    add_bytes(&line, info->bytes);
    gk_buffer_printf(&line, ", %d ms%s\n", (int)(seconds * 1000) + 1, outcome);
    return cli_print(&line);
}

static gk_status run_atlas(cli_job *job, size_t index, cli_finish_fn *finish)
{
    double start = gk_now();
    job->progress.atlas = gk_build_atlas_name(job->build, index);
    gk_atlas *atlas;
    gk_status status = gk_build_bake(job->build, index, &atlas);
    if (status == GK_OK)
        status = finish(job->build, atlas);
    cli_progress_clear(&job->progress);
    if (status <= GK_DIFFERENT && !job->is_quiet) {
        const char *outcome = outcome_of(job, index, finish, status);
        status = gk_worse(status, print_summary(job, index, atlas, gk_now() - start, outcome));
    }
    gk_atlas_free(atlas);
    return status;
}

/* The report and the depfile are outputs too. */
static gk_status refuse_overwriting(cli_job *job, const char *flag)
{
    const char *path = cli_text(job->call, flag);
    gk_file_info target = path ? gk_file_stat(path) : (gk_file_info){0};
    if (target.kind != GK_FILE_PLAIN || !target.size || gk_is_run_report(path))
        return GK_OK;
    if (!job->has_loaded)
        return cli_usage_error(job->call, "--%s leaves %s alone, since it may be an input", flag,
                               path);
    GK_TRY(gk_build_refuse_input(job->build, path, GK_NOWHERE, "give the flag another file"));
    if (gk_build_wrote(job->build, path))
        return cli_usage_error(job->call, "--%s would overwrite %s, which an atlas writes", flag,
                               path);
    return GK_OK;
}

static gk_status save(cli_job *job, const char *flag, gk_status made, gk_buffer *content)
{
    gk_status status = made == GK_OK ? refuse_overwriting(job, flag) : made;
    if (status == GK_OK)
        status = gk_file_save(cli_text(job->call, flag), gk_buffer_text(content), content->size,
                              &job->call->diag);
    gk_buffer_free(content);
    return status;
}

static gk_status run_atlases(cli_job *job, cli_finish_fn *finish)
{
    gk_status status = GK_OK;
    for (size_t i = 0; i < job->atlases.count && status != GK_NO_MEMORY; i++) {
        gk_run_log_start_atlas(&job->log, job->atlases.items[i]);
        gk_status own = run_atlas(job, job->atlases.items[i], finish);
        gk_run_log_end_atlas(&job->log, own);
        status = gk_worse(status, own);
    }
    const char *depfile = cli_text(job->call, "depfile");
    if (status != GK_OK || !depfile)
        return status;
    gk_buffer rules = {0};
    status = gk_depfile_write(job->build, job->atlases.items, job->atlases.count, &job->call->diag,
                              GK_IN_FILE(depfile), &rules);
    return save(job, "depfile", status, &rules);
}

gk_status cli_job_run(cli_job *job, cli_call *call, cli_finish_fn *finish)
{
    gk_status status = cli_job_open(job, call);
    if (!job->build || job->is_misused)
        return status;
    GK_TRY(refuse_overwriting(job, "report"));
    if (status == GK_OK)
        status = refuse_overwriting(job, "depfile");
    if (status == GK_OK)
        status = run_atlases(job, finish);
    if (!cli_has(call, "report"))
        return status;
    gk_buffer report = {0};
    gk_status made = gk_run_log_write(&job->log, job->build, call->command->name, status, &report);
    return gk_worse(status, save(job, "report", made, &report));
}
