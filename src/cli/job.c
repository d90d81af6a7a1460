/* Setting up a build from the command line. */
#include "cli/job.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "font/find.h"
#include "syntax/yaml.h"

enum { DIAGNOSTICS_REMEMBERED = 4096 };

static bool is_repeat(cli_job *job, const gk_diagnostic *diagnostic)
{
    const char *file = diagnostic->file ? diagnostic->file : "";
    uint64_t parts[] = {gk_hash(diagnostic->message, strlen(diagnostic->message)),
                        gk_hash(file, strlen(file)), (uint64_t)diagnostic->line,
                        (uint64_t)diagnostic->column};
    uint64_t hash = gk_hash(parts, sizeof parts);
    for (size_t i = 0; i < job->said.count; i++)
        if (job->said.items[i] == hash)
            return true;
    if (job->said.count < DIAGNOSTICS_REMEMBERED)
        (void)GK_PUSH(&job->said, hash);
    return false;
}

static void speak(void *user, const gk_diagnostic *diagnostic)
{
    cli_job *job = user;
    if (cli_has(job->call, "report"))
        gk_run_log_add(&job->log, diagnostic);
    if ((job->is_quiet && diagnostic->severity == GK_NOTE) || is_repeat(job, diagnostic))
        return;
    cli_progress_clear(&job->progress);
    (job->annotates ? cli_print_annotation : cli_print_diagnostic)(NULL, diagnostic);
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
        return cli_usage_error(call,
                               "--report and --depfile take a file; with -q, /dev/stdout will do");
    if (report && depfile && gk_equal(report, depfile))
        return cli_usage_error(call, "--report and --depfile cannot both be %s", report);
    return GK_OK;
}

static gk_status apply_flags(cli_job *job)
{
    static const char *const styles[] = {"text", "github", NULL};
    cli_call *call = job->call;
    int style = 0, threads = 0, tolerance = -1;
    GK_TRY(cli_choice(call, "diagnostics", styles, &style));
    job->annotates = style == 1;
    GK_TRY(check_flags(call));
    if (cli_has(call, "watch"))
        gk_font_cache_keep_copies(job->build->fonts);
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

/* No range or set has a file's ending, or a letter past ASCII without a hyphen. */
static void add_chars_entry(const char *spec, gk_buffer *yaml)
{
    const char *ending = gk_path_extension(spec);
    bool is_file =
        (ending[0] && gk_lower(ending[1]) >= 'a' && gk_lower(ending[1]) <= 'z') ||
        (gk_path_name(spec) != spec && gk_file_stat(spec).kind != GK_FILE_ABSENT && spec[1]);
    bool is_text = false;
    for (const char *at = spec; *at && !strchr(spec, '-'); at++)
        is_text |= (unsigned char)*at >= 0x80;
    gk_buffer_add_text(yaml, is_file ? "\n- file: " : is_text ? "\n- text: " : "\n- ");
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
    cli_call *call = job->call;
    if (!call->operands.count)
        return load_flags_as_config(job);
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
    gk_buffer_end_list(&names, count, NAMES_LISTED);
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
    job->has_loaded = true;
    return choose_atlases(job);
}

void cli_job_close(cli_job *job)
{
    cli_progress_clear(&job->progress);
    job->call->diag = (gk_diag){.handler = cli_print_diagnostic};
    gk_run_log_free(&job->log);
    gk_build_free(job->build);
    free(job->atlases.items);
    free(job->said.items);
}
