/* Laying out all of an atlas's strings on all cores, and gathering the results in order. */
#include "bake/strings/results.h"

#include <stdlib.h>

#include "bake/strings/layout.h"
#include "bake/strings/overflow.h"
#include "base/limits.h"
#include "base/path.h"

enum { STRINGS_IN_A_TASK = 256 };

typedef struct gatherer {
    const gk_content *content;
    gk_layout_rules rules;
    gk_layout_worker *workers;
    gk_string_layout *layouts; /* by string */
    gk_diag *diag;
    gk_baked_strings *out;
    gk_overflows *overflows;
} gatherer;

static gk_status lay_out_some(void *context, size_t task, int worker)
{
    const gatherer *g = context;
    size_t end = GK_MIN((task + 1) * STRINGS_IN_A_TASK, g->rules.strings->list.count);
    for (size_t i = task * STRINGS_IN_A_TASK; i < end; i++)
        GK_TRY(gk_lay_out_string(&g->rules, i, &g->workers[worker], &g->layouts[i]));
    return GK_OK;
}

static gk_laid_string laid_string(const gatherer *g, size_t index)
{
    const gk_content *content = g->content;
    const gk_string *string = &content->strings.list.items[index];
    const gk_string_layout *layout = &g->layouts[index];
    const char *below = *content->recipe->folder
                            ? gk_path_below(content->recipe->folder, string->place.file)
                            : NULL;
    gk_laid_string laid = {
        .key = string->key,
        .file = below ? below : string->place.file,
        .place = string->place,
        .text = string->text.text,
        .shown = layout->shown,
        .width = layout->width,
        .lines = layout->lines,
    };
    if (content->shaped.strings) {
        laid.is_shaped = content->shaped.strings[index].count && layout->changed;
        laid.is_right_to_left = content->shaped.strings[index].is_right_to_left;
    }
    if (layout->is_measured) {
        laid.box_width = gk_box_width(content->recipe, string->box);
        laid.box_lines = string->box->lines;
        laid.overflows = laid.width > laid.box_width || laid.lines > laid.box_lines;
    }
    return laid;
}

static gk_status gather_one(const gatherer *g, size_t index)
{
    const gk_string *string = &g->content->strings.list.items[index];
    const gk_string_layout *layout = &g->layouts[index];
    if (string->span.end && (layout->changed || layout->has_breaks))
        GK_TRY(GK_PUSH(&g->out->edits.items[string->file],
                       (gk_edit){string->span, layout->changed, string->key, string->place}));
    if (!layout->is_laid_out || !g->overflows)
        return GK_OK;
    gk_laid_string laid = laid_string(g, index);
    if (laid.overflows)
        GK_TRY(gk_add_overflow(g->content->recipe, string, laid, g->diag, g->overflows));
    return g->rules.shows ? GK_PUSH(&g->out->laid, laid) : GK_OK;
}

static gk_status list_shaped_ids(const gatherer *g)
{
    const gk_numbered_glyphs *glyphs = &g->content->shaped.glyphs;
    for (size_t i = 0; i < glyphs->count; i++) {
        const gk_string *first = &g->content->strings.list.items[glyphs->items[i].first_string];
        GK_TRY(GK_PUSH(&g->out->shaped_ids,
                       (gk_origin){glyphs->items[i].drawn.id, first->place,
                                   *first->key ? first->key : NULL, .missing = GK_MISSING_ERROR}));
    }
    return GK_OK;
}

static gk_status gather(const gatherer *g)
{
    const gk_string_set *strings = &g->content->strings;
    gk_fault_report faults = {g->diag, .recipe = g->content->recipe};
    for (size_t i = 0; i < strings->files.count; i++)
        GK_TRY(GK_PUSH(&g->out->edits, (gk_edits){0}));
    for (size_t i = 0; i < strings->list.count; i++) {
        gk_report_fault(&faults, &strings->list.items[i], g->layouts[i].fault);
        GK_TRY(gather_one(g, i));
    }
    GK_TRY(list_shaped_ids(g));
    gk_status status = gk_fault_report_end(&faults);
    return g->overflows
               ? gk_worse(status, gk_end_overflows(g->content->recipe, g->overflows, g->diag))
               : status;
}

static gk_status run(gatherer *g, gk_pool *pool)
{
    size_t count = g->rules.strings->list.count, worker_count = (size_t)gk_pool_size(pool);
    g->workers = gk_zeroed(worker_count, sizeof *g->workers);
    g->layouts = gk_zeroed(count, sizeof *g->layouts);
    gk_status status = GK_NO_MEMORY;
    if (g->workers && g->layouts)
        status = gk_pool_run(gk_pool_in_stage(pool, "measuring"),
                             (count + STRINGS_IN_A_TASK - 1) / STRINGS_IN_A_TASK, lay_out_some, g);
    if (status == GK_OK)
        status = gather(g);
    for (size_t i = 0; g->workers && i < worker_count; i++) {
        gk_arena_take(&g->out->arena, &g->workers[i].arena);
        gk_layout_worker_free(&g->workers[i]);
    }
    free(g->workers);
    free(g->layouts);
    return status;
}

gk_status gk_lay_out_strings(const gk_bake_context *context, const gk_content *content,
                             gk_scaled_metrics metrics, gk_baked_strings *out,
                             gk_overflows *overflows)
{
    gk_advances advances[GK_MAX_SCALES] = {0};
    gk_scaled_font fonts[GK_MAX_SCALES];
    gk_status status = GK_OK;
    for (size_t i = 0; i < metrics.count && status == GK_OK; i++) {
        fonts[i] = (gk_scaled_font){metrics.items[i].recipe, &advances[i]};
        status = gk_advances_index(metrics.items[i].descriptor, &advances[i]);
    }
    gatherer g = {
        .content = content,
        .rules = {&content->strings,
                  &content->shaped,
                  {fonts, metrics.count},
                  .measures = overflows != NULL,
                  .shows = overflows && content->recipe->preview},
        .diag = context->diag,
        .out = out,
        .overflows = overflows,
    };
    if (status == GK_OK)
        status = run(&g, context->pool);
    for (size_t i = 0; i < metrics.count; i++)
        gk_advances_free(&advances[i]);
    return status;
}

void gk_take_strings(gk_string_set *set, gk_baked_strings *out)
{
    gk_arena_take(&out->arena, &set->arena);
    out->files = set->files;
    set->files = (gk_string_sources){0};
}

void gk_baked_strings_free(gk_baked_strings *strings)
{
    gk_string_sources_free(&strings->files);
    for (size_t i = 0; i < strings->edits.count; i++)
        free(strings->edits.items[i].items);
    free(strings->edits.items);
    free(strings->laid.items);
    free(strings->shaped_ids.items);
    gk_arena_free(&strings->arena);
    *strings = (gk_baked_strings){0};
}
