/* Rectangles in, placements out. */
#pragma once

#include "base/array.h"
#include "base/pool.h"
#include "model/packing.h"

enum {
    GK_MAX_STRIP_HEIGHT = 1 << 30, /* a taller strip counts as too many pages */
    GK_PACK_THREADS = 4,           /* a packing cannot use more threads than this */
};

typedef struct gk_pack_rect {
    int32_t width, height; /* unturned, without spacing; with a side of 0 it takes no room */
    bool may_rotate;
    bool fixed; /* for gk_pack_around: it stays at the place given below */
    int32_t page, layer, x, y;
    bool rotated;
} gk_pack_rect;

typedef enum gk_pack_fault {
    GK_PACK_FITS,
    GK_PACK_RECT_TOO_LARGE,  /* no page can hold the rectangle at index `culprit` */
    GK_PACK_TOO_MANY_PAGES,  /* more than max_pages */
    GK_PACK_FIXED_DISALLOWED /* the previous pages or a fixed rectangle break the current rules */
} gk_pack_fault;

typedef GK_ARRAY(gk_size) gk_page_sizes;

typedef struct gk_layout {
    gk_page_sizes pages; /* at least one when it fits; the caller frees the items */
    gk_pack_fault fault;
    size_t culprit;
} gk_layout;

/* Places every rectangle, or sets the layout's fault; the only failure is GK_NO_MEMORY. The result
 * depends on the rules and the rectangles alone. The pool may be NULL. */
gk_status gk_pack(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count, gk_pool *pool,
                  gk_layout *layout);

/* The same, keeping the `previous` pages and the fixed rectangles on them, which may come from a
 * damaged file. The others go in the free space, on as few pages as possible. A page grows, or one
 * is added, only when that is needed. Empty pages at the end are dropped. */
gk_status gk_pack_around(const gk_pack_rules *rules, const gk_page_sizes *previous,
                         gk_pack_rect *rects, size_t count, gk_layout *layout);

/* Puts what it can in the gaps between the fixed rectangles, and makes those fixed too. All is on
 * one page of the rules' largest size. */
gk_status gk_pack_in_gaps(const gk_pack_rules *rules, gk_pack_rect *rects, size_t count);

/* Packs again what gk_pack has placed on `pages`, so that the pages follow a ranking, which lists
 * the index of each rectangle once. Each rectangle takes room. It never adds a page: if not even
 * the first page can follow the ranking then, it changes nothing, and *is_ranked is false. */
gk_status gk_pack_by_rank(const gk_pack_rules *rules, const uint32_t *ranking, gk_pack_rect *rects,
                          size_t count, gk_pool *pool, gk_page_sizes *pages, bool *is_ranked);
