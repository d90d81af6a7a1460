/* Pages as a reader sees them: those that a descriptor on disk names, or baked ones once stored. */
#pragma once

#include "base/diag.h"
#include "base/pool.h"
#include "image/source.h"
#include "model/descriptor.h"
#include "model/texture.h"

/* A descriptor is untrusted, so its pages' names are held to one of these. */
typedef enum gk_page_reach {
    GK_PAGES_BESIDE, /* a bare name, with no path separator */
    GK_PAGES_BELOW,  /* a relative path with no ".."; a backslash is a separator too */
} gk_page_reach;

/* A zeroed one is empty. */
typedef struct gk_pages {
    gk_bitmap *bitmaps; /* one for each of the descriptor's pages */
    size_t count;
    gk_storage stored; /* how the first is */
} gk_pages;

/* Decodes every page of the descriptor that was read from `path` to RGBA, or leaves `out` empty and
 * reports the first that cannot be read. Only plain files are opened. `pool` may be NULL. */
gk_status gk_pages_load(const gk_descriptor *descriptor, const char *path, gk_page_reach reach,
                        gk_pool *pool, gk_diag *diag, gk_pages *out);

/* Draws whole pages as their files decode, since blocks change a page a little. A page of one
 * channel stays so where it can. The caller frees `out`, also on failure. */
gk_status gk_pages_as_decoded(const gk_page_source *baked, size_t count, gk_storage storage,
                              gk_pool *pool, gk_pages *out);
/* The same for a band that starts where a block does. It is written as RGBA. */
gk_status gk_band_as_decoded(const gk_bitmap *band, gk_storage storage, uint8_t *rgba);

void gk_pages_free(gk_pages *pages);
