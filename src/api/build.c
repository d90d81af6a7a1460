/* The build handle: its options, and the configs that it has loaded. */
#include "api/handles.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/system.h"
#include "config/config.h"
#include "output/clashes.h"

const char *gk_version(void)
{
    return GK_VERSION;
}

gk_build *gk_build_new(void)
{
    gk_build *build = calloc(1, sizeof *build);
    if (!build)
        return NULL;
    build->check.tolerance = -1;
    build->round = 1;
    build->fonts = gk_font_cache_new();
    build->strings = gk_string_cache_new();
    if (build->fonts && build->strings)
        return build;
    gk_build_free(build);
    return NULL;
}

void gk_record_clear(gk_record *record)
{
    gk_inputs_free(&record->inputs);
    gk_bake_log_free(&record->bake);
    gk_output_log_free(&record->output);
    free(record->pages.items);
    record->pages = (gk_page_sizes){0};
}

void gk_kept_edits_free(gk_kept_edits *kept)
{
    gk_baked_strings_free(&kept->strings);
    gk_inputs_free(&kept->inputs);
    *kept = (gk_kept_edits){0};
}

void gk_build_free(gk_build *build)
{
    if (!build)
        return;
    for (size_t i = 0; i < build->entries.count; i++) {
        gk_record_clear(&build->entries.items[i]->record);
        gk_kept_edits_free(&build->entries.items[i]->edits);
    }
    gk_copy_plan_free(&build->copy_plan);
    gk_pool_free(build->pool);
    gk_string_cache_free(build->strings);
    gk_font_cache_free(build->fonts);
    gk_listed_folders_free(&build->folders);
    gk_stem_index_free(&build->names);
    free(build->inputs.items);
    free(build->entries.items);
    free(build->recipes.items);
    gk_arena_free(&build->arena);
    free(build);
}

void gk_build_on_diagnostic(gk_build *build, gk_diagnostic_fn *handler, void *user)
{
    build->diag.handler = handler;
    build->diag.user = user;
}

void gk_build_on_progress(gk_build *build, gk_progress_fn *handler, void *user)
{
    build->progress = handler;
    build->progress_user = user;
}

gk_status gk_build_set(gk_build *build, gk_build_option option, int value)
{
    int most = option == GK_BUILD_THREADS ? GK_MAX_THREADS : option == GK_BUILD_TOLERANCE ? 255 : 1;
    if (value < 0 || value > most)
        return gk_error(&build->diag, GK_NOWHERE, "usage", "option %d takes 0 to %d, not %d",
                        (int)option, most, value);
    switch (option) {
    case GK_BUILD_THREADS:
        build->threads = value;
        gk_pool_free(build->pool);
        build->pool = NULL;
        return GK_OK;
    case GK_BUILD_STRICT:
        build->diag.strict = value;
        return GK_OK;
    case GK_BUILD_REPACK:
        build->repack = value;
        return GK_OK;
    case GK_BUILD_TOLERANCE:
        build->check.tolerance = value;
        return GK_OK;
    case GK_BUILD_COVERAGE:
        build->check.coverage = value;
        return GK_OK;
    }
    return gk_error(&build->diag, GK_NOWHERE, "usage", "there is no option %d", (int)option);
}

/* NULL when memory runs out. */
static const char *keep_path(gk_build *build, const char *path)
{
    path = gk_path_accept(&build->arena, path);
    return path ? gk_arena_text(&build->arena, path) : NULL;
}

gk_status gk_build_set_output_dir(gk_build *build, const char *dir)
{
    build->output_dir = dir ? keep_path(build, dir) : NULL;
    return dir && !build->output_dir ? GK_NO_MEMORY : GK_OK;
}

void gk_build_map_fonts(gk_build *build)
{
    gk_font_cache_map_files(build->fonts);
}

gk_pool *gk_build_pool(gk_build *build)
{
    if (!build->pool)
        build->pool =
            gk_pool_new(build->threads ? build->threads : GK_MIN(gk_core_count(), GK_MAX_THREADS));
    if (build->pool)
        gk_pool_watch(build->pool, build->progress, build->progress_user);
    return build->pool;
}

static gk_status add_entries(gk_build *build, const gk_recipes *recipes)
{
    size_t room = GK_MAX_ATLASES - build->entries.count;
    if (recipes->count > room)
        return gk_error(
            &build->diag, recipes->items[room].place, "limit",
            "this atlas is over the limit of %d atlases in one run; build fewer configs at a time",
            GK_MAX_ATLASES);
    gk_build_entry *entries = gk_arena_alloc(&build->arena, recipes->count, sizeof *entries);
    if (!entries)
        return GK_NO_MEMORY;
    size_t first = build->entries.count;
    for (size_t i = 0; i < recipes->count; i++) {
        entries[i].record.recipe = recipes->items[i];
        entries[i].config_number = build->config_count;
        entries[i].first_of_config = first;
        entries[i].count_of_config = recipes->count;
        GK_TRY(gk_stem_index_add(&build->names, recipes->items[i].name));
        GK_TRY(GK_PUSH(&build->entries, &entries[i]));
        GK_TRY(GK_PUSH(&build->recipes, &entries[i].record.recipe));
    }
    build->config_count++;
    build->round++;
    return gk_refuse_clashes(gk_build_writers(build), first, &build->diag);
}

gk_status gk_build_load_memory(gk_build *build, const char *yaml, size_t size, const char *path)
{
    const char *own_path = path ? keep_path(build, path) : NULL;
    if (path && !own_path)
        return GK_NO_MEMORY;
    size_t errors_before = build->diag.errors, count_before = build->entries.count;
    gk_recipes recipes = {0};
    gk_status status = gk_config_parse(yaml, size, own_path, build->output_dir, &build->arena,
                                       &build->diag, &recipes);
    if (status == GK_OK)
        status = build->diag.errors > errors_before ? GK_BAD_INPUT : add_entries(build, &recipes);
    if (status != GK_OK) {
        build->entries.count = build->recipes.count = count_before;
        gk_stem_index_keep(&build->names, count_before);
    }
    free(recipes.items);
    return status;
}

gk_status gk_build_load_file(gk_build *build, const char *path)
{
    if (!(path = gk_path_accept(&build->arena, path)))
        return GK_NO_MEMORY;
    gk_buffer text = {0};
    gk_status status = gk_file_read(path, GK_MAX_CONFIG_BYTES, &build->diag, GK_NOWHERE, &text);
    if (status == GK_OK)
        status = gk_build_load_memory(build, gk_buffer_text(&text), text.size, path);
    gk_buffer_free(&text);
    return status;
}

size_t gk_build_atlas_count(const gk_build *build)
{
    return build->entries.count;
}

const char *gk_build_atlas_name(const gk_build *build, size_t index)
{
    return index < build->entries.count ? build->recipes.items[index]->name : NULL;
}

const gk_record *gk_build_record(const gk_build *build, size_t index)
{
    return &build->entries.items[index]->record;
}
