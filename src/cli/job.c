/* Setting up a build from the command line. */
#include "cli/job.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "syntax/yaml.h"

static void speak(void *user, const gk_diagnostic *diagnostic)
{
    cli_job *job = user;
    if (cli_has(job->call, "report"))
        gk_run_log_add(&job->log, diagnostic);
    if (job->is_quiet && diagnostic->severity == GK_NOTE)
        return;
    cli_progress_clear(&job->progress);
    (job->annotates ? cli_print_annotation : cli_print_diagnostic)(NULL, diagnostic);
}

static gk_status apply_flags(cli_job *job)
{
    static const char *const styles[] = {"text", "github", NULL};
    cli_call *call = job->call;
    int style = 0, threads = 0, tolerance = -1;
    GK_TRY(cli_choice(call, "diagnostics", styles, &style));
    job->annotates = style == 1;
    GK_TRY(cli_int(call, "jobs", 1, GK_MAX_THREADS, &threads));
    GK_TRY(cli_int(call, "tolerance", 0, 255, &tolerance));
    if (tolerance >= 0 && cli_has(call, "coverage"))
        return cli_usage_error(call, "--coverage looks at no texels, so it takes no --tolerance");
    if (tolerance >= 0)
        GK_TRY(gk_build_set(job->build, GK_BUILD_TOLERANCE, tolerance));
    GK_TRY(gk_build_set(job->build, GK_BUILD_THREADS, threads));
    GK_TRY(gk_build_set(job->build, GK_BUILD_STRICT, cli_has(call, "strict")));
    GK_TRY(gk_build_set(job->build, GK_BUILD_REPACK, cli_has(call, "repack")));
    GK_TRY(gk_build_set(job->build, GK_BUILD_COVERAGE, cli_has(call, "coverage")));
    return gk_build_set_output_dir(job->build, cli_text(call, "output"));
}

/* A --chars value with an ending or a folder is a file, as no range or set has those. */
static void add_chars_entry(const char *spec, gk_buffer *yaml)
{
    bool is_file = spec[0] && spec[1] && (gk_path_ending(spec)[0] || gk_path_name(spec) != spec);
    gk_buffer_add_text(yaml, is_file ? "\n- file: " : "\n- ");
    gk_yaml_add_scalar(yaml, spec);
}

static gk_status compose_config(cli_call *call, gk_arena *arena, gk_buffer *yaml)
{
    const char *font = cli_text(call, "font"), *name = cli_text(call, "name");
    int size = 0;
    GK_TRY(cli_int(call, "size", 1, GK_MAX_SIZE, &size));
    if (!font || !size)
        return cli_usage_error(call, "give a config, or both --font FILE and --size N");
    if (!name && !(name = gk_path_stem(arena, font)))
        return GK_NO_MEMORY;
    gk_buffer_printf(yaml, "size: %d\nname: ", size);
    gk_yaml_add_scalar(yaml, name);
    gk_buffer_add_text(yaml, "\nfonts:\n- ");
    gk_yaml_add_scalar(yaml, font);
    if (cli_has(call, "chars"))
        gk_buffer_add_text(yaml, "\nchars:");
    for (size_t i = 0; cli_nth(call, "chars", i); i++)
        add_chars_entry(cli_nth(call, "chars", i), yaml);
    return gk_buffer_status(yaml);
}

static gk_status load_flags_as_config(cli_job *job)
{
    gk_arena arena = {0};
    gk_buffer yaml = {0};
    gk_status status = compose_config(job->call, &arena, &yaml);
    if (status == GK_OK)
        status = gk_build_load_memory(job->build, yaml.bytes, yaml.size, NULL);
    gk_buffer_free(&yaml);
    gk_arena_free(&arena);
    return status;
}

static gk_status load_configs(cli_job *job)
{
    static const char *const in_place_of_a_config[] = {"font", "size", "chars", "name"};
    cli_call *call = job->call;
    if (!call->operands.count)
        return load_flags_as_config(job);
    for (size_t i = 0; i < GK_COUNT(in_place_of_a_config); i++)
        if (cli_has(call, in_place_of_a_config[i]))
            return cli_usage_error(call, "--%s is for use without a config; set it in %s",
                                   in_place_of_a_config[i], call->operands.items[0]);
    gk_status status = GK_OK;
    for (size_t i = 0; i < call->operands.count && status != GK_NO_MEMORY; i++)
        status = gk_worse(status, gk_build_load_file(job->build, call->operands.items[i]));
    return status;
}

static gk_status require_a_match(cli_job *job, const char *pattern)
{
    enum { NAMES_LISTED = 12 };
    size_t count = gk_build_atlas_count(job->build);
    for (size_t i = 0; i < count; i++)
        if (gk_match(pattern, gk_build_atlas_name(job->build, i)))
            return GK_OK;
    gk_buffer names = {0};
    for (size_t i = 0; i < GK_MIN(count, NAMES_LISTED); i++)
        gk_buffer_add_listed(&names, gk_build_atlas_name(job->build, i));
    if (count > NAMES_LISTED)
        gk_buffer_printf(&names, " and %zu more", count - NAMES_LISTED);
    gk_status status = cli_usage_error(job->call, "--only %s matches no atlas; there %s %s",
                                       pattern, count == 1 ? "is" : "are", gk_buffer_text(&names));
    gk_buffer_free(&names);
    return status;
}

static gk_status choose_atlases(cli_job *job)
{
    const char *pattern;
    for (size_t n = 0; (pattern = cli_nth(job->call, "only", n)); n++)
        GK_TRY(require_a_match(job, pattern));
    for (size_t i = 0; i < gk_build_atlas_count(job->build); i++) {
        bool is_chosen = !cli_has(job->call, "only");
        for (size_t n = 0; (pattern = cli_nth(job->call, "only", n)); n++)
            is_chosen |= gk_match(pattern, gk_build_atlas_name(job->build, i));
        if (is_chosen)
            GK_TRY(GK_PUSH(&job->atlases, i));
    }
    return GK_OK;
}

gk_status cli_job_open(cli_job *job, cli_call *call)
{
    *job = (cli_job){.call = call, .build = gk_build_new(), .is_quiet = cli_has(call, "quiet")};
    if (!job->build)
        return GK_NO_MEMORY;
    call->diag = (gk_diag){.handler = speak, .user = job};
    gk_build_on_diagnostic(job->build, speak, job);
    job->progress.started = gk_now();
    if (!job->is_quiet && gk_is_terminal(stderr))
        gk_build_on_progress(job->build, cli_progress_show, &job->progress);
    gk_status status = apply_flags(job);
    job->is_misused = status != GK_OK;
    GK_TRY(status);
    GK_TRY(load_configs(job));
    return choose_atlases(job);
}

void cli_job_close(cli_job *job)
{
    cli_progress_clear(&job->progress);
    job->call->diag = (gk_diag){.handler = cli_print_diagnostic};
    gk_run_log_free(&job->log);
    gk_build_free(job->build);
    free(job->atlases.items);
}
