/* Baking a batch's atlases one after another, and printing the result. */
#include "base/store.h"
#include "base/system.h"
#include "cli/batch.h"
#include "output/aside.h"
#include "output/ownership.h"
#include "tools/depfile.h"

static void add_bytes(gk_buffer *line, uint64_t bytes)
{
    bool is_large = bytes >= 999950;
    gk_buffer_add_decimal(line, (double)bytes / (is_large ? 1e6 : 1e3), is_large ? 2 : 1);
    gk_buffer_add_text(line, is_large ? " MB" : " kB");
}

static void add_texture_memory(gk_buffer *line, const gk_record *record)
{
    uint64_t bytes =
        gk_texture_bytes(record->recipe.storage, record->pages.items, record->pages.count);
    int shift = bytes >= 1 << 20 ? 20 : bytes >= 1 << 10 ? 10 : 0;
    gk_buffer_add_decimal(line, (double)bytes / (1 << shift), 1);
    gk_buffer_printf(line, " %s of texture memory", shift == 20 ? "MiB" : shift ? "KiB" : "B");
}

static const char *outcome_of(const cli_batch *batch, size_t index, cli_finish_fn *finish,
                              gk_status status)
{
    const gk_record *record = gk_build_record(batch->build, index);
    if (finish == gk_build_check)
        return status == GK_OK                  ? ", up to date"
               : cli_has(batch->call, "repack") ? ", out of date: run `glyphkiln build --repack`"
                                                : ", out of date: run `glyphkiln build`";
    for (size_t i = 0; i < record->output.files.count; i++)
        if (record->output.files.items[i].state != GK_STATE_CURRENT)
            return "";
    return ", unchanged";
}

static gk_status print_summary(cli_batch *batch, size_t index, const gk_atlas *atlas,
                               double seconds, const char *outcome)
{
    const gk_info *info = gk_atlas_info(atlas);
    const gk_page *first = gk_atlas_page(atlas, 0),
                  *last = gk_atlas_page(atlas, info->page_count - 1);
    gk_buffer line = {0};
    /* At the start of a line, a name could pass for a workflow command. */
    gk_buffer_add_text(&line, batch->annotates ? "glyphkiln: " : "");
    gk_buffer_add_printable(&line, gk_build_atlas_name(batch->build, index));
    gk_buffer_printf(&line, ": %zu glyph%s, %zu pair%s, %zu page%s of %s%dx%d, %d%% full, ",
                     info->glyph_count, gk_plural(info->glyph_count), info->pair_count,
                     gk_plural(info->pair_count), info->page_count, gk_plural(info->page_count),
                     first->width == last->width && first->height == last->height ? "" : "up to ",
                     first->width, first->height, (int)(info->fill * 100));
    add_bytes(&line, info->bytes);
    gk_buffer_add_text(&line, ", ");
    add_texture_memory(&line, gk_build_record(batch->build, index));
    gk_buffer_printf(&line, ", %d ms%s\n", (int)(seconds * 1000) + 1, outcome);
    return cli_print(&line);
}

static gk_status run_atlas(cli_batch *batch, size_t index, cli_finish_fn *finish)
{
    double start = gk_now();
    batch->progress.atlas = gk_build_atlas_name(batch->build, index);
    gk_atlas *atlas;
    gk_status status = gk_build_bake(batch->build, index, &atlas);
    if (status == GK_OK)
        status = finish(batch->build, atlas);
    cli_progress_clear(&batch->progress);
    if (status <= GK_DIFFERENT && !batch->is_quiet) {
        const char *outcome = outcome_of(batch, index, finish, status);
        status = gk_worse(status, print_summary(batch, index, atlas, gk_now() - start, outcome));
    }
    gk_atlas_free(atlas);
    return status;
}

/* The report and the depfile are outputs too. Sets *is_foreign if the flag names a file that must
 * be moved aside, and refuses one that the build needs. */
static gk_status check_output_path(cli_batch *batch, const char *flag, bool *is_foreign)
{
    const char *path = cli_text(batch->call, flag);
    gk_file_info target = path ? gk_file_stat(path) : (gk_file_info){0};
    *is_foreign = target.error != 0; /* gk_make_way then looks again */
    if (target.kind != GK_FILE_PLAIN || !target.size || gk_file_as_stream(path) ||
        gk_is_report_file(path))
        return GK_OK;
    if (!batch->has_loaded)
        return cli_usage_error(batch->call,
                               "--%s does not overwrite %s, because it may be an input of the "
                               "config that could not be loaded",
                               flag, path);
    GK_TRY(gk_build_refuse_input(batch->build, path, "give the flag another file"));
    bool is_ours;
    GK_TRY(gk_build_wrote(batch->build, path, &is_ours));
    if (is_ours)
        return cli_usage_error(
            batch->call,
            "--%s would overwrite %s, which an atlas writes; give the flag another file", flag,
            path);
    GK_TRY(gk_is_depfile(batch->build, path, &is_ours));
    *is_foreign = !is_ours;
    gk_diag diag = batch->call->diag;
    diag.strict = cli_has(batch->call, "strict");
    return is_ours ? GK_OK : gk_refuse_if_strict(path, &diag);
}

static gk_status make_way(cli_batch *batch, const char *flag)
{
    bool is_foreign;
    GK_TRY(check_output_path(batch, flag, &is_foreign));
    return is_foreign ? gk_make_way(cli_text(batch->call, flag), &batch->call->diag) : GK_OK;
}

/* Saves the content if `status`, that of making it, is GK_OK. Frees it either way. */
static gk_status save(cli_batch *batch, const char *flag, gk_status status, gk_buffer *content)
{
    if (status == GK_OK)
        status = gk_file_save(cli_text(batch->call, flag), gk_buffer_text(content), content->size,
                              &batch->call->diag);
    gk_buffer_free(content);
    return status;
}

static gk_status run_atlases(cli_batch *batch, cli_finish_fn *finish)
{
    gk_status status = GK_OK;
    for (size_t i = 0; i < batch->atlases.count && status != GK_NO_MEMORY; i++) {
        gk_run_log_start_atlas(&batch->log, batch->atlases.items[i]);
        gk_status own = run_atlas(batch, batch->atlases.items[i], finish);
        gk_run_log_end_atlas(&batch->log, own);
        status = gk_worse(status, own);
    }
    const char *depfile = cli_text(batch->call, "depfile");
    if (status != GK_OK || !depfile)
        return status;
    gk_buffer rules = {0};
    status = gk_depfile_write(batch->build, batch->atlases.items, batch->atlases.count,
                              &batch->call->diag, GK_IN_FILE(depfile), &rules);
    if (status == GK_OK)
        status = make_way(batch, "depfile");
    return save(batch, "depfile", status, &rules);
}

gk_status cli_batch_run(cli_batch *batch, cli_call *call, cli_finish_fn *finish)
{
    gk_status status = cli_batch_open(batch, call);
    if (!batch->build || batch->is_misused)
        return status;
    bool is_foreign;
    GK_TRY(check_output_path(batch, "report", &is_foreign));
    if (status == GK_OK)
        status = check_output_path(batch, "depfile", &is_foreign);
    if (status == GK_OK)
        status = run_atlases(batch, finish);
    if (!cli_has(call, "report"))
        return status;
    gk_buffer report = {0};
    gk_status made = make_way(batch, "report");
    if (made == GK_OK)
        made = gk_run_log_write(&batch->log, batch->build, call->command->name, status, &report);
    return gk_worse(status, save(batch, "report", made, &report));
}
