/* An atlas's glyphs and frames, each with the font or the image that draws it. */
#pragma once

#include "bake/choose/chain.h"
#include "bake/choose/images.h"

enum { GK_NONE = -1, GK_FRAME_ID = GK_CODEPOINT_END };

/* A glyph or a frame. With neither a font nor an image it is a blank glyph. */
typedef struct gk_item {
    uint32_t id;     /* GK_FRAME_ID for a frame */
    int32_t font;    /* in the chain, or GK_NONE */
    int32_t glyph;   /* among that font's in `by_font` */
    int32_t image;   /* or GK_NONE */
    int32_t same_as; /* an earlier item that is drawn just the same, or GK_NONE */
    bool is_space;   /* so it has an advance even with no font to give one */
} gk_item;

typedef GK_ARRAY(gk_font_glyph) gk_font_glyphs;

/* A zeroed one is empty. */
typedef struct gk_items {
    GK_ARRAY(gk_item) list;  /* the glyphs by id, then the frames by name */
    gk_font_glyphs *by_font; /* for each font of the chain, the glyphs that it draws */
    size_t font_count;
} gk_items;

/* `missing` is as for gk_content_choose. The caller frees `items`, also on failure. */
gk_status gk_items_choose(const gk_charset_sources *sources, const gk_chain *chain,
                          const gk_images *images, const gk_charset *charset,
                          gk_missing_chars *missing, gk_items *items);
void gk_items_free(gk_items *items);

/* Whether a font has to draw it. */
static inline bool gk_item_needs_drawing(const gk_item *item)
{
    return item->font != GK_NONE && item->same_as == GK_NONE;
}
