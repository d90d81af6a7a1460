/* The fallback chain: a recipe's fonts, opened, and what each may draw. */
#pragma once

#include "bake/bake.h"

typedef struct gk_chain_font {
    gk_font *font;
    gk_cpset *chars; /* what it has, within its own `chars` and `exclude` */
    bool has_han;
} gk_chain_font;

/* A zeroed one is empty. */
typedef struct gk_chain {
    GK_ARRAY(gk_chain_font) fonts;
    gk_cpset *chars; /* of all its fonts */
} gk_chain;

/* The caller frees `chain`, also on failure. */
gk_status gk_chain_open(const gk_bake_context *context, const gk_recipe *recipe, gk_chain *chain);
void gk_chain_free(gk_chain *chain);

/* The em, in pixels, that all fonts share at a size. The chain is not empty. */
static inline double gk_chain_em(const gk_chain *chain, int32_t size)
{
    return gk_font_em_for(chain->fonts.items[0].font, size);
}
