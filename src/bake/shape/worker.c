/* The steps of shaping one string. */
#include "bake/shape/worker.h"

#include <stdlib.h>

#include "text/clusters.h"

static gk_status start_once(gk_shaping_worker *w, const gk_recipe *recipe)
{
    gk_cpset **sets[] = {&w->kept, &w->result.consumed, &w->result.mirrors};
    for (size_t i = 0; i < GK_COUNT(sets); i++)
        if (!*sets[i] && !(*sets[i] = gk_cpset_new()))
            return GK_NO_MEMORY;
    return w->shaper || (w->shaper = gk_shaper_new(recipe->features)) ? GK_OK : GK_NO_MEMORY;
}

static void note_kept(gk_shaping_worker *w, const gk_symbol *symbols, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (symbols[i].role == GK_ROLE_CHAR || symbols[i].role == GK_ROLE_SAMPLE)
            gk_cpset_add(w->kept, symbols[i].id);
}

/* The texts that a plural chooses among are inside its braces, where shaping does not look. */
static gk_status find_plural_to_shape(const gk_shaping_rules *rules, gk_shaping_worker *w,
                                      gk_fault *fault)
{
    for (size_t i = 0; i < w->parts.list.count; i++) {
        if (!w->parts.list.items[i].is_plural)
            continue;
        gk_part as_text = {GK_PART_TEXT, .written = w->parts.list.items[i].written};
        GK_TRY(gk_symbols_of(&(gk_parts){.list = {&as_text, 1}}, &w->other_symbols));
        gk_mark_clusters(&w->other_symbols);
        gk_needs needs = gk_find_needs(rules, &w->other_symbols);
        if (needs.shaping || needs.reordering) {
            *fault = (gk_fault){GK_FAULT_PLURAL_TO_SHAPE, .part = as_text.written};
            break;
        }
    }
    return GK_OK;
}

/* A game cannot change the case of a shaped glyph, so the text gets its box's case first. */
static gk_status change_case(gk_shaping_worker *w, gk_case wanted, const char *language)
{
    GK_TRY(gk_symbols_change_case(&w->symbols, wanted, language, &w->other_symbols));
    w->symbols.count = 0;
    bool is_text = false;
    for (size_t i = 0; i < w->other_symbols.count; i++) {
        gk_symbol symbol = w->other_symbols.items[i];
        if (symbol.role != GK_ROLE_SAMPLE)
            is_text = symbol.role == GK_ROLE_OTHER_CASE;
        else if (is_text)
            symbol.role = GK_ROLE_CHAR;
        if (symbol.role != GK_ROLE_OTHER_CASE)
            GK_TRY(GK_PUSH(&w->symbols, symbol));
    }
    return GK_OK;
}

static gk_status find_fault(const gk_shaping_rules *rules, gk_shaping_worker *w,
                            const gk_string *string, gk_needs needs, bool is_wanted,
                            gk_fault *fault)
{
    const gk_parts *parts = &w->parts;
    if (is_wanted && gk_string_is_too_long(string))
        fault->kind = GK_FAULT_TOO_LONG;
    else if (needs.reordering && parts->crossing_tag != GK_NO_PART)
        *fault =
            (gk_fault){GK_FAULT_CROSSING_TAGS, 0, parts->list.items[parts->crossing_tag].written};
    return parts->plural == GK_NO_PART ? GK_OK : find_plural_to_shape(rules, w, fault);
}

static gk_status shape(const gk_shaping_rules *rules, gk_shaping_worker *w, size_t index,
                       gk_shaped_string *shaped)
{
    const gk_picker *picker = rules->picker;
    if (shaped->needs_reordering) {
        GK_TRY(gk_find_directions(&w->symbols, picker->recipe->language, picker->pictures,
                                  &w->directions));
        shaped->is_right_to_left = w->directions.is_right_to_left;
    }
    GK_TRY(gk_clusters_find(rules, &w->symbols, &w->clusters));
    shaped->start = w->result.symbols.count;
    gk_run_task task = {picker, &w->symbols, &w->clusters, index, w->shaper, &w->glyphs};
    GK_TRY(gk_shape_runs(&task, &w->result));
    shaped->count = w->result.symbols.count - shaped->start;
    if (shaped->count)
        note_kept(w, w->result.symbols.items + shaped->start, shaped->count);
    return GK_OK;
}

gk_status gk_shape_string(const gk_shaping_rules *rules, const gk_string_set *strings, size_t index,
                          gk_shaping_worker *worker, gk_shaped_string *shaped, gk_fault *fault)
{
    const gk_recipe *recipe = rules->picker->recipe;
    const gk_string *string = &strings->list.items[index];
    GK_TRY(start_once(worker, recipe));
    GK_TRY(gk_parts_split(&recipe->strings, string->text, string->format_parts, &worker->parts));
    GK_TRY(gk_symbols_of(&worker->parts, &worker->symbols));
    gk_mark_clusters(&worker->symbols);
    gk_needs needs = gk_find_needs(rules, &worker->symbols);
    shaped->is_needed = needs.shaping || needs.reordering;
    shaped->needs_reordering = needs.reordering;
    bool shapes_all = recipe->strings.shape == GK_SHAPE_ALL && !gk_is_source_text(strings, string);
    bool is_wanted = shaped->is_needed || shapes_all;
    GK_TRY(find_fault(rules, worker, string, needs, is_wanted, fault));
    if (!is_wanted || fault->kind != GK_FAULT_NONE) {
        note_kept(worker, worker->symbols.items, worker->symbols.count);
        return GK_OK;
    }
    if (shapes_all && string->box && string->box->letter_case)
        GK_TRY(change_case(worker, string->box->letter_case, recipe->language));
    GK_TRY(shape(rules, worker, index, shaped));
    if (worker->clusters.lacks_variant)
        *fault = (gk_fault){GK_FAULT_NO_VARIANT, .character = worker->clusters.lacks_variant};
    return GK_OK;
}

void gk_shaping_worker_free(gk_shaping_worker *worker)
{
    free(worker->result.symbols.items);
    gk_glyph_table_free(&worker->result.table);
    free(worker->result.consumed);
    free(worker->result.mirrors);
    free(worker->kept);
    gk_parts_free(&worker->parts);
    free(worker->symbols.items);
    free(worker->other_symbols.items);
    gk_directions_free(&worker->directions);
    gk_clusters_free(&worker->clusters);
    gk_shaper_free(worker->shaper);
    free(worker->glyphs.items);
}
