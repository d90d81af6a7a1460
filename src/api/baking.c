/* Baking one atlas of a build: gathering what the bake needs, and recording how it went. */
#include <stdlib.h>

#include "api/handles.h"
#include "base/system.h"

/* What one call keeps alive for its bake. */
typedef struct preparation {
    gk_build_entry *entry;
    gk_record *record;
    int32_t size;                      /* 0 while `fit` has yet to search */
    GK_ARRAY(const gk_recipe *) group; /* the recipes whose inputs this bake reads */
    gk_expansions globs;
    gk_previous_layout previous;
    gk_bake_context context;
} preparation;

static bool share_a_size(const gk_build_entry *a, const gk_build_entry *b)
{
    const gk_recipe *left = &a->record.recipe, *right = &b->record.recipe;
    return left->fit_max && a->config_number == b->config_number && left->group == right->group &&
           left->fit_min == right->fit_min && left->fit_max == right->fit_max;
}

static gk_recipe_list group_of(const preparation *p)
{
    return (gk_recipe_list){p->group.items, p->group.count};
}

static int32_t known_size(const gk_build *build, const gk_build_entry *entry)
{
    if (!entry->record.recipe.fit_max)
        return entry->record.recipe.size;
    const gk_fitted_size *fitted = &build->fitted;
    return fitted->round == build->round && share_a_size(entry, fitted->entry) ? fitted->size : 0;
}

static gk_status prepare(gk_build *build, size_t index, preparation *p)
{
    if (index >= build->entries.count)
        return gk_error(&build->diag, GK_NOWHERE, "usage",
                        "there is no atlas %zu; the build has %zu", index, build->entries.count);
    gk_build_entry *entry = build->entries.items[index];
    build->round += entry->round == build->round;
    entry->round = build->round;
    p->entry = entry;
    p->record = &entry->record;
    p->size = known_size(build, entry);
    gk_record_clear(p->record);
    build->diag.allowed = p->record->recipe.allowed;
    p->context = (gk_bake_context){
        .fonts = build->fonts,
        .strings = build->strings,
        .pool = gk_build_pool(build),
        .inputs = &p->record->inputs,
        .globs = &p->globs,
        .diag = &build->diag,
    };
    if (!p->context.pool)
        return GK_NO_MEMORY;
    gk_pool_in_stage(p->context.pool, "reading");
    if (p->record->recipe.config)
        GK_TRY(gk_inputs_add_file(&p->record->inputs, p->record->recipe.config));
    for (size_t i = 0; i < build->entries.count; i++)
        if (i == index || (!p->size && share_a_size(entry, build->entries.items[i])))
            GK_TRY(GK_PUSH(&p->group, build->recipes.items[i]));
    return gk_expand_globs(group_of(p), gk_build_recipes(build), &p->globs);
}

/* Passes on `status`, unless a font was cut short meanwhile. */
static gk_status clean_up(gk_build *build, preparation *p, gk_status status)
{
    if (p->record) {
        gk_paths_sort(&p->record->inputs.files);
        gk_paths_sort(&p->record->inputs.folders);
    }
    build->diag.allowed = 0;
    free(p->group.items);
    gk_expansions_free(&p->globs);
    gk_previous_layout_free(&p->previous);
    return gk_worse(status, gk_font_cache_drop_changed(build->fonts, &build->diag));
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
    gk_bake_request request = {.recipe = recipe, .size = p->size, .fit_group = group_of(p)};
    if (recipe->stable && !build->repack) {
        double start = gk_now();
        GK_TRY(gk_output_read_layout(recipe, &p->previous));
        request.previous = &p->previous;
        p->record->bake.seconds[GK_STAGE_PLACE] = gk_now() - start;
    }
    GK_TRY(gk_bake(&p->context, &request, &atlas->baked, &p->record->bake));
    if (recipe->fit_max && recipe->fonts.count)
        build->fitted = (gk_fitted_size){p->entry, build->round, atlas->baked.descriptor.size};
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
