/* An atlas's glyphs and frames, each with the font or the image that draws it. */
#pragma once

#include "bake/shape/shaped.h"

enum { GK_FRAME_ID = GK_CODEPOINT_END };

/* A glyph or a frame. With neither a font nor an image it is a blank glyph. */
typedef struct gk_item {
    uint32_t id;                     /* GK_FRAME_ID for a frame */
    int32_t font;                    /* in the chain, or GK_NONE */
    int32_t glyph;                   /* among that font's in `by_font`, unless it is shaped */
    int32_t image;                   /* or GK_NONE */
    int32_t same_as;                 /* an earlier item that is drawn just the same, or GK_NONE */
    bool is_space;                   /* so it has an advance even with no font to give one */
    const gk_numbered_glyph *shaped; /* NULL unless it was shaped ahead */
} gk_item;

typedef GK_ARRAY(gk_font_glyph) gk_font_glyphs;

/* A zeroed one is empty. */
typedef struct gk_items {
    GK_ARRAY(gk_item) list;  /* the glyphs by id, then the frames by name */
    gk_font_glyphs *by_font; /* for each font of the chain, the characters that it draws */
    size_t font_count;
} gk_items;

/* `extra` has characters to bake where something can draw them; it may be NULL. The caller frees
 * `items`, also on failure. */
gk_status gk_items_choose(const gk_bake_context *context, const gk_picker *picker,
                          const gk_shaped_strings *shaped, const gk_cpset *extra, gk_items *items);
void gk_items_free(gk_items *items);

/* The item has a font. */
static inline const gk_font_glyph *gk_item_glyph(const gk_items *items, const gk_item *item)
{
    return item->shaped ? &item->shaped->drawn : &items->by_font[item->font].items[item->glyph];
}

/* Whether a font has to draw it. */
static inline bool gk_item_needs_drawing(const gk_item *item)
{
    return item->font != GK_NONE && item->same_as == GK_NONE;
}
