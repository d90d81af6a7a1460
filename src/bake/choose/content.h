/* The first stage: what an atlas holds, whatever its size. */
#pragma once

#include "bake/bake.h"
#include "bake/choose/items.h"
#include "bake/choose/tiles.h"

/* A zeroed one is empty. */
typedef struct gk_content {
    const gk_recipe *recipe;
    gk_chain chain;
    gk_images images;
    gk_tiles tiles;
    gk_charset *charset;
    gk_string_set strings;
    gk_shaped_strings shaped;
    gk_items items;
    gk_char_counts counts; /* by the glyphs' ids; empty without `by_use` */
} gk_content;

/* With a NULL `missing`, characters that nothing can draw are left out with no report. The caller
 * frees `content`, also on failure. */
gk_status gk_content_choose(const gk_bake_context *context, const gk_recipe *recipe,
                            gk_missing_chars *missing, gk_content *content);
void gk_content_free(gk_content *content);
