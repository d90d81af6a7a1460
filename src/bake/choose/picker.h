/* Deciding what draws each character: a font of the chain, an image, or nothing. */
#pragma once

#include "bake/choose/chain.h"
#include "bake/choose/images.h"

enum { GK_NONE = -1 };

typedef struct gk_image_char {
    uint32_t codepoint;
    int32_t image;
} gk_image_char;

/* A zeroed one is empty. */
typedef struct gk_picker {
    const gk_recipe *recipe;
    const gk_chain *chain;
    const gk_images *images;
    const gk_charset *charset;
    gk_cpset *drawable;  /* for each font: its characters, except those that it cannot paint */
    gk_cpset *pictures;  /* the characters of the images */
    gk_cpset *available; /* all that could be drawn */
    gk_cpset *excluded;  /* filled in only where there are images or `strings` */

    /* Private. */
    GK_ARRAY(gk_image_char) image_chars; /* sorted by code point */
    bool prefers_cjk_punctuation;
} gk_picker;

/* Warns of what a font cannot paint. The caller frees `picker`, also on failure. */
gk_status gk_picker_start(const gk_charset_sources *sources, const gk_chain *chain,
                          const gk_images *images, const gk_charset *charset, gk_picker *picker);
void gk_picker_free(gk_picker *picker);

/* Each gives an index, or GK_NONE. An alias must be resolved first, and an image comes first. */
int32_t gk_pick_image(const gk_picker *picker, uint32_t codepoint);
int32_t gk_pick_font(const gk_picker *picker, uint32_t codepoint);

/* Reports the required characters that nothing can draw, and lists them in `missing`. */
gk_status gk_picker_report_missing(const gk_picker *picker, gk_diag *diag,
                                   gk_missing_chars *missing);
