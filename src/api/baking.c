/* Baking one atlas of a build: gathering what the bake needs, and recording how it went. */
#include <stdlib.h>

#include "api/handles.h"
#include "base/system.h"

/* What one call keeps alive for its bake. */
typedef struct preparation {
    gk_record *record;
    GK_ARRAY(const gk_recipe *) group; /* the recipes whose inputs decide this atlas */
    gk_survey survey;
    gk_previous_layout previous;
    gk_bake_context context;
} preparation;

static bool share_a_size(const gk_build_entry *a, const gk_build_entry *b)
{
    const gk_recipe *left = &a->record.recipe, *right = &b->record.recipe;
    return a == b ||
           (left->fit_max && a->config_number == b->config_number && left->group == right->group &&
            left->fit_min == right->fit_min && left->fit_max == right->fit_max);
}

static gk_recipe_list group_of(const preparation *p)
{
    return (gk_recipe_list){p->group.items, p->group.count};
}

static gk_status prepare(gk_build *build, size_t index, preparation *p)
{
    if (index >= build->entries.count)
        return gk_error(&build->diag, GK_NOWHERE, "usage",
                        "there is no atlas %zu; the build has %zu", index, build->entries.count);
    gk_build_entry *entry = build->entries.items[index];
    build->round += entry->round == build->round;
    entry->round = build->round;
    p->record = &entry->record;
    gk_record_clear(p->record);
    p->context = (gk_bake_context){
        .fonts = build->fonts,
        .strings = build->strings,
        .pool = gk_build_pool(build),
        .inputs = &p->record->inputs,
        .own_files = &p->survey.own_files,
        .diag = &build->diag,
    };
    if (!p->context.pool)
        return GK_NO_MEMORY;
    gk_pool_in_stage(p->context.pool, "reading");
    if (p->record->recipe.config)
        GK_TRY(gk_inputs_add_file(&p->record->inputs, p->record->recipe.config));
    for (size_t i = 0; i < build->entries.count; i++)
        if (share_a_size(entry, build->entries.items[i]))
            GK_TRY(GK_PUSH(&p->group, build->recipes.items[i]));
    return gk_survey_inputs(group_of(p), gk_build_recipes(build), &p->survey);
}

/* Passes on `status`, unless a font was cut short meanwhile. */
static gk_status clean_up(gk_build *build, preparation *p, gk_status status)
{
    if (p->record) {
        gk_paths_sort(&p->record->inputs.files);
        gk_paths_sort(&p->record->inputs.folders);
    }
    free(p->group.items);
    gk_survey_free(&p->survey);
    gk_previous_layout_free(&p->previous);
    return gk_worse(status, gk_font_cache_drop_changed(build->fonts, &build->diag));
}

/* What any locale of the entry reads can change the size, so it is an input of each. */
static gk_status recall_fitted_size(gk_build *build, const preparation *p, int32_t *size)
{
    GK_TRY(gk_inputs_add_all(&p->record->inputs, &p->survey.inputs));
    GK_TRY(gk_fit_memory_update(&build->fit, group_of(p), &p->survey.inputs.files));
    *size = build->fit.size;
    return GK_OK;
}

static gk_status record_result(gk_record *record, gk_atlas *atlas)
{
    gk_atlas_summarize(atlas);
    atlas->record = record;
    record->info = atlas->info;
    record->info.face = NULL;
    for (size_t i = 0; i < atlas->baked.page_count; i++) {
        const gk_bitmap *page = &atlas->baked.pages[i];
        GK_TRY(GK_PUSH(&record->pages, (gk_size){page->width, page->height}));
    }
    return GK_OK;
}

static gk_status bake(gk_build *build, preparation *p, gk_atlas *atlas)
{
    const gk_recipe *recipe = &p->record->recipe;
    gk_bake_request request = {.recipe = recipe, .size = recipe->size, .fit_group = group_of(p)};
    if (recipe->fit_max)
        GK_TRY(recall_fitted_size(build, p, &request.size));
    if (recipe->stable && !build->repack) {
        double start = gk_now();
        GK_TRY(gk_output_read_layout(recipe, &p->previous));
        request.previous = &p->previous;
        p->record->bake.seconds[GK_STAGE_PLACE] = gk_now() - start;
    }
    GK_TRY(gk_bake(&p->context, &request, &atlas->baked, &p->record->bake));
    if (recipe->fit_max && recipe->fonts.count)
        build->fit.size = atlas->baked.descriptor.size;
    GK_TRY(gk_output_name_pages(recipe, &atlas->baked.descriptor, &build->diag));
    return record_result(p->record, atlas);
}

gk_status gk_build_bake(gk_build *build, size_t index, gk_atlas **atlas)
{
    double start = gk_now();
    size_t errors_before = build->diag.errors;
    preparation p = {0};
    gk_status status = prepare(build, index, &p);
    *atlas = status == GK_OK ? calloc(1, sizeof **atlas) : NULL;
    if (status == GK_OK)
        status = *atlas ? bake(build, &p, *atlas) : GK_NO_MEMORY;
    status = clean_up(build, &p, status);
    if (status == GK_OK && build->diag.errors > errors_before)
        status = GK_BAD_INPUT;
    if (status != GK_OK) {
        gk_atlas_free(*atlas);
        *atlas = NULL;
    }
    if (p.record)
        p.record->bake.seconds[GK_STAGE_TOTAL] = gk_now() - start;
    return status;
}

gk_status gk_build_charset(gk_build *build, size_t index, gk_charset **charset)
{
    *charset = NULL;
    preparation p = {0};
    gk_status status = prepare(build, index, &p);
    if (status == GK_OK)
        status = gk_bake_charset(&p.context, &p.record->recipe, charset);
    return clean_up(build, &p, status);
}
