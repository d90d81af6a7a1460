/* The second stage: an atlas's content, drawn at one size. */
#pragma once

#include "bake/choose/content.h"
#include "base/bulk.h"

typedef enum gk_no_room_kind {
    GK_FITS,
    GK_NO_ROOM_ITEM,  /* one item is larger than a page */
    GK_NO_ROOM_PAGES, /* packing needs more pages than allowed */
    GK_NO_ROOM_AREA,  /* the area alone is too much, and not everything was drawn */
} gk_no_room_kind;

/* Why an atlas does not fit. It is no error by itself, since `fit` tries sizes that are too large.
 */
typedef struct gk_no_room {
    gk_no_room_kind kind;
    size_t item;
    gk_size size; /* of that item */
} gk_no_room;

/* In pixels. */
typedef struct gk_line {
    int32_t size, base, height;
    double cap_height;
} gk_line;

typedef struct gk_drawn_item {
    gk_sprite sprite; /* it does not own its texels */
    int32_t advance;
    double advance_fraction; /* what rounding took from it */
    gk_sides reach;          /* how far the style passes each side of the bare glyph */
    uint64_t hash;           /* of the texels */
    int32_t rect;            /* or GK_NONE for no ink */
} gk_drawn_item;

/* An image at its size in the atlas, or the distance field of one. */
typedef struct gk_drawn_image {
    gk_size source;   /* untrimmed */
    gk_sprite sprite; /* its offset is from the top left of the untrimmed image */
    bool owns_texels; /* otherwise they are the content's */
} gk_drawn_image;

/* A zeroed one is empty. */
typedef struct gk_drawn {
    const gk_content *content;
    gk_line line;
    gk_no_room no_room;     /* unless it is GK_FITS, what follows is not complete */
    gk_drawn_item *items;   /* one for each of the content's */
    gk_drawn_image *images; /* likewise */
    gk_bulk *texels;        /* of the sprites of glyphs */
    /* The room to pack for each distinct sprite, and the first item that shows it. */
    GK_ARRAY(gk_pack_rect) rects;
    GK_ARRAY(size_t) rect_items;
} gk_drawn;

/* Sets the content's fonts to a size, with the warnings that it gives. */
gk_status gk_set_size(const gk_content *content, int32_t size, gk_diag *diag, gk_line *line);
/* It leaves the content's fonts set to this size. The caller frees `drawn`, also on failure. */
gk_status gk_draw(const gk_bake_context *context, const gk_content *content, int32_t size,
                  gk_drawn *drawn);
/* The same, but it draws nothing: only the line and the advances are filled in. */
gk_status gk_find_advances(const gk_bake_context *context, const gk_content *content, int32_t size,
                           gk_drawn *drawn);
/* As the descriptor has it: with `letter_spacing`, unless it is 0 or its letters are joined. */
int32_t gk_drawn_advance(const gk_drawn *drawn, size_t item);
/* Frees the sprites, which are most of its memory, and keeps the rest. */
void gk_drawn_drop_sprites(gk_drawn *drawn);
void gk_drawn_free(gk_drawn *drawn);

static inline const gk_bitmap *gk_drawn_rect_bitmap(const gk_drawn *drawn, size_t rect)
{
    return &drawn->items[drawn->rect_items.items[rect]].sprite.bitmap;
}
