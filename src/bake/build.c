/* The build handle: its options, and the configs that it has loaded. */
#include "bake/build.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/system.h"
#include "config/config.h"

const char *gk_version(void)
{
    return GK_VERSION;
}

gk_build *gk_build_new(void)
{
    gk_build *build = calloc(1, sizeof *build);
    if (!build)
        return NULL;
    build->tolerance = -1;
    build->fonts = gk_font_cache_new();
    build->strings = gk_string_cache_new();
    if (build->fonts && build->strings)
        return build;
    gk_build_free(build);
    return NULL;
}

void gk_build_free(gk_build *build)
{
    if (!build)
        return;
    for (size_t i = 0; i < build->records.count; i++) {
        gk_record *record = build->records.items[i];
        gk_inputs_free(&record->inputs);
        free(record->missing.items);
        free(record->files.items);
        free(record->pages.items);
    }
    gk_pool_free(build->pool);
    gk_string_cache_free(build->strings);
    gk_font_cache_free(build->fonts);
    free(build->inputs.items);
    free(build->records.items);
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
        build->tolerance = value;
        return GK_OK;
    case GK_BUILD_COVERAGE:
        build->coverage = value;
        return GK_OK;
    }
    return gk_error(&build->diag, GK_NOWHERE, "usage", "there is no option %d", (int)option);
}

gk_status gk_build_set_output_dir(gk_build *build, const char *dir)
{
    build->output_dir = dir ? gk_arena_text(&build->arena, dir) : NULL;
    return dir && !build->output_dir ? GK_NO_MEMORY : GK_OK;
}

gk_pool *gk_build_pool(gk_build *build, const char *stage)
{
    if (!build->pool)
        build->pool =
            gk_pool_new(build->threads ? build->threads : GK_MIN(gk_core_count(), GK_MAX_THREADS));
    if (build->pool)
        gk_pool_watch(build->pool, build->progress, build->progress_user, stage);
    return build->pool;
}

static gk_status add_records(gk_build *build, const gk_recipes *recipes)
{
    size_t room = GK_MAX_ATLASES - build->records.count;
    if (recipes->count > room)
        return gk_error(&build->diag, recipes->items[room].place, "limit",
                        "this atlas passes the limit of %d atlases in one run", GK_MAX_ATLASES);
    gk_record *records = gk_arena_alloc(&build->arena, recipes->count, sizeof *records);
    if (!records)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < recipes->count; i++) {
        records[i] = (gk_record){.recipe = recipes->items[i], .config_number = build->config_count};
        GK_TRY(GK_PUSH(&build->records, &records[i]));
    }
    build->config_count++;
    build->knows_inputs = false;
    return gk_build_refuse_clashes(build);
}

gk_status gk_build_load_memory(gk_build *build, const char *yaml, size_t size, const char *path)
{
    const char *own_path = path ? gk_arena_text(&build->arena, path) : NULL;
    if (path && !own_path)
        return GK_NO_MEMORY;
    size_t errors_before = build->diag.errors, records_before = build->records.count;
    gk_recipes recipes = {0};
    gk_status status = gk_config_parse(yaml, size, own_path, build->output_dir, &build->arena,
                                       &build->diag, &recipes);
    if (status == GK_OK)
        status = build->diag.errors > errors_before ? GK_BAD_INPUT : add_records(build, &recipes);
    if (status != GK_OK)
        build->records.count = records_before;
    free(recipes.items);
    return status;
}

gk_status gk_build_load_file(gk_build *build, const char *path)
{
    gk_buffer text = {0};
    gk_status status = gk_file_read(path, GK_MAX_CONFIG_BYTES, &build->diag, GK_NOWHERE, &text);
    if (status == GK_OK)
        status = gk_build_load_memory(build, gk_buffer_text(&text), text.size, path);
    gk_buffer_free(&text);
    return status;
}

size_t gk_build_atlas_count(const gk_build *build)
{
    return build->records.count;
}

const char *gk_build_atlas_name(const gk_build *build, size_t index)
{
    return index < build->records.count ? build->records.items[index]->recipe.name : NULL;
}
