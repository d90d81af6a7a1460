/* The fallback chain: opening its fonts, what each may draw, and one size and baseline for all. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bake/job.h"
#include "base/text.h"

enum { FIRST_HAN = 0x4E00, LAST_HAN = 0x9FFF };

/* Keeps only what the entries name, or with `keep` false, only the rest. */
static gk_status filter(const gk_job *job, gk_link *link, gk_char_entries entries, bool keep)
{
    if (!entries.count)
        return GK_OK;
    gk_cpset *named = gk_cpset_new();
    gk_charset_sources sources = gk_job_sources(job);
    sources.fonts_have = link->draws;
    gk_status status = named ? gk_entries_collect(&sources, entries, named) : GK_NO_MEMORY;
    if (status == GK_OK)
        (keep ? gk_cpset_intersect : gk_cpset_subtract)(link->draws, named);
    free(named);
    return status;
}

static gk_status open_link(gk_job *job, const gk_font_entry *entry)
{
    GK_TRY(gk_inputs_add_file(job->finder.inputs, entry->file.text));
    GK_TRY(GK_PUSH(&job->links, (gk_link){0}));
    gk_link *link = &job->links.items[job->links.count - 1];
    gk_font_options options = gk_recipe_font_options(job->recipe);
    GK_TRY(gk_font_open(job->build->fonts, entry, &options, gk_pool_size(job->pool), job->diag,
                        &link->font));
    link->draws = gk_cpset_new();
    if (!link->draws)
        return GK_NO_MEMORY;
    gk_font_add_coverage(link->font, link->draws);
    link->has_han = gk_cpset_next(link->draws, FIRST_HAN) <= LAST_HAN;
    GK_TRY(filter(job, link, entry->chars, true));
    GK_TRY(filter(job, link, entry->exclude, false));
    gk_cpset_unite(job->fonts_have, link->draws);
    return GK_OK;
}

static gk_status refuse_unknown_feature(const gk_job *job, const gk_tags *known,
                                        gk_located_text wanted)
{
    gk_buffer list = {0};
    for (size_t i = 0; i < known->count; i++) {
        if (gk_equal(known->items[i].text, wanted.text)) {
            gk_buffer_free(&list);
            return GK_OK;
        }
        gk_buffer_add_listed(&list, known->items[i].text);
    }
    gk_status status = gk_error(job->diag, wanted.place, "unknown-feature",
                                "no font has the feature \"%s\"; they have %s", wanted.text,
                                list.size ? list.bytes : "none");
    gk_buffer_free(&list);
    return status;
}

static gk_status check_features(const gk_job *job)
{
    gk_located_texts wanted = job->recipe->features;
    gk_tags known = {0};
    gk_status status = GK_OK;
    for (size_t i = 0; wanted.count && i < job->links.count && status == GK_OK; i++)
        status = gk_font_add_features(job->links.items[i].font, &known);
    for (size_t i = 0; i < wanted.count && status == GK_OK; i++)
        status = refuse_unknown_feature(job, &known, wanted.items[i]);
    free(known.items);
    return status;
}

gk_status gk_job_open_fonts(gk_job *job)
{
    job->fonts_have = gk_cpset_new();
    if (!job->fonts_have)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < job->recipe->fonts.count; i++)
        GK_TRY(open_link(job, &job->recipe->fonts.items[i]));
    return check_features(job);
}

static gk_status size_fonts(gk_job *job)
{
    const gk_font *first = job->links.items[0].font;
    double em_px = gk_font_em_for(first, job->size);
    for (size_t i = 0; i < job->links.count; i++) {
        const gk_link *link = &job->links.items[i];
        GK_TRY(gk_font_set_em(link->font, em_px, job->diag));
        if (!job->is_trial && link->forms.count)
            gk_font_check_grid(link->font, job->diag);
    }
    gk_line_metrics line;
    GK_TRY(gk_font_line_metrics(first, job->diag, &line));
    job->base = (int32_t)lround(line.ascent);
    job->line_height = (int32_t)lround(line.ascent - line.descent + line.gap);
    job->cap_height = line.cap_height;
    return GK_OK;
}

gk_status gk_job_set_size(gk_job *job, int32_t size)
{
    job->size = size;
    if (job->links.count) {
        GK_TRY(size_fonts(job));
    } else {
        job->size = 0;
        for (size_t i = 0; i < job->images.count; i++)
            job->size = GK_MAX(job->size, job->images.items[i].source.height);
        job->base = job->line_height = job->size;
    }
    if (job->recipe->has_base)
        job->base = job->recipe->base;
    if (job->recipe->has_line_height)
        job->line_height = job->recipe->line_height;
    if (job->base < 0 || job->line_height < 0)
        return gk_error(job->diag, gk_recipe_place(job->recipe, "fonts"), "no-metrics",
                        "the first font gives a base of %d and a line height of %d; set `base` and "
                        "`line_height`",
                        job->base, job->line_height);
    return GK_OK;
}
