/* Laying out one string: its lines, its order, its text in the copy, and its size. */
#include "bake/strings/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "text/clusters.h"

typedef struct job {
    const gk_layout_rules *rules;
    const gk_recipe *recipe;
    const gk_string *string;
    gk_shaped_string shaped;
    const gk_box *box; /* NULL if the string is not measured */
    gk_layout_worker *worker;
    gk_string_layout *layout;
} job;

/* Each step reads the worker's symbols and writes its spare ones. This makes those the symbols. */
static gk_status take_spare(gk_layout_worker *w, gk_status status)
{
    gk_symbols old = w->symbols;
    w->symbols = w->spare;
    w->spare = old;
    return status;
}

static gk_status load_symbols(const job *j)
{
    gk_layout_worker *w = j->worker;
    if (!j->shaped.count)
        return gk_symbols_of(&w->parts, &w->symbols);
    w->symbols.count = 0;
    if (!GK_RESERVE(&w->symbols, j->shaped.count))
        return GK_NO_MEMORY;
    memcpy(w->symbols.items, j->rules->shaped->symbols[j->shaped.worker].items + j->shaped.start,
           j->shaped.count * sizeof(gk_symbol));
    w->symbols.count = j->shaped.count;
    return GK_OK;
}

/* An engine would wrap right-to-left text with its last line on top. */
static bool must_break(const job *j)
{
    bool is_asked =
        j->recipe->strings.break_lines && !gk_is_source_text(j->rules->strings, j->string);
    return j->box && j->box->lines > 1 && (is_asked || j->shaped.needs_reordering);
}

/* With `is_for_copy` the lines fit at every scale. */
static gk_status wrap(const job *j, gk_wrap rule, bool is_for_copy)
{
    gk_room rooms[GK_MAX_SCALES];
    size_t count = is_for_copy ? j->rules->fonts.count : 1;
    for (size_t i = 0; i < count; i++) {
        gk_scaled_font font = j->rules->fonts.items[i];
        rooms[i] = (gk_room){font.advances, j->box ? gk_box_width(font.recipe, j->box) : 0};
    }
    gk_wrapping how = {{rooms, count}, rule, is_for_copy, j->recipe->language};
    return gk_wrap_symbols(&j->worker->symbols, &how, &j->worker->lines);
}

static gk_status break_lines(const job *j, bool *has_new_break)
{
    gk_layout_worker *w = j->worker;
    GK_TRY(wrap(j, GK_WRAP_UNICODE, true));
    for (size_t i = 0; i < w->lines.list.count; i++)
        *has_new_break |= w->lines.list.items[i].is_wrapped;
    return *has_new_break ? take_spare(w, gk_insert_breaks(&w->symbols, &w->lines, &w->spare))
                          : GK_OK;
}

static gk_status reorder(const job *j)
{
    gk_layout_worker *w = j->worker;
    GK_TRY(take_spare(w, gk_reorder(&w->symbols, &w->parts, &w->reordering, &w->spare)));
    const gk_part *moved = gk_reordered_placeholder(&w->symbols, &w->parts);
    if (moved)
        j->layout->fault = (gk_fault){GK_FAULT_REORDERED, .part = moved->written};
    return GK_OK;
}

static gk_status keep_text(gk_layout_worker *w, const char **kept)
{
    GK_TRY(gk_buffer_status(&w->text));
    *kept = gk_arena_copy(&w->arena, w->text.bytes, w->text.size);
    return *kept ? GK_OK : GK_NO_MEMORY;
}

static gk_status write_for_copy(const job *j, bool has_new_break)
{
    gk_layout_worker *w = j->worker;
    const char *newline = j->recipe->strings.newline;
    gk_buffer_resize(&w->text, 0);
    gk_symbols_write(&w->symbols, &w->parts, newline ? newline : "\n", &w->text);
    if (gk_equal(gk_buffer_text(&w->text), j->string->text.text))
        return gk_buffer_status(&w->text);
    const gk_copy_syntax *syntax = j->rules->strings->files.items[j->string->file].original.syntax;
    if (!syntax)
        j->layout->fault = (gk_fault){.kind = GK_FAULT_NO_COPY};
    else if (gk_is_source_text(j->rules->strings, j->string))
        j->layout->fault = (gk_fault){.kind = GK_FAULT_NO_SPAN};
    else if (has_new_break && !newline && !gk_copy_takes_line_breaks(syntax))
        j->layout->fault = (gk_fault){.kind = GK_FAULT_ONE_LINE_EACH};
    return keep_text(w, &j->layout->changed);
}

/* A box of one line is for text that the game does not wrap. */
static gk_status measure(const job *j, gk_wrap rule)
{
    gk_layout_worker *w = j->worker;
    GK_TRY(wrap(j, rule, false));
    j->layout->width = (int32_t)GK_CLAMP(w->lines.width, 0, INT32_MAX);
    j->layout->lines = (int32_t)w->lines.list.count;
    j->layout->is_measured = j->box != NULL;
    if (!j->rules->shows)
        return GK_OK;
    gk_buffer_resize(&w->text, 0);
    gk_write_drawn(&w->symbols, &w->lines, &w->text);
    return keep_text(w, &j->layout->shown);
}

static gk_status lay_out(const job *j)
{
    gk_layout_worker *w = j->worker;
    bool breaks = must_break(j), has_new_break = false;
    gk_wrap rule = j->box && j->box->lines > 1 && !breaks ? j->recipe->strings.wrap : GK_WRAP_NONE;
    GK_TRY(load_symbols(j));
    if (!j->shaped.count && (breaks || rule == GK_WRAP_UNICODE))
        gk_mark_clusters(&w->symbols);
    if (j->box && j->box->letter_case)
        GK_TRY(take_spare(w, gk_symbols_change_case(&w->symbols, j->box->letter_case,
                                                    j->recipe->language, &w->spare)));
    if (breaks)
        GK_TRY(break_lines(j, &has_new_break));
    if (j->shaped.needs_reordering)
        GK_TRY(reorder(j));
    if (j->shaped.count || has_new_break)
        GK_TRY(write_for_copy(j, has_new_break));
    j->layout->has_breaks = breaks;
    j->layout->is_laid_out = true;
    return j->rules->measures && (j->box || j->rules->shows) ? measure(j, rule) : GK_OK;
}

gk_status gk_lay_out_string(const gk_layout_rules *rules, size_t index, gk_layout_worker *worker,
                            gk_string_layout *layout)
{
    const gk_string *string = &rules->strings->list.items[index];
    job j = {rules, rules->fonts.items[0].recipe, string, .box = string->box, worker, layout};
    if (rules->shaped->strings)
        j.shaped = rules->shaped->strings[index];
    if (j.box ? !gk_box_is_drawn_by(j.recipe, j.box) : !j.shaped.count && !rules->shows)
        return GK_OK;
    if (gk_string_is_too_long(string)) {
        layout->fault.kind = j.box ? GK_FAULT_TOO_LONG : GK_FAULT_NONE;
        return GK_OK;
    }
    gk_parts *parts = &worker->parts;
    GK_TRY(gk_parts_split(&j.recipe->strings, string->text, string->format_parts, parts));
    if (j.box && parts->plural != GK_NO_PART) {
        layout->fault =
            (gk_fault){GK_FAULT_PLURAL_IN_BOX, .part = parts->list.items[parts->plural].written};
        /* Right-to-left text is still broken, with the plural as it is written. */
        j.box = j.shaped.needs_reordering ? j.box : NULL;
    }
    GK_TRY(lay_out(&j));
    layout->is_measured &= parts->plural == GK_NO_PART;
    return GK_OK;
}

void gk_layout_worker_free(gk_layout_worker *worker)
{
    gk_arena_free(&worker->arena);
    gk_parts_free(&worker->parts);
    free(worker->symbols.items);
    free(worker->spare.items);
    gk_text_lines_free(&worker->lines);
    gk_reordering_free(&worker->reordering);
    gk_buffer_free(&worker->text);
}
