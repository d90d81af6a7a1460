/* Laying out one string: its lines, its order, its text in the copy, and its size. */
#include "bake/strings/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "text/clusters.h"

typedef struct string_task {
    const gk_layout_rules *rules;
    const gk_recipe *recipe;
    const gk_string *string;
    gk_shaped_string shaped;
    const gk_box *box; /* NULL if the string is not measured */
    gk_layout_worker *worker;
    gk_string_layout *layout;
} string_task;

/* Each step reads the worker's symbols and writes its spare ones. This makes those the symbols. */
static gk_status take_spare(gk_layout_worker *w, gk_status status)
{
    gk_symbols old = w->symbols;
    w->symbols = w->spare;
    w->spare = old;
    return status;
}

static gk_status load_symbols(const string_task *t)
{
    gk_layout_worker *w = t->worker;
    if (!t->shaped.count)
        return gk_symbols_of(&w->parts, &w->symbols);
    w->symbols.count = 0;
    if (!GK_RESERVE(&w->symbols, t->shaped.count))
        return GK_NO_MEMORY;
    memcpy(w->symbols.items, t->rules->shaped->symbols[t->shaped.worker].items + t->shaped.start,
           t->shaped.count * sizeof(gk_symbol));
    w->symbols.count = t->shaped.count;
    return GK_OK;
}

/* An engine would wrap right-to-left text with its last line on top. */
static bool must_break(const string_task *t)
{
    bool is_asked =
        t->recipe->strings.break_lines && !gk_is_source_text(t->rules->strings, t->string);
    return t->box && t->box->lines > 1 && (is_asked || t->shaped.needs_reordering);
}

/* With `is_for_copy` the lines fit at every scale. */
static gk_status wrap(const string_task *t, gk_wrap rule, bool is_for_copy)
{
    gk_room rooms[GK_MAX_SCALES];
    size_t count = is_for_copy ? t->rules->fonts.count : 1;
    for (size_t i = 0; i < count; i++) {
        gk_scaled_font font = t->rules->fonts.items[i];
        rooms[i] = (gk_room){font.advances, t->box ? gk_box_width(font.recipe, t->box) : 0};
    }
    gk_wrapping how = {{rooms, count}, rule, is_for_copy, t->recipe->language};
    return gk_wrap_symbols(&t->worker->symbols, &how, &t->worker->lines);
}

static gk_status break_lines(const string_task *t, bool *has_new_break)
{
    gk_layout_worker *w = t->worker;
    GK_TRY(wrap(t, GK_WRAP_UNICODE, true));
    for (size_t i = 0; i < w->lines.list.count; i++)
        *has_new_break |= w->lines.list.items[i].is_wrapped;
    return *has_new_break ? take_spare(w, gk_insert_breaks(&w->symbols, &w->lines, &w->spare))
                          : GK_OK;
}

static gk_status reorder(const string_task *t)
{
    gk_layout_worker *w = t->worker;
    GK_TRY(take_spare(w, gk_reorder(&w->symbols, &w->parts, &w->reordering, &w->spare)));
    const gk_part *moved = gk_reordered_placeholder(&w->symbols, &w->parts);
    if (moved)
        t->layout->fault = (gk_fault){GK_FAULT_REORDERED, .part = moved->written};
    return GK_OK;
}

static gk_status keep_text(gk_layout_worker *w, const char **kept)
{
    GK_TRY(gk_buffer_status(&w->text));
    *kept = gk_arena_copy(&w->arena, w->text.bytes, w->text.size);
    return *kept ? GK_OK : GK_NO_MEMORY;
}

static gk_status write_for_copy(const string_task *t, bool has_new_break)
{
    gk_layout_worker *w = t->worker;
    const char *newline = t->recipe->strings.newline;
    gk_buffer_resize(&w->text, 0);
    gk_symbols_write(&w->symbols, &w->parts, newline ? newline : "\n", &w->text);
    if (gk_equal(gk_buffer_text(&w->text), t->string->text.text))
        return gk_buffer_status(&w->text);
    const gk_copy_syntax *syntax = t->rules->strings->files.items[t->string->file].original.syntax;
    if (!syntax)
        t->layout->fault = (gk_fault){.kind = GK_FAULT_NO_COPY};
    else if (gk_is_source_text(t->rules->strings, t->string))
        t->layout->fault = (gk_fault){.kind = GK_FAULT_NO_SPAN};
    else if (has_new_break && !newline && !gk_copy_takes_line_breaks(syntax))
        t->layout->fault = (gk_fault){.kind = GK_FAULT_ONE_LINE_EACH};
    return keep_text(w, &t->layout->changed);
}

/* A box of one line is for text that the game does not wrap. */
static gk_status measure(const string_task *t, gk_wrap rule)
{
    gk_layout_worker *w = t->worker;
    GK_TRY(wrap(t, rule, false));
    t->layout->width = (int32_t)GK_CLAMP(w->lines.width, 0, INT32_MAX);
    t->layout->lines = (int32_t)w->lines.list.count;
    t->layout->is_measured = t->box != NULL;
    if (!t->rules->shows)
        return GK_OK;
    gk_buffer_resize(&w->text, 0);
    gk_write_drawn(&w->symbols, &w->lines, &w->text);
    return keep_text(w, &t->layout->shown);
}

static gk_status lay_out(const string_task *t)
{
    gk_layout_worker *w = t->worker;
    bool breaks = must_break(t), has_new_break = false;
    gk_wrap rule = t->box && t->box->lines > 1 && !breaks ? t->recipe->strings.wrap : GK_WRAP_NONE;
    GK_TRY(load_symbols(t));
    if (!t->shaped.count && (breaks || rule == GK_WRAP_UNICODE))
        gk_mark_clusters(&w->symbols);
    if (t->box && t->box->letter_case)
        GK_TRY(take_spare(w, gk_symbols_change_case(&w->symbols, t->box->letter_case,
                                                    t->recipe->language, &w->spare)));
    if (breaks)
        GK_TRY(break_lines(t, &has_new_break));
    if (t->shaped.needs_reordering)
        GK_TRY(reorder(t));
    if (t->shaped.count || has_new_break)
        GK_TRY(write_for_copy(t, has_new_break));
    t->layout->has_breaks = breaks;
    t->layout->is_laid_out = true;
    return t->rules->measures && (t->box || t->rules->shows) ? measure(t, rule) : GK_OK;
}

gk_status gk_lay_out_string(const gk_layout_rules *rules, size_t index, gk_layout_worker *worker,
                            gk_string_layout *layout)
{
    const gk_string *string = &rules->strings->list.items[index];
    string_task t = {rules, rules->fonts.items[0].recipe, string, .box = string->box, worker,
                     layout};
    if (rules->shaped->strings)
        t.shaped = rules->shaped->strings[index];
    if (t.box ? !gk_box_is_drawn_by(t.recipe, t.box) : !t.shaped.count && !rules->shows)
        return GK_OK;
    if (gk_string_is_too_long(string)) {
        layout->fault.kind = t.box ? GK_FAULT_TOO_LONG : GK_FAULT_NONE;
        return GK_OK;
    }
    gk_parts *parts = &worker->parts;
    GK_TRY(gk_parts_split(&t.recipe->strings, string->text, string->format_parts, parts));
    if (t.box && parts->plural != GK_NO_PART) {
        layout->fault =
            (gk_fault){GK_FAULT_PLURAL_IN_BOX, .part = parts->list.items[parts->plural].written};
        /* Right-to-left text is still broken, with the plural as it is written. */
        t.box = t.shaped.needs_reordering ? t.box : NULL;
    }
    GK_TRY(lay_out(&t));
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
