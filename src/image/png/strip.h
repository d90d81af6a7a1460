/* Compressing a strip, which is some rows of a page, independently of the other rows, so that a
 * page can be shared between threads. */
#pragma once

#include "base/pool.h"
#include "image/png/checksum.h"
#include "image/png/raster.h"
#include "image/png/spans.h"

/* One thread's working memory. */
typedef struct gk_strip_scratch gk_strip_scratch;

typedef struct gk_strip {
    const gk_raster *raster;
    gk_filter filter;
    size_t top, bottom; /* rows; at most gk_strip_rows of them */
} gk_strip;

/* The number of rows in a strip. It depends only on the raster, never on the number of threads. */
size_t gk_strip_rows(const gk_raster *raster);

/* The next two allocate *scratch when it is NULL. */

/* Appends whole deflate blocks, none final, that refer to no other strip. */
gk_status gk_strip_compress(const gk_strip *strip, gk_strip_scratch **scratch, gk_buffer *out,
                            gk_checksum *checksum);
/* Tries the filters on a sample of rows. `scratch` has an item for each of the pool's workers. */
gk_status gk_strip_choose_filter(const gk_raster *raster, gk_pool *pool, gk_strip_scratch **scratch,
                                 gk_filter *filter);

void gk_strip_scratch_free(gk_strip_scratch *scratch);
