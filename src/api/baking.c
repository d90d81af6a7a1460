/* Baking one atlas of a build, and recording how it went. */
#include <stdlib.h>

#include "api/copies.h"
#include "api/preparation.h"
#include "base/system.h"

typedef struct baking {
    gk_build_entry *entry;
    gk_record *record;
    gk_preparation prepared;
    gk_previous_layout previous;
} baking;

static gk_status prepare(gk_build *build, size_t index, baking *p)
{
    if (index >= build->entries.count)
        return gk_error(&build->diag, GK_NOWHERE, "usage",
                        "there is no atlas %zu; the build has %zu", index, build->entries.count);
    gk_build_entry *entry = build->entries.items[index];
    build->round += entry->round == build->round;
    entry->round = build->round;
    p->entry = entry;
    p->record = &entry->record;
    gk_record_clear(p->record);
    build->diag.allowed = p->record->recipe.allowed;
    return gk_prepare(build, index, &p->record->inputs, &build->diag, &p->prepared);
}

/* Passes on `status`, unless a font was cut short meanwhile. */
static gk_status clean_up(gk_build *build, baking *p, gk_status status)
{
    if (p->record) {
        gk_paths_sort(&p->record->inputs.files);
        gk_paths_sort(&p->record->inputs.folders);
    }
    build->diag.allowed = 0;
    gk_preparation_free(&p->prepared);
    gk_previous_layout_free(&p->previous);
    return gk_worse(status, gk_font_cache_drop_changed(build->fonts, &build->diag));
}

static gk_status record_result(gk_record *record, gk_atlas *atlas)
{
    gk_atlas_summarize(atlas);
    atlas->record = record;
    record->info = atlas->info;
    record->info.face = NULL;
    for (size_t i = 0; i < atlas->baked.page_count; i++)
        GK_TRY(GK_PUSH(&record->pages, atlas->baked.pages[i].size));
    return GK_OK;
}

static gk_status bake(gk_build *build, size_t index, baking *p, gk_atlas *atlas)
{
    const gk_recipe *recipe = &p->record->recipe;
    gk_bake_request request = p->prepared.request;
    if (recipe->stable && !build->repack) {
        double start = gk_now();
        GK_TRY(gk_output_read_layout(recipe, &p->previous));
        request.previous = &p->previous;
        p->record->bake.seconds[GK_STAGE_PLACE] = gk_now() - start;
    }
    GK_TRY(gk_bake(&p->prepared.context, &request, &atlas->baked, &p->record->bake));
    if (recipe->fit_max && recipe->fonts.count)
        build->fitted = (gk_fitted_size){p->entry, build->round, atlas->baked.descriptor.size};
    GK_TRY(gk_output_name_pages(recipe, &atlas->baked.descriptor, &build->diag));
    GK_TRY(gk_build_make_copies(build, index, atlas));
    return record_result(p->record, atlas);
}

gk_status gk_build_bake(gk_build *build, size_t index, gk_atlas **atlas)
{
    double start = gk_now();
    size_t errors_before = build->diag.errors;
    baking p = {0};
    gk_status status = prepare(build, index, &p);
    *atlas = status == GK_OK ? calloc(1, sizeof **atlas) : NULL;
    if (status == GK_OK)
        status = *atlas ? bake(build, index, &p, *atlas) : GK_NO_MEMORY;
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
    baking p = {0};
    gk_status status = prepare(build, index, &p);
    if (status == GK_OK)
        status = gk_bake_charset(&p.prepared.context, &p.record->recipe, charset);
    return clean_up(build, &p, status);
}
