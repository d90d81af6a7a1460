/* Laying out one string: its lines, its order, its text in the copy, and its size. */
#pragma once

#include "bake/shape/shaped.h"
#include "bake/strings/faults.h"
#include "text/reorder.h"
#include "text/wrap.h"

/* The atlas at one of its scales. */
typedef struct gk_scaled_font {
    const gk_recipe *recipe;
    const gk_advances *advances;
} gk_scaled_font;

/* What holds for all strings of an atlas. */
typedef struct gk_layout_rules {
    const gk_string_set *strings;
    const gk_shaped_strings *shaped;
    GK_LIST(gk_scaled_font) fonts; /* the atlas's own, and then its other scales */
    bool measures, shows;          /* or else only the text for the copy is wanted */
} gk_layout_rules;

typedef struct gk_string_layout {
    gk_fault fault;
    const char *changed; /* its text in the copy, or NULL if that stays */
    const char *shown;   /* as in gk_laid_string, if the rules ask for it */
    int32_t width, lines;
    bool is_laid_out; /* not if another size draws it, or if it has an error */
    bool is_measured; /* against its box */
    bool has_breaks;  /* the copy decides its lines, even if it fits in one */
} gk_string_layout;

/* A zeroed one is empty. */
typedef struct gk_layout_worker {
    gk_arena arena; /* owns the layouts' texts */

    /* Private. */
    gk_parts parts;
    gk_symbols symbols, spare;
    gk_text_lines lines;
    gk_reordering reordering;
    gk_buffer text;
} gk_layout_worker;

/* `layout` starts zeroed. It reports nothing. */
gk_status gk_lay_out_string(const gk_layout_rules *rules, size_t index, gk_layout_worker *worker,
                            gk_string_layout *layout);
void gk_layout_worker_free(gk_layout_worker *worker);
