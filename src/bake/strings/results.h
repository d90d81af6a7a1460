/* The stage after the descriptor: laying out all of an atlas's strings. */
#pragma once

#include "bake/choose/content.h"

/* The advances and pairs of an atlas at one of its scales. */
typedef struct gk_metrics_at_scale {
    const gk_recipe *recipe;
    const gk_descriptor *descriptor;
} gk_metrics_at_scale;

typedef GK_LIST(gk_metrics_at_scale) gk_scaled_metrics; /* the atlas's own come first */

/* Fills in the edits and the laid strings of `out`, which gk_take_strings completes. With NULL for
 * `overflows`, it finds only the edits. The caller frees both, also on failure. */
gk_status gk_lay_out_strings(const gk_bake_context *context, const gk_content *content,
                             gk_scaled_metrics metrics, gk_baked_strings *out,
                             gk_overflows *overflows);

/* Moves the files of the set to `out`, with the memory that its results point to. */
void gk_take_strings(gk_string_set *set, gk_baked_strings *out);
