/* Shaping all of an atlas's strings, on all cores, and numbering the glyphs that result. */
#include "bake/shape/shaped.h"

#include <stdlib.h>

#include "bake/shape/ids.h"
#include "bake/shape/worker.h"
#include "model/engine.h"

enum { STRINGS_IN_A_TASK = 128 };

typedef struct shaping {
    const gk_charset_sources *sources;
    gk_shaping_rules rules;
    const gk_string_set *strings;
    gk_shaped_strings *shaped;
    gk_shaping_worker *workers;
    gk_fault *faults; /* by string */
    gk_glyph_table all;
    gk_cpset *taken; /* the ids that no shaped glyph may have */
} shaping;

static const gk_engine *engine_that_stops_at_ffff(const gk_recipe *recipe)
{
    GK_ENGINES_EACH (engine, recipe->engines)
        if (!engine->draws_above_ffff)
            return engine;
    return NULL;
}

static gk_status shape_some(void *context, size_t task, int worker)
{
    shaping *s = context;
    size_t end = GK_MIN((task + 1) * STRINGS_IN_A_TASK, s->strings->list.count);
    for (size_t i = task * STRINGS_IN_A_TASK; i < end; i++) {
        s->shaped->strings[i].worker = worker;
        GK_TRY(gk_shape_string(&s->rules, s->strings, i, &s->workers[worker],
                               &s->shaped->strings[i], &s->faults[i]));
    }
    return GK_OK;
}

static gk_status report_faults(const shaping *s)
{
    gk_fault_report report = {s->sources->finder->diag, .recipe = s->sources->recipe};
    for (size_t i = 0; i < s->strings->list.count; i++)
        gk_report_fault(&report, &s->strings->list.items[i], s->faults[i]);
    return gk_fault_report_end(&report);
}

/* Finds the characters that only shaped text has, and the ids that are in use. */
static gk_status find_replaced_and_taken(shaping *s, gk_cpset *extra)
{
    const gk_recipe *recipe = s->sources->recipe;
    const gk_picker *picker = s->rules.picker;
    gk_cpset *replaced = s->shaped->replaced, *still_drawn = s->taken;
    for (int i = 0; i < s->shaped->worker_count; i++) {
        if (!s->workers[i].kept)
            continue;
        gk_cpset_unite(replaced, s->workers[i].result.consumed);
        gk_cpset_unite(extra, s->workers[i].result.mirrors);
        gk_cpset_unite(still_drawn, s->workers[i].kept);
    }
    gk_cpset *named = gk_cpset_new();
    gk_status status = named ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; i < recipe->chars.count && status == GK_OK; i++)
        if (!gk_has_strings(&recipe->chars.items[i]))
            status = gk_entries_collect(s->sources, (gk_char_entries){&recipe->chars.items[i], 1},
                                        named);
    if (status == GK_OK) {
        for (size_t i = 0; i < recipe->aliases.count; i++)
            gk_cpset_add(named, recipe->aliases.items[i].codepoint);
        gk_cpset_subtract(replaced, still_drawn);
        gk_cpset_subtract(replaced, named);
        /* A range takes only what the fonts have, so the rest of it is free. */
        gk_cpset_unite(named, gk_charset_wanted(picker->charset));
        gk_cpset_intersect(named, picker->available);
        gk_cpset_unite(s->taken, named);
        gk_cpset_unite(s->taken, picker->pictures);
        gk_cpset_unite(s->taken, picker->excluded);
    }
    free(named);
    return status;
}

static gk_status refuse_too_many(const shaping *s, const gk_numbered_glyph *left_out)
{
    size_t given = 0;
    for (size_t i = 0; i < s->all.glyphs.count; i++)
        given += s->all.glyphs.items[i].drawn.id != 0;
    const gk_string *string = &s->strings->list.items[left_out->first_string];
    const gk_engine *engine = engine_that_stops_at_ffff(s->sources->recipe);
    return gk_error(s->sources->finder->diag, string->place, "out-of-ids",
                    "no private-use id is left for %s: the strings need %zu, and %zu are free%s%s; "
                    "divide the strings among several atlases, or use fewer private-use characters "
                    "in `chars`, `exclude` and `images`",
                    gk_string_label(string).text, s->all.glyphs.count, given,
                    engine ? " up to U+FFFF, which is the limit of " : "",
                    engine ? engine->title : "");
}

/* A worker's glyph learns its index among all glyphs, which it keeps in the place of its id. */
static gk_status gather_glyphs(shaping *s)
{
    for (int i = 0; i < s->shaped->worker_count; i++) {
        gk_numbered_glyphs *own = &s->workers[i].result.table.glyphs;
        for (size_t k = 0; k < own->count; k++)
            GK_TRY(gk_glyph_table_add(&s->all, &own->items[k], &own->items[k].drawn.id));
    }
    return GK_OK;
}

static int compare_ids(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_numbered_glyph *)a)->drawn.id,
                      ((const gk_numbered_glyph *)b)->drawn.id);
}

static void hand_over(shaping *s)
{
    for (int i = 0; i < s->shaped->worker_count; i++) {
        gk_shaping_result *result = &s->workers[i].result;
        for (size_t k = 0; k < result->symbols.count; k++) {
            gk_symbol *symbol = &result->symbols.items[k];
            if (symbol->role == GK_ROLE_GLYPH)
                symbol->id =
                    s->all.glyphs.items[result->table.glyphs.items[symbol->id].drawn.id].drawn.id;
        }
        s->shaped->symbols[i] = result->symbols;
        result->symbols = (gk_symbols){0};
    }
    gk_sort(s->all.glyphs.items, s->all.glyphs.count, sizeof(gk_numbered_glyph), compare_ids);
    s->shaped->glyphs = s->all.glyphs;
    s->all.glyphs = (gk_numbered_glyphs){0};
}

static gk_status run_steps(shaping *s, gk_cpset *extra)
{
    size_t tasks = (s->strings->list.count + STRINGS_IN_A_TASK - 1) / STRINGS_IN_A_TASK;
    GK_TRY(gk_pool_run(gk_pool_in_stage(s->sources->pool, "shaping"), tasks, shape_some, s));
    GK_TRY(report_faults(s));
    GK_TRY(find_replaced_and_taken(s, extra));
    GK_TRY(gather_glyphs(s));
    const gk_numbered_glyph *left_out;
    GK_TRY(gk_give_ids(&s->all.glyphs, !s->rules.only_up_to_ffff, s->taken, &left_out));
    if (left_out)
        return refuse_too_many(s, left_out);
    hand_over(s);
    return GK_OK;
}

gk_status gk_shape_strings(const gk_charset_sources *sources, const gk_picker *picker,
                           const gk_string_set *strings, gk_cpset *extra, gk_shaped_strings *shaped)
{
    *shaped = (gk_shaped_strings){0};
    if (sources->recipe->strings.shape == GK_SHAPE_NONE)
        return GK_OK;
    size_t worker_count = (size_t)gk_pool_size(sources->pool);
    shaping s = {
        .sources = sources,
        .rules = {picker, engine_that_stops_at_ffff(sources->recipe) != NULL},
        .strings = strings,
        .shaped = shaped,
        .workers = gk_zeroed(worker_count, sizeof *s.workers),
        .faults = gk_zeroed(strings->list.count, sizeof *s.faults),
        .taken = gk_cpset_new(),
    };
    shaped->strings = gk_zeroed(strings->list.count, sizeof *shaped->strings);
    shaped->symbols = gk_zeroed(worker_count, sizeof *shaped->symbols);
    shaped->replaced = gk_cpset_new();
    gk_status status = GK_NO_MEMORY;
    if (s.workers && s.faults && s.taken && shaped->strings && shaped->symbols &&
        shaped->replaced) {
        shaped->worker_count = (int)worker_count;
        status = run_steps(&s, extra);
    }
    for (int i = 0; i < shaped->worker_count; i++)
        gk_shaping_worker_free(&s.workers[i]);
    gk_glyph_table_free(&s.all);
    free(s.workers);
    free(s.faults);
    free(s.taken);
    return status;
}

void gk_shaped_strings_free(gk_shaped_strings *shaped)
{
    for (int i = 0; i < shaped->worker_count; i++)
        free(shaped->symbols[i].items);
    free(shaped->symbols);
    free(shaped->glyphs.items);
    free(shaped->strings);
    free(shaped->replaced);
}

bool gk_shaped_uses_font(const gk_shaped_strings *shaped, int32_t font)
{
    for (size_t i = 0; i < shaped->glyphs.count; i++)
        if (shaped->glyphs.items[i].font == font)
            return true;
    return false;
}
