/* Comparing two atlases by glyph, wherever the glyphs are packed. */
#pragma once

#include "model/descriptor.h"
#include "model/texture.h"

typedef struct gk_subject {
    const gk_descriptor *descriptor;
    /* One for each of the descriptor's pages, or NULL. Pixels are compared when both sides have
     * them. A rectangle may lie outside its page, which is clear there. */
    const gk_bitmap *pages;
    gk_storage storage; /* how one-channel pages decode; `gray` also says that black is clear */
    gk_format format; /* where it was read from: text and binary do not describe distance fields */
} gk_subject;

/* In place of a tolerance from 0 to 255. */
enum { GK_EXACT = -1 };

typedef struct gk_header_change {
    const char *name; /* as in the file, such as "lineHeight" */
    const char *before, *after;
    bool is_layout; /* scaleW, scaleH, pages, or a page's file: it follows from the packing */
} gk_header_change;

typedef struct gk_pair_change {
    uint32_t first, second;
    int32_t before, after; /* 0 where there is no pair */
} gk_pair_change;

typedef GK_ARRAY(uint32_t) gk_ids;
typedef GK_ARRAY(gk_pair_change) gk_pair_changes;

/* Each list is sorted. A glyph that both sides have may be in several. A zeroed one is empty. */
typedef struct gk_comparison {
    gk_arena arena; /* owns the strings */
    GK_ARRAY(gk_header_change) header;
    gk_ids added, removed;
    gk_ids resized; /* another advance, size or offset */
    gk_ids redrawn; /* other texels, as drawn at the pen */
    gk_ids moved;   /* another place, page or channel */
    gk_pair_changes pairs_added, pairs_removed, pairs_changed;
} gk_comparison;

/* Texels are compared as they show: color counts in proportion to its alpha. Under a tolerance
 * each channel may differ by that much, and when pixels are compared, another size or offset counts
 * only if the drawn glyph differs. The caller frees `out`, also on failure. */
gk_status gk_compare(const gk_subject *before, const gk_subject *after, int tolerance,
                     gk_comparison *out);
void gk_comparison_free(gk_comparison *comparison);

/* Whether anything differs besides the packing, which is `moved` and the header's layout. */
bool gk_comparison_differs(const gk_comparison *comparison);
/* Whether the packing does. */
bool gk_comparison_repacked(const gk_comparison *comparison);
