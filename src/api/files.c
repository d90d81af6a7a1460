/* Writing and checking the files of a build's atlases. */
#include "api/copies.h"
#include "base/system.h"
#include "output/ownership.h"

static gk_status find_inputs(gk_build *build)
{
    if (build->round_of_inputs == build->round)
        return GK_OK;
    gk_listed_folders_free(&build->folders);
    GK_TRY(gk_find_input_files(gk_build_writers(build), &build->inputs));
    build->round_of_inputs = build->round;
    return GK_OK;
}

static gk_status write_or_check(gk_build *build, gk_atlas *atlas, bool writes)
{
    double start = gk_now();
    gk_record *record = atlas->record;
    if (!record)
        return gk_error(&build->diag, GK_NOWHERE, "usage",
                        "an atlas that was read has no pages to write or check");
    GK_TRY(find_inputs(build));
    if (gk_makes_copies(&record->recipe.strings) || gk_has_copy_list(&record->recipe)) {
        GK_TRY(gk_build_plan_copies(build));
        atlas->copies.plan = &build->copy_plan;
    }
    gk_output_task task = {&record->recipe,      &atlas->baked, &atlas->copies, &build->inputs,
                           gk_build_pool(build), &build->diag,  &build->folders};
    if (!task.pool)
        return GK_NO_MEMORY;
    gk_output_log *log = &record->output;
    gk_output_log_free(log);
    build->diag.allowed = record->recipe.allowed;
    gk_status status =
        writes ? gk_output_write(&task, log) : gk_output_check(&task, build->check, log);
    build->diag.allowed = 0;

    double *seconds = record->bake.seconds, elapsed = gk_now() - start;
    seconds[GK_STAGE_ENCODE] = log->encode_seconds;
    seconds[GK_STAGE_FILES] = elapsed - log->encode_seconds;
    seconds[GK_STAGE_TOTAL] += elapsed;
    atlas->info.bytes = record->info.bytes = log->bytes;
    return status;
}

gk_status gk_build_write(gk_build *build, gk_atlas *atlas)
{
    return write_or_check(build, atlas, true);
}

gk_status gk_build_check(gk_build *build, gk_atlas *atlas)
{
    return write_or_check(build, atlas, false);
}

gk_status gk_build_refuse_input(gk_build *build, const char *path, const char *advice)
{
    GK_TRY(find_inputs(build));
    return gk_refuse_input(&build->inputs, path, GK_NOWHERE, advice, &build->diag);
}

gk_status gk_build_wrote(const gk_build *build, const char *path, bool *wrote)
{
    gk_ownership ownership = {0};
    gk_status status = gk_any_owns(gk_build_writers(build), path, &ownership, wrote);
    gk_ownership_free(&ownership);
    return status;
}

static gk_status add_all(gk_paths *to, const gk_paths *from)
{
    for (size_t i = 0; i < from->count; i++)
        GK_TRY(GK_PUSH(to, from->items[i]));
    return GK_OK;
}

gk_status gk_build_list_inputs(const gk_build *build, const size_t *atlases, size_t count,
                               gk_paths *files, gk_paths *folders)
{
    for (size_t i = 0; i < count; i++) {
        const gk_inputs *inputs = &gk_build_record(build, atlases[i])->inputs;
        GK_TRY(add_all(files, &inputs->files));
        GK_TRY(add_all(folders, &inputs->folders));
    }
    gk_paths_sort(files);
    gk_paths_sort(folders);
    return GK_OK;
}
