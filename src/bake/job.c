/* Starting and ending a job. */
#include "bake/job.h"

#include <stdlib.h>

#include "model/engine.h"

gk_status gk_job_init(gk_job *job, gk_build *build, gk_record *record, gk_diag *diag)
{
    const gk_recipe *recipe = &record->recipe;
    *job = (gk_job){
        .build = build,
        .record = record,
        .recipe = recipe,
        .diag = diag,
        .pool = gk_build_pool(build, "reading"),
        .finder = {gk_build_passes_over, build, &record->inputs, diag},
        .rules = recipe->packing,
    };
    int32_t most_pages = gk_most_pages(job->rules.max);
    if (gk_engine_with(recipe->engines, GK_ENGINE_ONE_PAGE))
        most_pages = 1;
    job->rules.max_pages = GK_MIN(job->rules.max_pages, most_pages);
    if (!job->pool)
        return GK_NO_MEMORY;
    return recipe->config ? gk_inputs_add_file(&record->inputs, recipe->config) : GK_OK;
}

void gk_job_drop_sprites(gk_job *job)
{
    for (size_t i = 0; i < job->items.count; i++) {
        gk_item *item = &job->items.items[i];
        if (item->link != GK_NONE && item->twin == GK_NONE)
            gk_bitmap_free(&item->sprite.bitmap);
        item->sprite = (gk_sprite){0};
    }
}

void gk_job_free(gk_job *job)
{
    gk_job_drop_sprites(job);
    for (size_t i = 0; i < job->links.count; i++) {
        gk_font_free(job->links.items[i].font);
        free(job->links.items[i].draws);
        free(job->links.items[i].forms.items);
    }
    for (size_t i = 0; i < job->images.count; i++)
        gk_bitmap_free(&job->images.items[i].sprite.bitmap);
    gk_charset_free(job->charset);
    free(job->links.items);
    free(job->fonts_have);
    free(job->images.items);
    free(job->items.items);
    free(job->rects.items);
    free(job->rect_items.items);
    free(job->layout.pages.items);
    free(job->pairs.items);
}

gk_charset_sources gk_job_sources(const gk_job *job)
{
    return (gk_charset_sources){job->recipe, &job->finder, job->build->strings, job->pool,
                                job->fonts_have};
}

const char *gk_job_item_name(const gk_job *job, size_t item, gk_label *label)
{
    const gk_item *named = &job->items.items[item];
    *label = gk_char_label(named->id);
    return named->image != GK_NONE ? job->images.items[named->image].path : label->text;
}
