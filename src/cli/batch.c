/* Setting up a build from the command line. */
#include "cli/batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/flag_config.h"
#include "font/find.h"

enum { DIAGNOSTICS_REMEMBERED = 4096 };

static bool is_repeat(cli_batch *batch, const gk_diagnostic *diagnostic)
{
    const char *file = diagnostic->file ? diagnostic->file : "";
    uint64_t parts[] = {gk_hash(diagnostic->message, strlen(diagnostic->message)),
                        gk_hash(file, strlen(file)), (uint64_t)diagnostic->line,
                        (uint64_t)diagnostic->column, diagnostic->severity};
    uint64_t hash = gk_hash(parts, sizeof parts);
    for (size_t i = 0; i < batch->printed.count; i++)
        if (batch->printed.items[i] == hash)
            return true;
    if (batch->printed.count < DIAGNOSTICS_REMEMBERED)
        (void)GK_PUSH(&batch->printed, hash);
    return false;
}

static void print_once(void *user, const gk_diagnostic *diagnostic)
{
    cli_batch *batch = user;
    if (cli_has(batch->call, "report"))
        gk_run_log_add(&batch->log, diagnostic);
    if ((batch->is_quiet && diagnostic->severity == GK_NOTE) || is_repeat(batch, diagnostic))
        return;
    cli_progress_clear(&batch->progress);
    (batch->annotates ? cli_print_annotation : cli_print_diagnostic)(NULL, diagnostic);
}

static gk_status check_flags(cli_call *call)
{
    static const char *const in_place_of_a_config[] = {"font", "size", "chars", "name"};
    for (size_t i = 0; call->operands.count && i < GK_COUNT(in_place_of_a_config); i++)
        if (cli_has(call, in_place_of_a_config[i]))
            return cli_usage_error(call, "--%s is for use without a config; set it in %s",
                                   in_place_of_a_config[i], call->operands.items[0]);
    for (size_t i = 0; i < call->operands.count; i++)
        if (gk_has_font_extension(call->operands.items[i]))
            return cli_usage_error(call,
                                   "%s is a font, not a config; bake it with --font FILE --size N",
                                   call->operands.items[i]);
    const char *report = cli_text(call, "report"), *depfile = cli_text(call, "depfile");
    if ((report && gk_equal(report, "-")) || (depfile && gk_equal(depfile, "-")))
        return cli_usage_error(
            call, "--report and --depfile take a file; to print it, give /dev/stdout and -q");
    if (report && depfile && gk_equal(report, depfile))
        return cli_usage_error(call, "--report and --depfile cannot both be %s", report);
    return GK_OK;
}

static gk_status apply_flags(cli_batch *batch)
{
    static const char *const styles[] = {"text", "github", NULL};
    cli_call *call = batch->call;
    int style = 0, threads = 0, tolerance = -1;
    GK_TRY(cli_choice(call, "diagnostics", styles, &style));
    batch->annotates = style == 1;
    GK_TRY(check_flags(call));
    if (!cli_has(call, "watch"))
        gk_build_map_fonts(batch->build);
    GK_TRY(cli_int(call, "jobs", 1, GK_MAX_THREADS, &threads));
    GK_TRY(cli_int(call, "tolerance", 0, 255, &tolerance));
    if (tolerance >= 0 && cli_has(call, "coverage"))
        return cli_usage_error(
            call, "--coverage compares no pixels, so it cannot be used with --tolerance");
    if (tolerance >= 0)
        GK_TRY(gk_build_set(batch->build, GK_BUILD_TOLERANCE, tolerance));
    GK_TRY(gk_build_set(batch->build, GK_BUILD_THREADS, threads));
    GK_TRY(gk_build_set(batch->build, GK_BUILD_STRICT, cli_has(call, "strict")));
    GK_TRY(gk_build_set(batch->build, GK_BUILD_REPACK, cli_has(call, "repack")));
    GK_TRY(gk_build_set(batch->build, GK_BUILD_COVERAGE, cli_has(call, "coverage")));
    return gk_build_set_output_dir(batch->build, cli_text(call, "output"));
}

static gk_status load_configs(cli_batch *batch)
{
    cli_call *call = batch->call;
    if (!call->operands.count)
        return cli_load_flags_as_config(call, batch->build);
    gk_status status = GK_OK;
    for (size_t i = 0; i < call->operands.count && status != GK_NO_MEMORY; i++)
        status = gk_worse(status, gk_build_load_file(batch->build, call->operands.items[i]));
    return status;
}

static gk_status require_a_match(cli_batch *batch, const char *pattern)
{
    enum { NAMES_LISTED = 12 };
    size_t count = gk_build_atlas_count(batch->build);
    for (size_t i = 0; i < count; i++)
        if (gk_match(pattern, gk_build_atlas_name(batch->build, i)))
            return GK_OK;
    gk_buffer names = {0};
    for (size_t i = 0; i < GK_MIN(count, NAMES_LISTED); i++)
        gk_buffer_add_listed(&names, gk_build_atlas_name(batch->build, i));
    gk_buffer_end_list(&names, count, NAMES_LISTED);
    gk_status status = cli_usage_error(batch->call, "--only %s matches no atlas; there %s %s",
                                       pattern, count == 1 ? "is" : "are", gk_buffer_text(&names));
    gk_buffer_free(&names);
    return status;
}

static gk_status choose_atlases(cli_batch *batch)
{
    const char *pattern;
    for (size_t n = 0; (pattern = cli_nth(batch->call, "only", n)); n++)
        GK_TRY(require_a_match(batch, pattern));
    for (size_t i = 0; i < gk_build_atlas_count(batch->build); i++) {
        bool is_chosen = !cli_has(batch->call, "only");
        for (size_t n = 0; (pattern = cli_nth(batch->call, "only", n)); n++)
            is_chosen |= gk_match(pattern, gk_build_atlas_name(batch->build, i));
        if (is_chosen)
            GK_TRY(GK_PUSH(&batch->atlases, i));
    }
    return GK_OK;
}

gk_status cli_batch_open(cli_batch *batch, cli_call *call)
{
    *batch = (cli_batch){.call = call, .build = gk_build_new(), .is_quiet = cli_has(call, "quiet")};
    if (!batch->build)
        return GK_NO_MEMORY;
    call->diag = (gk_diag){.handler = print_once, .user = batch};
    gk_build_on_diagnostic(batch->build, print_once, batch);
    batch->progress.started = gk_now();
    if (!batch->is_quiet && gk_is_terminal(stderr))
        gk_build_on_progress(batch->build, cli_progress_show, &batch->progress);
    gk_status status = apply_flags(batch);
    batch->is_misused = status != GK_OK;
    GK_TRY(status);
    GK_TRY(load_configs(batch));
    batch->has_loaded = true;
    return choose_atlases(batch);
}

void cli_batch_close(cli_batch *batch)
{
    cli_progress_clear(&batch->progress);
    batch->call->diag = (gk_diag){.handler = cli_print_diagnostic};
    gk_run_log_free(&batch->log);
    gk_build_free(batch->build);
    free(batch->atlases.items);
    free(batch->printed.items);
}
